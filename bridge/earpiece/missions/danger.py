"""How a scene would go for a team. Bots play it in a process of their own, a slice at a time, so nothing waits long."""

import asyncio
import time
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec import convert, json, to_builtins

from earpiece.llm import Fault
from earpiece.missions.findings import findings, mean
from earpiece.rules.game import AnyGame
from earpiece.rules.games import GAMES
from earpiece.rules.mission.progress import scene_of, under_way
from earpiece.rules.play import Play, copy_of
from earpiece.rules.play_out import Outcome, play_out
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import AnyState, Json
from earpiece.voice.status import Report
from earpiece.voice.workers.worker import Worker

RUNS = 400
SLICE_SECONDS = 0.25
MOST_SLICES = 12  # a huge scene gets fewer runs, and so a wider interval
KEPT = 64
IDLE_SECONDS = 300


class Run(NamedTuple):
    outcome: Outcome
    toll: float  # the share of the team's HP that it cost: all of it, if the scene was lost


class Trial:
    """The runs of one scene so far. Each has dice of its own, and none comes from a table's seed."""

    def __init__(self, title: str, team: int, asked: bytes) -> None:
        self.title, self.team, self.asked = title, team, asked
        self.runs: list[Run] = []
        self.slices = 0

    def has(self, runs: int) -> bool:
        return len(self.runs) >= runs or self.slices >= MOST_SLICES

    def shown(self) -> Json:
        found = findings(self.title, [run.outcome for run in self.runs])
        risk = max(1 - found.won.value, found.deaths.value / self.team)
        level = "safe" if risk < 0.02 else "risky" if risk < 0.1 else "dangerous" if risk < 0.35 else "deadly"
        toll = mean([run.toll for run in self.runs])._asdict()
        return {**found.as_json(), "level": level, "toll": toll, "settled": self.has(RUNS)}


class Danger:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._trials: dict[bytes, Trial] = {}
        self._worker: Worker[tuple[bytes, range], list[Run]] | None = None
        self._dismissal: asyncio.Task[None] | None = None

    async def of(self, game: AnyGame, state: AnyState, scene: int) -> Json:
        return (await self.tried(game, state, scene, RUNS)).shown()

    async def so_far(self, game: AnyGame, state: AnyState, scene: int) -> Json:
        """After one more slice. Until it is `settled`, asking again sharpens it."""
        trial = self._trial(game, state, scene)
        await self._play_a_slice(trial, RUNS)
        return trial.shown()

    async def tried(self, game: AnyGame, state: AnyState, scene: int, runs: int) -> Trial:
        trial = self._trial(game, state, scene)
        while not trial.has(runs):
            await self._play_a_slice(trial, runs)
        return trial

    def _trial(self, game: AnyGame, state: AnyState, scene: int) -> Trial:
        title = scene_of(under_way(state), scene)["title"]
        if not hasattr(game.playbook, "bot"):
            raise AgainstTheRules(f"{game.title} has no bots to try it.")
        if not state.active_spies():
            raise AgainstTheRules("No spy is standing to face it.")
        asked = json.encode([game.name, {**to_builtins(state), "pending": None, "enemies": {}, "images": {}}, scene])
        trial = self._trials.pop(asked, None) or Trial(title, len(state.active_spies()), asked)
        self._trials = {**dict(list(self._trials.items())[-KEPT:]), asked: trial}
        return trial

    async def _play_a_slice(self, trial: Trial, runs: int) -> None:
        async with self._turn:
            if trial.has(runs):
                return
            if self._dismissal:
                self._dismissal.cancel()
            self._dismissal = asyncio.create_task(self._dismiss_when_idle())
            self._worker = self._worker or Worker("the balance lab", _load, lambda _: None, yields=True)
            try:
                trial.runs += await self._worker.ask((trial.asked, range(len(trial.runs), runs)))
            except Fault:
                raise AgainstTheRules("The bots could not play this scene. The bridge's log says why.") from None
            trial.slices += 1

    async def _dismiss_when_idle(self) -> None:
        await asyncio.sleep(IDLE_SECONDS)
        worker, self._worker, self._dismissal = self._worker, None, None
        if worker:
            await worker.close()


def _load(_: Report) -> Callable[[tuple[bytes, range]], list[Run]]:
    return lambda job: play_runs(*job)


def play_runs(asked: bytes, numbers: range) -> list[Run]:
    name, stored, scene = json.decode(asked)
    game, deadline = GAMES[name], time.monotonic() + SLICE_SECONDS
    state = convert(stored, game.state)
    under_way(state).milestones.append(scene)  # its reward may heal the spies, and so hide what it cost them
    opening = Play(game, copy_of(state), lambda: Random(0))
    opening.command({"type": "enter_scene", "scene": scene})  # which may heal the spies
    full, runs = max(_hp(opening.state), 1), []
    for number in numbers:
        played = copy_of(state)
        outcome = play_out(game, played, scene, Random(number), game.playbook.bot.habits)
        runs.append(Run(outcome, max(0, 1 - _hp(played) / full) if outcome.won else 1))
        if time.monotonic() > deadline:
            break
    return runs


def _hp(state: AnyState) -> int:
    return sum(spy.hp for spy in state.active_spies().values())
