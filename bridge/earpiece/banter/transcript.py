"""What has been said at a table."""

from contextlib import suppress

from earpiece.banter.stock import LastHeard, Stock
from earpiece.banter.stock_files import StockLine
from earpiece.banter.wording import words
from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.table import Table

_REMEMBERED = 1500  # lines: more than an evening holds
_FORGOTTEN_AT_ONCE = 50
_IN_SIGHT = 300
_JUST_NOW = 3  # lines, within which a detail is not read out twice


def lines_of(table: Table, limit: int = -1) -> list[Json]:
    """The newest lines, oldest first, without those that the GM had replaced."""
    lines = table.store.lines(table.label.key, limit)
    replaced = {line["replaces"] for line in lines if isinstance(line.get("replaces"), str)}
    gone = table.log.gone(event for line in lines for event in _about(line))
    skipped = _skipped(table)
    return [
        line if gone.isdisjoint(_about(line)) and line.get("id") not in skipped else {**line, "retired": True}
        for line in lines
        if str(line.get("id")) not in replaced
    ]


def announce_retired(table: Table, events: set[str]) -> None:
    """Tell listeners which lines have gone with these events, or have come back."""
    touched = [line for line in lines_of(table, _IN_SIGHT) if not events.isdisjoint(_about(line))]
    if touched:
        table.audience.tell({"type": "retired", "lines": {line["id"]: "retired" in line for line in touched}})


def retire(table: Table, line_id: str) -> None:
    """A line that the GM has skipped leaves its card and the debrief for good."""
    with table.store.saving():
        table.store.set_table_setting(table.label.key, "skipped", list(dict.fromkeys([*_skipped(table), line_id])))
    table.audience.tell({"type": "retired", "lines": {line_id: True}})


def _skipped(table: Table) -> list[str]:
    saved = table.store.table_settings(table.label.key).get("skipped")
    return list(map(str, saved)) if isinstance(saved, list) else []  # it may have come in an imported file


def _about(line: Json) -> list[str]:
    recalls = line.get("recalls")
    return [str(event) for event in (line.get("event"), *(recalls if isinstance(recalls, list) else ())) if event]


def record(table: Table, line: Json) -> None:
    with suppress(NotSaved), table.store.jotting():  # a full disk is reported by the next command
        table.store.add_line(table.label.key, line)


class Said:
    """The texts that have been used up, whether or not they were heard."""

    def __init__(self, table: Table) -> None:
        self._texts = [str(line.get("text")) for line in table.store.lines(table.label.key, _REMEMBERED)]
        self._gists = {_gist(text): place for place, text in enumerate(self._texts)}
        self._forgotten = 0  # texts that came before these
        self._stock: Stock | None = None
        self._heard: dict[StockLine, int] = {}

    def __contains__(self, text: str) -> bool:
        return _gist(text) in self._gists

    @property
    def just_now(self) -> str:
        return "\n".join(self._texts[-_JUST_NOW:])

    def heard(self, stock: Stock) -> LastHeard:
        if stock is not self._stock:  # the GM's files have been read again
            self._stock, self._heard = stock, stock.heard_in(self._texts, self._forgotten)
        return self._heard

    def add(self, text: str) -> None:
        self._gists[_gist(text)] = place = self._forgotten + len(self._texts)
        if self._stock:
            self._heard |= self._stock.heard_in([text], place)
        self._texts.append(text)
        if len(self._texts) > _REMEMBERED + _FORGOTTEN_AT_ONCE:
            self._forget()

    def _forget(self) -> None:
        del self._texts[:_FORGOTTEN_AT_ONCE]
        self._forgotten += _FORGOTTEN_AT_ONCE
        self._gists = {gist: place for gist, place in self._gists.items() if place >= self._forgotten}
        self._heard = {line: place for line, place in self._heard.items() if place >= self._forgotten}


def _gist(text: str) -> str:
    return " ".join(words(text))
