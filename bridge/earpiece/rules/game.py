"""The interface behind which a game lives. Nothing outside a game's package knows its rules."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, Literal, NamedTuple

from earpiece.rules import departures, overrides, pictures, roster
from earpiece.rules.actions import Action, Input
from earpiece.rules.cues import COMMON_CUES, Cue
from earpiece.rules.events import Event
from earpiece.rules.mission import directed, improvising, steps
from earpiece.rules.mission.playbook import Playbook
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Command, Enemy, Json, Player, StateT, Step
from earpiece.rules.turn import Turn, Verb, Verbs
from earpiece.rules.view import View

COMMON_VERBS = {
    **roster.verbs,
    **departures.verbs,
    **overrides.verbs,
    **pictures.verbs,
    **steps.verbs,
    **directed.verbs,
    **improvising.verbs,
}


class Chance(NamedTuple):
    outcome: str
    label: str
    probability: Fraction
    good: bool  # for the spy


class Game(ABC, Generic[StateT]):
    name: str
    title: str
    blurb: str
    tone: Literal["comic", "thriller"]
    state: type[StateT]
    enemy: type[Enemy]
    event: type[Event] = Event
    cues: Mapping[str, Cue] = COMMON_CUES
    verbs: Verbs
    playbook: Playbook[StateT]

    def verb(self, name: str) -> Verb:
        verb = self.verbs.get(name) or COMMON_VERBS.get(name)
        if verb is None:
            raise Malformed(f"{self.title} has no command called {name}.")
        return verb

    def is_answer(self, command: Command) -> bool:
        return command["type"] == "take_default" or bool(self.verb(command["type"]).answers)

    def must_wait(self, state: StateT, command: Command) -> bool:
        """While a correction waits, the table is in the past, and later play would overwrite any news."""
        return bool(state.later and state.later.steps) and not self.is_answer(command)

    @abstractmethod
    def actions(self, state: StateT, player: Player) -> list[Action]:
        """Everything that this viewer may do now, one for each actor and verb."""

    @abstractmethod
    def show(self, state: StateT, view: View) -> View:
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

    def follow_up(self, state: StateT) -> Command | None:
        """The command that plays itself next, as when the GM has asked to run all enemies."""
        return None

    def odds(self, state: StateT, command: Command) -> Sequence[Chance]:
        """The exact chance of each outcome of a command, best first. Empty where nothing is rolled."""
        return ()

    def real_dice(self, state: StateT, command: Command) -> Sequence[Input]:
        """A blank for each die or card that a command would call for."""
        return ()

    def corrections(self, before: StateT, command: Command) -> Sequence[Input]:
        """What else the GM may change of a played command, given the state that it met."""
        return ()

    def keep_time(self, turn: Turn[StateT], moment: str, command: Command | None) -> None:
        """After a correction, bring the fight to the `moment` of a later command, or of the end of them all."""
        return

    def forfeit(self, turn: Turn[StateT], step: Step) -> None:
        """A correction has dropped a step. If that was someone's turn, it counts as passed."""
        return


AnyGame = Game[Any]
