"""One line of a table's log."""

from collections.abc import Container, Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from earpiece.rules.events import Event
from earpiece.rules.state import Command, Json, Player, Step
from earpiece.rules.views import events_for

Role = Literal["play", "undo", "redo"]
_E = TypeVar("_E")


class Entry(Struct, Generic[_E], kw_only=True, omit_defaults=True):
    seq: int
    id: str
    time: float
    by: Player
    command: Command
    role: Role
    base: int  # the entry whose state the steps started from
    steps: list[Step] = []
    events: list[_E]
    patch: Any
    strikes: list[int] = []  # earlier entries that this one strikes out
    restores: list[int] = []  # struck entries that it brings back
    gone: list[str] = []  # the cued events that no longer stand
    back: list[str] = []  # and those that stand again

    @property
    def retells(self) -> bool:
        """Whether it plays earlier steps again, for a correction."""
        return any(step.id.partition(".")[0] != str(self.seq) for step in self.steps)


def shown_to(entry: Entry[Event], player: Player, *, struck: bool = False) -> Json:
    shown: Json = {
        "seq": entry.seq,
        "time": entry.time,
        "by": entry.by,
        "role": entry.role,
        "events": events_for(entry.events, player),
        "struck": struck,
        "strikes": entry.strikes,
        "restores": entry.restores,
        "retells": entry.retells,
    }
    return shown if player is not None else {**shown, "id": entry.id, "command": entry.command}


def cued(events: Iterable[Event]) -> set[str]:
    """The ids of those that a line may be about."""
    return {event.id for event in events if event.cue and not event.secret}


def turnover(struck: set[str], told: set[str], gone: Container[str]) -> tuple[list[str], list[str]]:
    """An entry's `gone` and `back`, from the events that it strikes out and those that it tells or restores."""
    return sorted(struck - told), sorted(event for event in told - struck if event in gone)
