"""What a Mega Spies table keeps track of."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from earpiece.rules import state as common
from earpiece.rules.turn import Turn as AnyTurn

FULL_HP = 5


class Spy(common.Spy, kw_only=True):
    hp: int = FULL_HP
    level: int = 1
    gfy: int = 1
    weapon: str = ""
    good_at: list[str] = []
    fighting: bool = False
    acted: bool = False


class Enemy(common.Enemy, kw_only=True):
    SECRETS: ClassVar[frozenset[str]] = common.Enemy.SECRETS | {"invincible"}

    gfy_cost: int | None = 1  # None: GFY cannot defeat it
    invincible: str | None = None  # the reason
    fighting: bool = False
    acted: bool = False


class Pending(common.Pending, kw_only=True):
    spy: str
    enemy: str
    face: int | None = None  # the fumbled die
    backfire: bool = False  # the ruling is on the enemy's own joker


class HouseRules(common.HouseRules, kw_only=True):
    deck_each: bool = False
    gfy_takes_turn: bool = True


class Simon(Struct):
    name: str
    used_by: str


class State(common.State[Spy, Enemy, Pending], kw_only=True):
    house_rules: HouseRules = field(default_factory=HouseRules)
    phase: Literal["spies", "enemies"] | None = None
    round: int = 0
    running_enemies: bool = False
    drawn: dict[str, list[str]] = {}  # the cards out of each deck
    simon_theme: str = ""
    simons: dict[str, Simon] = {}
    ace: str | None = None  # the spy who may still describe an ace


Turn = AnyTurn[State]
