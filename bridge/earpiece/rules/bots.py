"""Players and a GM who are not there, for the balance lab."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar, Generic

from earpiece.rules.mission.progress import in_hiding
from earpiece.rules.play import Play
from earpiece.rules.state import Json, StateT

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
