"""What has been said at a table."""

from contextlib import suppress

from earpiece.banter.manners import words
from earpiece.banter.quoting import unquoted
from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.table import Table

_REMEMBERED = 1500  # lines: more than an evening holds


def lines_of(table: Table, limit: int = -1) -> list[Json]:
    """The newest lines, oldest first, without those that the GM had replaced."""
    lines = table.store.lines(table.label.key, limit)
    replaced = {line["replaces"] for line in lines if isinstance(line.get("replaces"), str)}
    return [line for line in lines if str(line.get("id")) not in replaced]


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
