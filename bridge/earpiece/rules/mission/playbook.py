"""What a mission needs from its game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, Generic

from earpiece.rules.actions import Action
from earpiece.rules.mission.progress import in_hiding
from earpiece.rules.state import Json, StateT
from earpiece.rules.turn import Turn

if TYPE_CHECKING:
    from earpiece.rules.play import Play

MOST_ROUNDS = 40  # a fight that lasts longer is counted as lost
EVERY_BOT = (
    "Hidden enemies come as a second wave.",
    f"A scene is won with a spy standing and its fight over within {MOST_ROUNDS} rounds; its milestone is then given.",
    "Wounds carry over, and the fallen are not replaced.",
)


class Bot(ABC, Generic[StateT]):
    """Plays both sides of a scene, through the same commands as people."""

    habits: ClassVar[Mapping[str, float]]  # the chances of what people decide and dice do not
    manner: ClassVar[Sequence[str]]  # how it plays, in sentences with a slot for each habit

    def __init__(self, play: Play[StateT], random: Random, habits: Mapping[str, float]) -> None:
        self.play = play
        self.state = play.state
        self.random = random
        self._habits = habits

    @abstractmethod
    def play_scene(self, scene: Json) -> dict[str, float]:
        """Play the scene just entered. Gives the game's own figures, by the heading of each."""

    @abstractmethod
    def play_round(self) -> None:
        """One turn for everyone who is fighting."""

    def fight(self) -> int:
        """Hidden enemies are a second wave. Gives the number of rounds."""
        for rounds in range(MOST_ROUNDS):
            if self.state.active_spies() and not self.state.active_enemies() and in_hiding(self.state):
                self.do("reinforce")
            if not (self.state.active_spies() and self.state.active_enemies()):
                return rounds
            self.play_round()
        return MOST_ROUNDS

    def do(self, verb: str, **fields: object) -> None:
        self.play.command({"type": verb, **fields})

    def happens(self, habit: str) -> bool:
        return self.random.random() < self._habits[habit]


class Playbook(ABC, Generic[StateT]):
    reward: str  # what a milestone gives, for its button
    figures: Sequence[str]  # the headings of each spy's figures in a debrief
    bot: type[Bot[StateT]]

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
    def tally(self, event: Json) -> Iterable[tuple[str, int]]:
        """What an event adds to the `figures` of its spy."""

    def challenges(self, state: StateT, scene: Json) -> list[Action]:
        """The rolls that a scene suggests, ready for the GM to call."""
        return []

    def mend_spy(self, sheet: Json) -> Json:
        """A drafted spy who fits the schema, made to fit the rules too."""
        return sheet
