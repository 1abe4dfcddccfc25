"""What happened, as the log keeps it and a card shows it. A game subclasses these and adds its own details."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar
from zlib import crc32

from msgspec import Struct


class Roll(Struct):
    name: str
    sides: int
    face: int


class Event(Struct, omit_defaults=True):
    kind: str
    text: str
    id: str = ""  # the same when a correction tells it again, for as long as the same thing happens to the same people
    action: str = ""  # shared by a command and the answers to it, so that they show as one card
    secret: bool = False
    cue: str | None = None
    spy: str | None = None
    enemy: str | None = None
    description: str = ""  # in the player's own words
    reason: str = ""  # in the GM's
    rolls: Sequence[Roll] = []
    working: Sequence[str] = []  # the arithmetic behind the text
    damage: int = 0
    winner: Literal["spies", "enemies"] | None = None
    amendable: bool = False  # worth offering to correct, though it rolled nothing
    scene: int = 0
    title: str = ""

    @property
    def drawn(self) -> str:
        """What chance gave, in words."""
        return ", ".join(f"{roll.face} on the d{roll.sides}" for roll in self.rolls)

    @property
    def invoked(self) -> str:
        """A name that the player called on, for banter to pick up."""
        return ""

    @property
    def backfired(self) -> bool:
        """Whether the enemy did this to itself."""
        return False


EventT = TypeVar("EventT", bound=Event)


def identify(events: Iterable[Event], step: str) -> None:
    """Give one step's events their ids."""
    taken: set[str] = set()
    for event in events:
        gist = repr((event.kind, event.cue, event.spy, event.enemy, event.description, event.invoked))
        event.id = f"{step}:{crc32(gist.encode()):x}"
        while event.id in taken:
            event.id += "+"
        taken.add(event.id)


def public(events: Iterable[EventT]) -> list[EventT]:
    return [event for event in events if not event.secret]
