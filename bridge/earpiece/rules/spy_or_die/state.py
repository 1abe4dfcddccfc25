"""What a Spy or Die table keeps track of."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct, field

from earpiece.rules import events
from earpiece.rules import state as common
from earpiece.rules.refusals import AgainstTheRules, Unpaid
from earpiece.rules.spy_or_die.outcomes import ROWS, Intel, Row, TableName
from earpiece.rules.spy_or_die.rulebook import CAREERS, CONDITIONS, HELPLESS, SKILLS, TALENT_DICE, condition_key
from earpiece.rules.turn import Turn as AnyTurn

Kind = Literal["task", "attack", "defend"]
Side = Literal["spy", "director"]


class Gear(Struct, kw_only=True):
    name: str
    kind: Literal["melee", "ranged", "gadget"]
    die: int
    proficient: bool = True
    focus: str | None = None  # the talent that it proposes


class Call(Struct, kw_only=True):
    """A check that the Director has asked for. It does not hold play, so allies can still help."""

    kind: Kind
    talent: str
    enemies: list[str] = []
    bonus: int = 0
    bonus_die: int | None = None
    description: str = ""
    quick: bool = False  # it rolls itself, if there is still no Adrenaline to help it with


class Spy(common.Spy, kw_only=True):
    career: str
    talents: dict[str, int]
    archetypes: list[str] = []
    gear: list[Gear] = []
    heat: int = 0
    conditions: list[str] = []
    engaged: list[str] = []
    group: int = 1
    call: Call | None = None
    next_calls: list[Call] = []  # waiting behind it
    defence: dict[str, str] = {}  # the skill and gear that they last defended with
    lent_die: int | None = None
    overwatched: bool = False
    advantage: bool = False  # on their next attack
    exposed: bool = False  # their next defence faces advantage
    savant_used: bool = False
    fade_used: bool = False
    last_resort_used: bool = False
    shared: bool = False  # has brought their Adrenaline to this mission

    @property
    def full_hp(self) -> int:
        return CAREERS[self.career].hp

    @property
    def armed_with(self) -> str:
        return self.gear[0].name if self.gear else ""

    @property
    def best_talent(self) -> str:
        return max(self.talents, key=self.talents.__getitem__)

    def die(self, talent: str) -> int:
        return TALENT_DICE[self.talents[talent]]

    def skill_die(self, skill: str) -> int:
        return TALENT_DICE[self.talents[SKILLS[skill]]]

    def item(self, name: str) -> Gear:
        found = next((item for item in self.gear if item.name.casefold() == name.casefold()), None)
        if found is None:
            raise AgainstTheRules(f"{self.name} carries no {name}.")
        return found


class Enemy(common.Enemy, kw_only=True):
    talent_die: int | None = None
    skill_die: int | None = None
    weapon_die: int | None = None
    armor_die: int | None = None
    adrenaline: int = 0
    conditions: list[str] = []
    advantage: bool = False  # on its next attack
    escaped: bool = False  # out of reach, until someone engages it again
    faced: list[str] = []  # while it is hidden, the spies whom it will face again

    @property
    def can_attack(self) -> bool:
        return self.active and HELPLESS.isdisjoint(self.conditions)


class Die(Struct, frozen=True):
    """One die of a check, before it is rolled. Play and the odds both start from these."""

    name: str
    label: str
    sides: int
    side: Side = "spy"
    explodes: bool = False
    keep: Literal["higher", "lower"] | None = None  # of two first faces
    floor: int = 0
    note: str = ""  # why it is not the die on the sheet


class Roll(events.Roll):
    side: Side
    value: int  # after the Heat floor and boosts
    boost: int = 0
    dropped: bool = False
    exploded: bool = False


class Event(events.Event, omit_defaults=True):
    rolls: Sequence[Roll] = []
    check: Kind | None = None
    total: int | None = None
    against: int | None = None
    margin: int | None = None
    outcome: str = ""
    choice: str | None = None
    good: bool | None = None
    heat: int | None = None
    conditions: Sequence[str] = []
    intel: Intel | None = None
    to: str | None = None


class Choices(Struct):
    """What a commit decides."""

    choice: str | None = None
    targets: list[str] = []
    effects: list[str] = []


class Check(common.Pending, kw_only=True):
    spy: str
    check: Kind
    table: TableName
    talent: str
    skill: str
    enemies: list[str]
    dice: list[Die]
    called: bool = False  # the Director has already picked the talent
    goal: str = ""  # which of the scene's checks it is
    person: str = ""  # whom a task is meant to win over
    topic: int = 0
    bonus: int = 0
    rolls: list[Roll] = []
    total: int = 0
    against: int = 0
    margin: int = 0
    outcome: str = ""
    flow: bool = False
    verdict: str | None = None  # the row that the GM decreed, whatever the dice say
    held: Choices | None = None  # the player's commit, while it waits for the Director
    quick: bool = False  # there is nothing to spend or choose, so it commits itself

    @property
    def foes(self) -> list[str]:
        return self.enemies

    @property
    def key(self) -> str:
        return f"{self.action}:check:{self.spy}"

    @property
    def id(self) -> str:
        return f"{self.key}:{self.outcome}:{len(self.rolls)}{':held' * bool(self.held)}"

    @property
    def defending(self) -> bool:
        return self.check == "defend"

    @property
    def row(self) -> Row:
        return ROWS[self.outcome]

    @property
    def title(self) -> str:
        return self.row.title(defending=self.defending)

    def die(self, name: str) -> Die:
        found = next((die for die in self.dice if die.name == name), None)
        if found is None:
            raise AgainstTheRules(f"This check has no {name.replace('_', ' ')} die.")
        return found

    def newest(self, die: Die) -> Roll:
        return next(roll for roll in reversed(self.rolls) if roll.name == die.name and not roll.dropped)

    def room(self, die: Die) -> int:
        """How far the newest die of a chain can be boosted."""
        return 0 if die.name == "lent" else max(0, die.sides - self.newest(die).value)


class Opening(Struct):
    """A choice that the last check left to the Director. It lapses with the next check."""

    kind: Literal["escape", "effects", "cool_down"]
    spy: str
    enemy: str | None = None
    amount: int = 0


class HouseRules(common.HouseRules, kw_only=True):
    pool_share: int = 3
    commit_waits: bool = True
    floor_past_size: bool = True
    explosion_heat: Literal["all", "bought", "none"] = "all"
    reroll_cost: int = 1
    negate_cost: int = 3
    critical_or_better: bool = False
    extra_conditions: list[str] = []

    @property
    def conditions(self) -> list[str]:
        return list(dict.fromkeys([*CONDITIONS, *map(condition_key, self.extra_conditions)]))


class State(common.State[Spy, Enemy, Check], kw_only=True):
    house_rules: HouseRules = field(default_factory=HouseRules)
    mode: Literal["solo", "team"] | None = None  # None until a mission starts
    mission_difficulty: str = "medium"
    scene_difficulty: str = "medium"
    pool: int = 0  # the team's Adrenaline, or the solo spy's
    criticals: list[str] = []  # the spies who have landed one in this scene
    tried: list[str] = []  # goals and skills, in this scene
    moves: int = 0  # by the spies, since Earpiece last played the enemies
    dazed: list[str] = []  # stunned enemies who have lost their attack for it
    intel_due: Intel | None = None
    opening: Opening | None = None

    @property
    def open_check(self) -> Check:
        assert self.pending is not None
        return self.pending

    @property
    def scripted(self) -> bool:
        """Whether a mission file is being played."""
        return self.mission is not None and not self.mission.over

    def require_mission(self) -> None:
        if self.mode is None:
            raise AgainstTheRules("No mission is on. The Director starts one first.")

    def spend(self, cost: int, purpose: str) -> None:
        self.require_funds(cost, purpose)
        self.pool -= cost

    def require_funds(self, cost: int, purpose: str, coming: int = 0) -> None:
        if (short := cost - self.pool - coming) > 0:
            fault = f"{purpose} takes {cost} Adrenaline, and there is only {cost - short}."
            raise Unpaid(fault, lambda earlier: setattr(earlier, "pool", earlier.pool + short))

    def charge(self, enemies: list[str], cost: int, purpose: str) -> None:
        """Spend the enemies' Adrenaline, the first one's first."""
        if (short := cost - sum(self.enemies[key].adrenaline for key in enemies)) > 0:
            fault = f"{purpose} takes {cost} of an enemy's Adrenaline, and there is only {cost - short}."
            if not enemies:
                raise AgainstTheRules(fault)
            covered = self.enemies[enemies[0]].adrenaline + short
            raise Unpaid(fault, lambda earlier: setattr(earlier.enemies[enemies[0]], "adrenaline", covered))
        for enemy in map(self.enemies.__getitem__, enemies):
            paid = min(cost, enemy.adrenaline)
            enemy.adrenaline, cost = enemy.adrenaline - paid, cost - paid

    def names(self, enemies: list[str]) -> str:
        if len(enemies) > 3:
            return f"{self.enemies[enemies[0]].name} and {len(enemies) - 1} others"
        *first, last = (self.enemies[key].name for key in enemies)
        return f"{', '.join(first)} and {last}" if first else last


Turn = AnyTurn[State]
