"""What every game keeps track of. A game subclasses these and adds its own."""

from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar, get_type_hints

from msgspec import Struct, field

from earpiece.rules.dice import Faces
from earpiece.rules.refusals import AgainstTheRules

Json = dict[str, Any]
Command = dict[str, Any]
Player = str | None  # None is the GM

TABLE = "table"  # the id by which an override names the table itself
SECRET = "secret"  # marks a field of an enemy's that only the GM sees


class Character(Struct, kw_only=True):
    name: str
    hp: int
    defeated: bool = False
    appearance: str = ""
    picture: str = ""  # none: one that suits the name
    actor: str | None = None  # the Foundry actor behind it


class Spy(Character, kw_only=True):
    owner: str | None = None
    away: bool = False

    @property
    def active(self) -> bool:
        return not (self.defeated or self.away)

    @property
    def armed_with(self) -> str:
        return ""

    def answers_to(self, player: Player) -> bool:
        return player is None or player == self.owner


class Enemy(Character, kw_only=True):
    max_hp: int
    hidden: bool = False
    persona: Annotated[str, SECRET] = ""
    weakness: Annotated[str, SECRET] = ""

    @property
    def active(self) -> bool:
        return not (self.defeated or self.hidden)


@cache
def secrets_of(kind: type) -> tuple[str, ...]:
    hints = get_type_hints(kind, include_extras=True)
    return tuple(name for name, hint in hints.items() if SECRET in getattr(hint, "__metadata__", ()))


class Pending(Struct, kw_only=True):
    """A question that holds play."""

    kind: str
    awaiting: str | None  # the spy whose player must answer, or None for the GM
    prompt: str
    default: Command  # the answer that the GM can give for them
    action: str = ""  # the action that asked, filled in by the engine

    @property
    def foes(self) -> list[str]:
        """The enemies whom it is about."""
        return []

    @property
    def key(self) -> str:
        """The same when a correction leads to the same question."""
        return f"{self.action}:{self.kind}:{self.awaiting or ''}"

    @property
    def id(self) -> str:
        """What an answer names. It changes whenever an answer that was made earlier would be a different choice."""
        return self.key


class Step(Struct, omit_defaults=True):
    """One command as it was played: enough to play it again, and have it mean the same."""

    id: str
    action: str
    command: Command
    by: Player = None
    rolled: Faces = {}
    under: str = ""  # the key of the question that was open
    moment: str = ""  # where the fight stood
    kept: dict[str, list[Any]] = {}  # what the rules decided for it


Shortfall = Literal["stand", "drop"]


class Later(Struct):
    """Play that a correction has yet to work out again, because it has raised a question."""

    steps: list[Step]
    moment: str  # where the fight had got to
    unpaid: Shortfall = "stand"
    told: dict[str, str] = {}  # what players heard of each step, to name one that goes
    unseen: list[str] = []  # enemies who had been hidden by then, and stay so meanwhile


class HouseRules(Struct, kw_only=True):
    players_report_dice: bool = False
    show_overrides: bool = True
    directed: bool = False  # Earpiece takes the GM's part


class Piece(Struct, frozen=True):
    """One piece of a scene's intel, or one of its clues. Scenes and pieces count from 1."""

    scene: int
    what: str
    number: int


class Admission(Struct, frozen=True):
    """A thing that someone hid, and has given up. A captive's has no words of its own."""

    scene: int
    person: str
    about: str = ""
    says: str = ""


class Progress(Struct, kw_only=True):
    """How far the table has come in a mission."""

    script: str  # the mission as JSON: one string costs nothing to copy and compare with each command
    opened: str  # the action that opened it
    scene: int = 0  # 0 is the briefing
    visited: list[int] = []
    cast: list[str] = []  # the enemies that this scene brought
    revealed: list[Piece] = []
    due: dict[str, int] = {}  # how much intel and how many clues the spies have earned and not yet been told
    milestones: list[int] = []
    admissions: list[Admission] = []
    wavering: dict[str, int] = {}  # those on whom the GM has yet to rule, with the topic that each was pressed on
    over: bool = False
    success: bool = False


SpyT = TypeVar("SpyT", bound=Spy)
EnemyT = TypeVar("EnemyT", bound=Enemy)
PendingT = TypeVar("PendingT", bound=Pending)


class State(Struct, Generic[SpyT, EnemyT, PendingT], kw_only=True):
    spies: dict[str, SpyT] = {}
    enemies: dict[str, EnemyT] = {}
    pending: PendingT | None = None
    house_rules: HouseRules = field(default_factory=HouseRules)
    session: int = 1
    # Secrets by Foundry actor, kept here because players can read actors.
    dossiers: dict[str, Json] = {}
    mission: Progress | None = None
    images: dict[str, str] = {}  # the table's own pictures, as data URLs
    departed: dict[str, EnemyT] = {}  # the latest enemies to be withdrawn, in case that was a slip
    later: Later | None = None
    issued: dict[str, int] = {}  # how often each name has been made into an id

    def spy(self, spy: str) -> SpyT:
        if spy not in self.spies:
            raise AgainstTheRules(f"There is no spy called {spy}.")
        return self.spies[spy]

    def active_spy(self, spy: str) -> SpyT:
        found = self.spy(spy)
        if not found.active:
            raise AgainstTheRules(f"{found.name} is {'defeated' if found.defeated else 'away'}.")
        return found

    def active_enemy(self, enemy: str) -> EnemyT:
        found = self.enemies.get(enemy)
        if found is None or found.hidden:  # the same words for both, so that guessing reveals nothing
            raise AgainstTheRules(f"There is no enemy called {enemy} in sight.")
        if found.defeated:
            raise AgainstTheRules(f"{found.name} is already defeated.")
        return found

    def active_spies(self, player: Player = None) -> dict[str, SpyT]:
        return {key: spy for key, spy in self.spies.items() if spy.active and spy.answers_to(player)}

    def needs_a_spy(self, player: Player) -> bool:
        """A player takes one living spy. More are the GM's to give."""
        return player is None or all(spy.defeated or spy.owner != player for spy in self.spies.values())

    def active_enemies(self) -> dict[str, EnemyT]:
        return {key: enemy for key, enemy in self.enemies.items() if not (enemy.defeated or enemy.hidden)}

    def may_answer(self, player: Player) -> bool:
        if self.pending is None:
            return False
        awaiting = self.pending.awaiting
        return player is None or (awaiting is not None and self.spies[awaiting].owner == player)


AnyState = State[Any, Any, Any]
StateT = TypeVar("StateT", bound=AnyState)
