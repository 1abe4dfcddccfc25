"""One line of a table's log."""

from typing import Any, Literal

from msgspec import Struct

from earpiece.rules.play import Step
from earpiece.rules.state import Command, Json, Player
from earpiece.rules.views import events_for

Role = Literal["play", "undo", "redo"]


class Entry(Struct, kw_only=True):
    seq: int
    id: str
    time: float
    by: Player
    command: Command
    role: Role
    base: int  # the entry whose state the steps started from
    steps: list[Step] = []
    events: list[Json]
    patch: Any
    strikes: list[int] = []  # earlier entries that this one strikes out
    restores: list[int] = []  # struck entries that it brings back

    def shown_to(self, player: Player, *, struck: bool = False) -> Json:
        shown: Json = {
            "seq": self.seq,
            "time": self.time,
            "by": self.by,
            "role": self.role,
            "events": events_for(self.events, player),
            "struck": struck,
            "strikes": self.strikes,
            "restores": self.restores,
        }
        return shown if player is not None else {**shown, "id": self.id, "command": self.command}
