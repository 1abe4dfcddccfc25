"""What a Mega Spies table keeps track of."""

from typing import Annotated, Literal

from msgspec import Struct, field

from earpiece.rules import events
from earpiece.rules import state as common
from earpiece.rules.mega_spies.cards import name_of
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

    @property
    def armed_with(self) -> str:
        return self.weapon


class Enemy(common.Enemy, kw_only=True):
    gfy_cost: int | None = 1  # None: GFY cannot defeat it
    invincible: Annotated[str | None, common.SECRET] = None  # the reason
    shrugs: int = 0  # blows that Earpiece has ruled harmless
    fighting: bool = False
    acted: bool = False


class Pending(common.Pending, kw_only=True):
    spy: str
    enemy: str
    face: int | None = None  # the fumbled die
    backfire: bool = False  # the ruling is on the enemy's own joker

    @property
    def foes(self) -> list[str]:
        return [self.enemy]

    @property
    def key(self) -> str:
        return f"{self.action}:{self.kind}:{self.enemy if self.awaiting is None else self.awaiting}"


class Event(events.Event, omit_defaults=True):
    card: str | None = None
    simon: str = ""
    backfire: bool = False

    @property
    def drawn(self) -> str:
        return name_of(self.card) if self.card else super().drawn

    @property
    def invoked(self) -> str:
        return self.simon

    @property
    def backfired(self) -> bool:
        return self.backfire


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
    ace: str | None = None  # the spy who may still describe the latest ace
    earlier_aces: list[str] = []

    @property
    def aces(self) -> list[str]:
        return [*self.earlier_aces, self.ace] if self.ace else []

    def offer_aces(self, spies: list[str]) -> None:
        self.earlier_aces, self.ace = spies[:-1], spies[-1] if spies else None


Turn = AnyTurn[State]
