"""What a verb has to hand while it plays one command."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from earpiece.rules.dice import Dice
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import Command, Json, Player, StateT

if TYPE_CHECKING:
    from earpiece.rules.game import Game

_ENVELOPE = frozenset({"type", "dice", "card"})
_Play = TypeVar("_Play", bound=Callable[..., None])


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


@dataclass(slots=True)
class Turn(Generic[StateT]):
    game: Game[StateT]
    state: StateT
    dice: Dice
    player: Player
    action: str  # shared by a command and the answers to it, so that they show as one card
    events: list[Json] = field(default_factory=list)

    def tell(self, kind: str, text: str, *, secret: bool = False, **details: Any) -> None:
        """Record what happened. Anything about a hidden `enemy` is for the GM alone."""
        event = {"kind": kind, "text": text, "action": self.action}
        event.update((key, value) for key, value in details.items() if value not in (None, ""))
        enemy = self.state.enemies.get(details.get("enemy", ""))
        self.events.append({**event, "secret": True} if secret or (enemy and enemy.hidden) else event)

    def play(self, command: Command) -> None:
        """Check who may and when, then play. A verb may call this to issue further commands."""
        verb = self.game.verb(command["type"])
        self._check_player(verb, command)
        self._check_moment(verb)
        verb.play(self, **{key: value for key, value in command.items() if key not in _ENVELOPE})
        self.game.settle(self)

    def _check_player(self, verb: Verb, command: Command) -> None:
        if self.player is None:
            return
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

    def _check_moment(self, verb: Verb) -> None:
        pending = self.state.pending
        if pending and not verb.any_time and verb.answers != pending.kind:
            raise AgainstTheRules(f"Hold on. {pending.prompt}")
        if verb.answers and not pending:
            raise AgainstTheRules(f"There is no {verb.answers} to answer.")
