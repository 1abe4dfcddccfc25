"""What has been said at a table."""

from contextlib import suppress

from earpiece.banter.content_filter import words
from earpiece.banter.quoting import unquoted
from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.table import Table

_REMEMBERED = 1500  # lines: more than an evening holds
_IN_SIGHT = 300


def lines_of(table: Table, limit: int = -1) -> list[Json]:
    """The newest lines, oldest first, without those that the GM had replaced."""
    lines = table.store.lines(table.label.key, limit)
    replaced = {line["replaces"] for line in lines if isinstance(line.get("replaces"), str)}
    gone = table.log.gone(event for line in lines for event in _about(line))
    return [
        line if gone.isdisjoint(_about(line)) else {**line, "retired": True}
        for line in lines
        if str(line.get("id")) not in replaced
    ]


def announce_retired(table: Table, events: set[str]) -> None:
    """Tell listeners which lines have gone with these events, or have come back."""
    touched = [line for line in lines_of(table, _IN_SIGHT) if not events.isdisjoint(_about(line))]
    if touched:
        table.audience.tell({"type": "retired", "lines": {line["id"]: "retired" in line for line in touched}})


def _about(line: Json) -> list[str]:
    recalls = line.get("recalls")
    return [str(event) for event in (line.get("event"), *(recalls if isinstance(recalls, list) else ())) if event]


def record(table: Table, line: Json) -> None:
    with suppress(NotSaved), table.store.jotting():  # a full disk is reported by the next command
        table.store.add_line(table.label.key, line)


class Said:
    """The texts that have been used up, whether or not they were heard."""

    def __init__(self, table: Table) -> None:
        self.texts = [unquoted(str(line.get("text"))) for line in table.store.lines(table.label.key, _REMEMBERED)]
        self._gists = {_gist(text) for text in self.texts}

    def __contains__(self, text: str) -> bool:
        return _gist(text) in self._gists

    def add(self, text: str) -> None:
        self.texts.append(unquoted(text))
        self._gists.add(_gist(text))
        if len(self.texts) > _REMEMBERED:
            self._gists.discard(_gist(self.texts.pop(0)))


def _gist(text: str) -> str:
    return " ".join(words(unquoted(text)))
