"""What is likely to happen next, in any game: found by playing on, many times, on copies."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec import convert, to_builtins

from earpiece.banter.cues import Beat, arc_of, beats_in, worth_a_line
from earpiece.rules.actions import Action, Input, fill
from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play, copy_of
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import AnyState, Command, Player

FUTURES = 300
_TRIALS = 30
_DEPTH = 4  # commands
_MOST_SECONDS = 0.2  # of this thread's time, which a large table would pass
_HABITS = {"turn": 2, "answer": 24, "scene": 1}  # how often people pick from each group of actions


@dataclass(slots=True)
class Odds:
    next: float = 0  # that the next command brings the beat
    soon: float = 0  # that one of the next few does

    @property
    def urgency(self) -> float:
        return self.next + self.soon / 8

    def add(self, other: "Odds") -> None:
        self.next += other.next
        self.soon += other.soon


Cues = dict[Beat, Odds]
Worded = Callable[[Beat], Beat]  # gives a beat the words that its action was described with


async def forecast(game: AnyGame, state: AnyState, random: Random, worded: Worded) -> Cues:
    """`random` is never the table's own, so this knows no more than a player does."""
    offered = _offered(game, state)
    stored, started = to_builtins(state), time.thread_time()
    counts: dict[Beat, Odds] = defaultdict(Odds)
    futures = 0
    while offered and futures < FUTURES and time.thread_time() - started < _MOST_SECONDS:
        futures += 1
        seen: set[Beat] = set()
        for step, beats in enumerate(_future(game, convert(stored, game.state), offered, random, worded)):
            for beat in set(beats) - seen:
                counts[beat].add(Odds(step == 0, 1))
            seen.update(beats)
            await asyncio.sleep(0)  # a command never waits for more than one step
    return {beat: Odds(count.next / futures, count.soon / futures) for beat, count in counts.items()}


async def outcomes(game: AnyGame, state: AnyState, command: Command, player: Player) -> Cues:
    """The beats that would be built on a command's description or Simon. Empty if it could not be played."""
    odds: dict[Beat, Odds] = defaultdict(Odds)
    random, words = Random(), command.get("description", "").strip()
    for _ in range(_TRIALS):
        play = Play(game, copy_of(state), lambda: random, "later")
        try:
            play.command(command, player)
        except Refusal:
            return {}
        own = [beat._replace(words=words) for beat in beats_in(game, play.events) if beat.open_to_words]
        for beat in worth_a_line(own)[:1]:
            if words or beat.simon:
                odds[_foreseen(beat, play.state)].add(Odds(1 / _TRIALS, 1 / _TRIALS))
        await asyncio.sleep(0)
    return odds


def _future(
    game: AnyGame, state: AnyState, offered: list[Action], random: Random, worded: Worded
) -> Iterator[list[Beat]]:
    under_way = state.pending.action if state.pending else None
    for _ in range(_DEPTH):
        weights = [_HABITS[action.group] * (8 if action.odds else 1) for action in offered]
        action = random.choices(offered, weights)[0]
        values = {blank.name: _guess(blank, random) for blank in action.inputs if blank.required}
        play = Play(game, state, lambda: random, "later")
        try:
            play.command(fill(action.command, values))
        except Refusal:
            return
        beats = (_foreseen(beat, state, under_way) for beat in beats_in(game, play.events))
        yield worth_a_line([*map(worded, beats)])
        if not (offered := _offered(game, state)):
            return


def _foreseen(beat: Beat, state: AnyState, under_way: str | None = None) -> Beat:
    """The same in every future that brings it."""
    return beat._replace(event="", action=beat.action * (beat.action == under_way), arc=arc_of(state, beat.enemy))


def _offered(game: AnyGame, state: AnyState) -> list[Action]:
    return [action for action in game.actions(state, None) if action.group in _HABITS]


def _guess(blank: Input, random: Random) -> Any:
    if not blank.options:
        return blank.min if blank.default is None else blank.default
    option = random.choice(blank.options)
    return [option] if blank.kind in ("choices", "spies", "enemies") else option
