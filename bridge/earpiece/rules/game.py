"""The interface behind which a game lives. Nothing outside a game's package knows its rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from earpiece.rules import departures, overrides, pictures, roster
from earpiece.rules.actions import Action, Input
from earpiece.rules.mission import steps
from earpiece.rules.mission.playbook import Playbook
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Command, Json, Player, StateT
from earpiece.rules.turn import Turn, Verb, Verbs

COMMON_VERBS = {**roster.verbs, **departures.verbs, **overrides.verbs, **pictures.verbs, **steps.verbs}


class Chance(NamedTuple):
    outcome: str
    label: str
    probability: Fraction
    good: bool  # for the spy


class Game(ABC, Generic[StateT]):
    name: str
    title: str
    blurb: str
    state: type[StateT]
    verbs: Verbs
    playbook: Playbook[StateT]

    def verb(self, name: str) -> Verb:
        verb = self.verbs.get(name) or COMMON_VERBS.get(name)
        if verb is None:
            raise Malformed(f"{self.title} has no command called {name}.")
        return verb

    def is_answer(self, command: Command) -> bool:
        return command["type"] == "take_default" or bool(self.verb(command["type"]).answers)

    @abstractmethod
    def actions(self, state: StateT, player: Player) -> list[Action]:
        """Everything that this viewer may do now, one for each actor and verb."""

    @abstractmethod
    def show(self, state: StateT, player: Player, view: Json) -> None:
        """Add the game's own parts to a view, from which hidden enemies and secrets are already gone."""

    @abstractmethod
    def moment(self, state: StateT) -> str:
        """Where a fight stands, in words that change only when play moves on. Empty when no fight is on."""

    @abstractmethod
    def settle(self, turn: Turn[StateT]) -> None:
        """Runs after every command: move play on, and drop whatever refers to someone who has gone."""

    @abstractmethod
    def override(self, turn: Turn[StateT], target: str, changes: Json) -> None:
        """Set fields by decree. `overrides.apply` does the plain part; the game keeps the rest consistent."""

    @abstractmethod
    def follow_up(self, state: StateT) -> Command | None:
        """The command that plays itself next, as when the GM has asked to run all enemies."""

    @abstractmethod
    def corrections(self, before: StateT, command: Command) -> Sequence[Input]:
        """The fields of a played command that the GM may change after the roll, given the state that it met."""

    @abstractmethod
    def odds(self, state: StateT, command: Command) -> Sequence[Chance]:
        """The exact chance of each outcome of a command, best first. Empty where nothing is rolled."""


AnyGame = Game[Any]
