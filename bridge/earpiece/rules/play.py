"""Playing commands on a state."""

from collections.abc import Callable
from random import Random
from typing import Generic

from msgspec import Struct, convert, to_builtins

from earpiece.rules.dice import Dice, Faces
from earpiece.rules.game import Game
from earpiece.rules.state import Command, Json, Player, StateT
from earpiece.rules.turn import Turn


class Step(Struct, omit_defaults=True):
    """One command as it was played: enough to play it again with the same dice."""

    id: str
    action: str
    command: Command
    by: Player = None
    rolled: Faces = {}


class Play(Generic[StateT]):
    """A run of steps that changes `state` in place. After a refusal the state is spoilt, so play on a copy."""

    def __init__(self, game: Game[StateT], state: StateT, random: Callable[[], Random], name: str = "0") -> None:
        self.game = game
        self.state = state
        self.steps: list[Step] = []
        self.events: list[Json] = []
        self._random = random
        self._name = name

    def command(self, command: Command, player: Player = None) -> None:
        self.step(command, player)
        self.follow_up()

    def follow_up(self) -> None:
        while command := self.game.follow_up(self.state):
            self.step(command)

    def step(self, command: Command, player: Player = None, kept: Faces | None = None, step_id: str = "") -> None:
        step_id = step_id or (f"{self._name}.{len(self.steps)}" if self.steps else self._name)
        reported = {**command.get("dice", {}), "card": [command["card"]]} if "card" in command else command.get("dice")
        asked = self.state.pending
        action = asked.action if asked and self.game.is_answer(command) else step_id
        dice = Dice(self._random, reported, kept)
        turn = Turn(self.game, self.state, dice, player, action)
        turn.play(command)
        if reported and (unused := dice.unused()):
            turn.tell("dice_unused", f"Real dice that this did not call for: {', '.join(unused).replace('_', ' ')}.")
        if self.state.pending and not self.state.pending.action:
            self.state.pending.action = turn.action
        self.steps.append(Step(step_id, turn.action, command, player, dice.rolled))
        self.events += turn.events


def copy_of(state: StateT) -> StateT:
    return convert(to_builtins(state), type(state))
