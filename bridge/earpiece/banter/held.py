"""Lines that wait for the GM's approval."""

from collections.abc import Callable

from earpiece.banter.delivery import Line
from earpiece.rules.state import Json
from earpiece.tables.table import Table

_MOST = 20


class HeldLines:
    def __init__(self, table: Table) -> None:
        self.lines: list[Line] = []
        self._table = table

    def shown(self) -> list[Json]:
        return [line.shown() for line in self.lines]

    def add(self, line: Line) -> None:
        self._keep([*self.lines, line][-_MOST:])

    def withdraw(self, unwanted: Callable[[Line], bool]) -> None:
        if any(map(unwanted, self.lines)):
            self._keep([line for line in self.lines if not unwanted(line)])

    def _keep(self, lines: list[Line]) -> None:
        self.lines = lines
        self._table.audience.tell({"type": "held", "held": self.shown()}, gm_only=True)
