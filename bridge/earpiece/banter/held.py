"""Lines that wait for the GM's approval, even across a restart."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import ValidationError, convert

from earpiece.banter.delivery import Line
from earpiece.rules.refusals import NotSaved
from earpiece.rules.state import Json
from earpiece.tables.table import Table

_MOST = 20


class HeldLines:
    def __init__(self, table: Table) -> None:
        self._table = table
        try:
            self.lines = convert(table.store.table_settings(table.label.key).get("held", []), list[Line])[-_MOST:]
        except ValidationError:  # they may have come in an imported file
            self.lines = []

    def shown(self) -> list[Json]:
        return [line.shown() for line in self.lines]

    def add(self, line: Line) -> None:
        self._keep([*self.lines, line][-_MOST:])

    def withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        if any(map(unwanted, self.lines)):
            self._keep([line for line in self.lines if not unwanted(line)])

    def _keep(self, lines: list[Line]) -> None:
        self.lines = lines
        with suppress(NotSaved), self._table.store.jotting():
            self._table.store.set_table_setting(self._table.label.key, "held", lines)
        self._table.audience.tell({"type": "held", "held": self.shown()}, gm_only=True)
