"""Working later play out again after a correction. It answers for nobody: a new question makes it wait."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import structs

from earpiece.rules.events import Event
from earpiece.rules.mission.directed import own_answer
from earpiece.rules.play import Play, copy_of
from earpiece.rules.refusals import AgainstTheRules, Refusal, Unpaid
from earpiece.rules.state import AnyState, Command, Later, Step

_ROLLED = ("dice", "card", "question")  # `rolled` has the faces, and `under` the question
_MOST_QUOTED = 3
_UNPAID = "A cost can no longer be met, and stands unpaid."


class Replay:
    def __init__(self, play: Play[Any]) -> None:
        self.play = play
        self.dropped: list[Step] = []
        self.unpaid: list[Step] = []

    def resume(self) -> None:
        """Play `state.later`, as far as the next question that it holds no answer to."""
        play, later = self.play, self.play.state.later
        play.state.later = None
        for place, step in enumerate(later.steps):
            if self._waits(later.steps[place:]):
                play.state.later = structs.replace(later, steps=later.steps[place:])
                return
            self.again(step, covers=later.unpaid == "stand")
        if not self._waits([]):
            play.aside("time", lambda turn: play.game.keep_time(turn, later.moment, None))
        elif later.moment not in ("", play.game.moment(play.state)):
            play.state.later = Later([], later.moment)
        if play.state.house_rules.directed:  # there is no GM to make the moves that have fallen due
            play.carry_on()

    def _waits(self, steps: Sequence[Step]) -> bool:
        """Whether a question is open that none of these answers. Earpiece answers its own, while it directs."""
        play = self.play
        while (asked := play.state.pending) and all(step.under != asked.key for step in steps):
            if not (own := own_answer(play.game.playbook, play.state)):
                return True
            play.step(own)
        return False

    def after_answer(self) -> None:
        """Go on, and say what that has cost."""
        told = self.play.state.later.told
        self.resume()
        if lost := self.lost(told):
            self.play.aside("lost", lambda turn: turn.tell(Event("lost", losses(lost))))

    def lost(self, told: Mapping[str, str]) -> list[str]:
        """The actions that went, as they were told. An answer that is no longer asked for is no loss."""
        actions = (step for step in self.dropped if step.id == step.action or step in self.unpaid)
        return [text for step in actions if (text := told.get(step.id))]

    def again(self, step: Step, *, covers: bool = False) -> None:
        play, asked = self.play, self.play.state.pending
        if play.game.is_answer(step.command) and not (asked and asked.key == step.under):
            self.dropped.append(step)
            return
        before, short, forgiven = copy_of(play.state), False, "forgiven" in step.kept
        while True:
            try:
                play.step(_among_those_left(play.state, as_played(step)), step.by, step)
            except Unpaid as unpaid:
                self.unpaid += [] if short or forgiven else [step]
                short = True
                if covers or forgiven:
                    unpaid.cover(before)
                    play.state = copy_of(before)
                    continue
            except Refusal:
                pass
            else:
                play.steps[-1].command = as_played(step)  # whoever is left out now may stand again
                if short:
                    play.steps[-1].kept["forgiven"] = [True]
                    play.aside(step.id, lambda turn: turn.tell(Event("unpaid", _UNPAID)))
                return
            play.state = before
            self.drop(step)
            return

    def drop(self, step: Step) -> None:
        self.dropped.append(step)
        self.play.aside(step.id, partial(self.play.game.forfeit, step=step))


def losses(texts: list[str]) -> str:
    count = "1 action goes" if len(texts) == 1 else f"{len(texts)} actions go"
    return f"{count}: " + " ".join(f"“{text}”" for text in texts[:_MOST_QUOTED])


def as_played(step: Step) -> Command:
    return {name: value for name, value in step.command.items() if name not in _ROLLED}


def _among_those_left(state: AnyState, command: Command) -> Command:
    """A command about several people goes on without those who have fallen."""
    for side, standing in (("spies", state.active_spies), ("enemies", state.active_enemies)):
        if (named := command.get(side)) and isinstance(named[0], str):  # and not the sheets of newcomers
            command[side] = [key for key in named if key in standing()]
            if not command[side]:
                raise AgainstTheRules("None of them is there any more.")
    return command
