"""What a mission needs from its game."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal

from earpiece.rules.actions import Action
from earpiece.rules.events import Event
from earpiece.rules.state import Command, Enemy, Json, StateT
from earpiece.rules.turn import Turn

Pressure = Literal["lie", "threat", "bribe", "charm"]


class Playbook(ABC, Generic[StateT]):
    reward: str  # what a milestone gives, for its button
    figures: Sequence[str]  # the headings of each spy's figures in a debrief
    bot: type[Any]  # a `Bot`, which plays the game and so cannot be named from inside it

    @abstractmethod
    def begin(self, turn: Turn[StateT], mission: Json) -> None:
        """The briefing is over, and the team is settled."""

    @abstractmethod
    def set_scene(self, turn: Turn[StateT], mission: Json, scene: Json) -> None:
        """Open a scene, before its enemies arrive."""

    @abstractmethod
    def start_fight(self, turn: Turn[StateT]) -> None:
        """Set the spies against the enemies in sight. There is at least one of each."""

    @abstractmethod
    def stop_fight(self, turn: Turn[StateT]) -> None:
        """The spies move on, whether or not a fight is on."""

    @abstractmethod
    def give_reward(self, turn: Turn[StateT]) -> None:
        """A milestone is reached."""

    @abstractmethod
    def tally(self, event: Event) -> Iterable[tuple[str, int]]:
        """What an event adds to the `figures` of its spy."""

    def direct(self, state: StateT) -> Command | None:
        """The next move of the enemies' side, while Earpiece directs."""
        return None

    def opposed(self, state: StateT) -> bool:
        """Whether an enemy in sight still bars the way."""
        return bool(state.active_enemies())

    def has_begun(self, state: StateT) -> bool:
        """Whether a scene can be played without `begin`, at a table with no script."""
        return True

    def keepsakes(self, event: Event) -> Iterable[tuple[str, str]]:
        """What an event adds to lists of the game's own in a debrief, by heading."""
        return ()

    def challenges(self, state: StateT, scene: Json) -> list[Action]:
        """The rolls that a scene suggests, ready for the GM to call."""
        return []

    def at_mercy(self, enemy: Enemy) -> bool:
        """Whether an enemy can be questioned."""
        return enemy.defeated

    def persuasion(self, state: StateT, spy: str, how: Pressure) -> tuple[str, Command] | None:
        """The roll that settles it, with its name. The command takes `person`, `topic` and `description`."""
        return None

    def mend_spy(self, sheet: Json) -> Json:
        """A drafted spy who fits the schema, made to fit the rules too."""
        return sheet


def playbook_of(turn: Turn[Any]) -> Playbook[Any]:
    playbook: Playbook[Any] = getattr(turn.game, "playbook")  # noqa: B009
    return playbook
