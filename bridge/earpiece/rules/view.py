"""The shape of what a viewer is shown. A game subclasses it and adds its own parts."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import UNSET, Struct, UnsetType, structs

from earpiece.rules.actions import Action
from earpiece.rules.state import Command, Enemy, HouseRules, Json, Pending, Player, Spy

_Shown = TypeVar("_Shown", bound=Struct)


class Headline(Struct):
    """The mission, in little enough to go with every view. It changes whenever what the spies know does."""

    opened: str
    title: str
    scene: int
    scene_title: str
    objective: str  # while Earpiece directs
    backdrop: str
    revealed: int
    milestones: int
    over: bool


class Goal(Struct):
    """A check that the scene offers."""

    goal: str
    talent: str
    tried: bool
    command: Command  # lacks only its spy


class Face(Struct):
    """Someone whom the spies can talk to."""

    name: str
    picture: str
    appearance: str
    wants: str
    topics: list[str]  # those that they will talk about with anyone
    enemy: str | None


class View(Struct, kw_only=True):
    seq: int = 0
    id: str = ""
    name: str = ""
    game: str
    player: Player
    session: int
    spies: Mapping[str, Spy]
    enemies: Mapping[str, Enemy]  # for a player, without their secret fields
    pending: Pending | None
    question: str | None  # the id of what is pending
    fight: bool
    later: list[str]  # the actions that a correction will work out again after the answer
    house_rules: HouseRules
    mission: Headline | None
    goals: list[Goal] = []  # for players, only while Earpiece directs
    people: list[Face] = []
    dossiers: dict[str, Json] | UnsetType = UNSET
    actions: list[Action] = []

    @property
    def cast(self) -> dict[str, Spy | Enemy]:
        return {**self.spies, **self.enemies}


def widened(plain: Struct, kind: type[_Shown], **more: Any) -> _Shown:
    """A struct as a subclass that has more to show."""
    return kind(**(structs.asdict(plain) | more))
