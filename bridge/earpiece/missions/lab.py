"""The balance lab: bots play a mission many times on the real engine."""

import multiprocessing
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from typing import Any

from earpiece.missions.findings import Findings, findings
from earpiece.rules.games import GAMES
from earpiece.rules.play import Play
from earpiece.rules.play_out import Outcome, play_out
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json

BATCH = 25

Run = list[Outcome]  # of each scene that the spies lived to enter


def simulate(mission: Json, runs: int, seed: int, habits: Mapping[str, float], workers: int) -> Iterator[list[Run]]:
    """The runs, a batch at a time. Each has dice of its own, so the number of workers changes nothing."""
    if not mission.get("spies"):
        raise AgainstTheRules("The lab plays with the mission's ready-made spies, and this one has none.")
    batches = [range(first, min(first + BATCH, runs)) for first in range(0, runs, BATCH)]
    play_batch = partial(_play_batch, mission, seed, habits)
    if workers == 1 or len(batches) == 1:
        yield from map(play_batch, batches)
        return
    with ProcessPoolExecutor(min(workers, len(batches)), multiprocessing.get_context("spawn")) as pool:
        yield from pool.map(play_batch, batches)


def by_scene(mission: Json, runs: Sequence[Run]) -> list[Findings]:
    """A scene's figures are of the runs that reached it."""
    reached = ([run[n] for run in runs if len(run) > n] for n in range(len(mission["scenes"])))
    return [findings(scene["title"], those) for scene, those in zip(mission["scenes"], reached, strict=True) if those]


def overall(mission: Json, runs: Sequence[Run]) -> Findings:
    """A mission is won by winning its last scene."""
    last = len(mission["scenes"])
    outcomes = [Outcome(len(run) == last and run[-1].won, sum(scene.deaths for scene in run), {}) for run in runs]
    return findings(mission["title"], outcomes)


def _play_batch(mission: Json, seed: int, habits: Mapping[str, float], numbers: range) -> list[Run]:
    return [_play_mission(mission, Random(f"{seed}:{number}"), habits) for number in numbers]


def _play_mission(mission: Json, random: Random, habits: Mapping[str, float]) -> Run:
    game = GAMES[mission["game"]]
    play: Play[Any] = Play(game, game.state(), lambda: random)
    play.command({"type": "open_mission", "mission": mission})
    run: Run = []
    while len(run) < len(mission["scenes"]) and play.state.active_spies():
        run.append(play_out(game, play.state, len(run) + 1, random, habits))
    return run
