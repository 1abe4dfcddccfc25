"""What a verb has to hand while it plays one command."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Protocol, TypeVar

from earpiece.rules.actions import Input
from earpiece.rules.dice import Dice
from earpiece.rules.events import Event
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import Command, Json, Player, StateT

ENVELOPE = frozenset({"type", "dice", "card", "question"})  # fields that the engine reads, and no verb
_Play = TypeVar("_Play", bound=Callable[..., None])
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Verb:
    play: Callable[..., None]
    gm_only: bool
    answers: str | None  # the kind of pending question that it answers
    any_time: bool  # allowed while a question is pending


class Verbs(dict[str, Verb]):
    """A set of commands. Each is a plain function of a turn and the command's fields."""

    def add(
        self, *, name: str = "", gm_only: bool = False, answers: str | None = None, any_time: bool = False
    ) -> Callable[[_Play], _Play]:
        def register(play: _Play) -> _Play:
            self[name or play.__name__] = Verb(play, gm_only, answers, any_time)
            return play

        return register


class Rules(Protocol):
    """The part of a `Game` that verbs call on."""

    name: str
    title: str

    def verb(self, name: str) -> Verb: ...
    def moment(self, state: Any) -> str: ...
    def settle(self, turn: "Turn[Any]") -> None: ...
    def override(self, turn: "Turn[Any]", target: str, changes: Json) -> None: ...


@dataclass(slots=True)
class Turn(Generic[StateT]):
    game: Rules
    state: StateT
    dice: Dice
    player: Player
    action: str
    recalled: dict[str, list[Any]] | None = None  # what was kept, when a correction plays this again
    sheets: Mapping[str, Input] = field(default_factory=dict)
    kept: dict[str, list[Any]] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)

    @property
    def again(self) -> bool:
        return self.recalled is not None

    @property
    def limited(self) -> Player:
        """The player whose rights must be checked. What was allowed once is not checked again."""
        return None if self.again else self.player

    def as_gm(self) -> "Turn[StateT]":
        """The same turn, for what Earpiece does in the GM's place."""
        return replace(self, player=None)

    def tell(self, event: Event) -> None:
        """Anything about a hidden enemy is for the GM alone."""
        enemy = self.state.enemies.get(event.enemy or "")
        event.action, event.secret = self.action, event.secret or bool(enemy and enemy.hidden)
        self.events.append(event)

    def recall(self, name: str) -> Any:
        """What `keep` is about to give back from the first time, if anything."""
        return next(iter((self.recalled or {}).get(name, ())[len(self.kept.get(name, ())) :]), None)

    def keep(self, name: str, decided: _T) -> _T:
        """A decision, as plain data, that a correction of something earlier must leave as it was."""
        earlier = self.recall(name)
        value: _T = decided if earlier is None else earlier
        self.kept.setdefault(name, []).append(value)
        return value

    def play(self, command: Command) -> None:
        """Check who may and when, then play. A verb may call this to issue further commands."""
        verb = self.game.verb(command["type"])
        if self.limited is not None:
            self._check_player(verb, command)
        self._check_moment(verb, command)
        verb.play(self, **{key: value for key, value in command.items() if key not in ENVELOPE})
        self.game.settle(self)

    def _check_player(self, verb: Verb, command: Command) -> None:
        for_an_enemy = "enemy" in command and "spy" not in command
        if verb.gm_only or for_an_enemy or "verdict" in command:
            raise NotYours("Only the GM can do that.")
        if ("dice" in command or "card" in command) and not self.state.house_rules.players_report_dice:
            raise NotYours("At this table only the GM enters real dice and cards.")
        spy = self.state.spies.get(command.get("spy", ""))
        if spy and command["type"] != "add_spy" and not spy.answers_to(self.player):
            raise NotYours(f"{spy.name} is not your spy.")
        pending = self.state.pending
        if pending and verb.answers == pending.kind and not self.state.may_answer(self.player):
            raise NotYours("That is for someone else to answer.")

    def _check_moment(self, verb: Verb, command: Command) -> None:
        pending = self.state.pending
        if "question" in command and command["question"] != (pending and pending.id):
            raise AgainstTheRules("That has been answered already, or has changed. Look again.")
        if pending and not verb.any_time and verb.answers != pending.kind:
            raise AgainstTheRules(f"Hold on. {pending.prompt}")
        if verb.answers and not pending:
            raise AgainstTheRules(f"There is no {verb.answers} to answer.")
