"""Playing commands on a state."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic

from msgspec import convert, to_builtins

from earpiece.rules.actions import Input
from earpiece.rules.dice import Dice, Faces
from earpiece.rules.events import Event, identify
from earpiece.rules.game import Game
from earpiece.rules.mission import directed
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Command, Player, StateT, Step
from earpiece.rules.turn import Turn


class Play(Generic[StateT]):
    """A run of steps that changes `state` in place. After a refusal the state is spoilt, so play on a copy."""

    def __init__(self, game: Game[StateT], state: StateT, random: Callable[[], Random], name: str = "0") -> None:
        self.game = game
        self.state = state
        self.steps: list[Step] = []
        self.events: list[Event] = []
        self.name = name
        self.sheets: Mapping[str, Input] = {}  # how the GM panel names each field, where cards will be read
        self._random = random

    def command(self, command: Command, player: Player = None) -> None:
        if self.state.pending and self.game.must_wait(self.state, command):
            raise AgainstTheRules(f"A changed result needs its answer first. {self.state.pending.prompt}")
        self.step(command, player)
        self.carry_on()

    def carry_on(self) -> None:
        """Play whatever nobody has to be asked about."""
        while follow_up := self._follow_up():
            self.step(follow_up)

    def _follow_up(self) -> Command | None:
        if self.state.later:
            return directed.own_answer(self.game.playbook, self.state)
        return self.game.follow_up(self.state) or directed.next_step(self.game.playbook, self.state)

    def step(self, command: Command, player: Player = None, again: Step | None = None) -> None:
        """`again` is the step as it was first played, whose id, dice and decisions this one keeps."""
        step_id = again.id if again else f"{self.name}.{len(self.steps)}" if self.steps else self.name
        asked = self.state.pending
        action = asked.action if asked and self.game.is_answer(command) else step_id
        dice = Dice(self._random, _reported(command), again.rolled if again else None)
        turn = Turn(self.game, self.state, dice, player, action, again.kept if again else None, self.sheets)
        if again:
            self.game.keep_time(turn, again.moment, command)
        under, moment = asked.key if asked else "", self.game.moment(self.state)
        turn.play(command)
        if unused := dice.unused():
            spare = (f"{' and '.join(map(str, faces))} ({name.replace('_', ' ')})" for name, faces in unused.items())
            turn.tell(Event("dice_unused", f"Real dice that this did not call for: {', '.join(spare)}."))
        if self.state.pending and not self.state.pending.action:
            self.state.pending.action = action
        self.steps.append(Step(step_id, action, command, player, dice.rolled, under, moment, turn.kept))
        identify(turn.events, step_id)
        self.events += turn.events

    def aside(self, name: str, act: Callable[[Turn[Any]], object]) -> None:
        """Something that is no command of anyone's, and so no step."""
        turn = Turn(self.game, self.state, Dice(self._random), None, self.name, {})
        act(turn)
        identify(turn.events, f"{self.name}-{name}")
        self.events += turn.events


def copy_of(state: StateT) -> StateT:
    return convert(to_builtins(state), type(state))


def _reported(command: Command) -> Faces:
    return {**command.get("dice", {}), **({"card": [command["card"]]} if "card" in command else {})}
