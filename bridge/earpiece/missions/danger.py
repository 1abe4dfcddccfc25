"""How a scene would go for the team as it stands. It is worked out in a process of its own, so play never waits."""

import asyncio
import sys
import time
from random import Random

from msgspec import convert, json, to_builtins

from earpiece.missions.findings import findings
from earpiece.rules.game import AnyGame
from earpiece.rules.games import GAMES
from earpiece.rules.mission.progress import scene_of, under_way
from earpiece.rules.play import copy_of
from earpiece.rules.play_out import play_out
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import AnyState, Json

RUNS = 400
KEPT = 8
SECONDS = 3  # a huge scene gets fewer runs, and so a wider interval


class Danger:
    """Works out one scene at a time, and remembers the last few."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()
        self._known: dict[bytes, Json] = {}

    async def of(self, game: AnyGame, state: AnyState, scene: int) -> Json:
        progress = under_way(state)
        scene_of(progress, scene)
        if not state.active_spies():
            raise AgainstTheRules("No spy is standing to face it.")
        # The table's seed is no part of it, so the figure says nothing of the dice to come.
        asked = json.encode([game.name, {**to_builtins(state), "pending": None, "enemies": {}}, scene])
        async with self._turn:
            if asked not in self._known:
                self._known = {**dict(list(self._known.items())[-KEPT:]), asked: await _ask_a_worker(asked)}
            return self._known[asked]


async def _ask_a_worker(asked: bytes) -> Json:
    pipe = asyncio.subprocess.PIPE
    worker = await asyncio.create_subprocess_exec(sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe)
    try:
        said, _ = await worker.communicate(asked)
    except asyncio.CancelledError:
        worker.kill()
        await worker.wait()
        raise
    if worker.returncode:
        raise AgainstTheRules("The bots could not play this scene. The bridge's log says why.")
    found: Json = json.decode(said)
    return found


def work_out(asked: bytes) -> Json:
    name, stored, scene = json.decode(asked)
    game, random, deadline = GAMES[name], Random(0), time.monotonic() + SECONDS
    state = convert(stored, game.state)
    outcomes = [play_out(game, copy_of(state), scene, random, game.playbook.bot.habits)]
    while len(outcomes) < RUNS and time.monotonic() < deadline:
        outcomes.append(play_out(game, copy_of(state), scene, random, game.playbook.bot.habits))
    found = findings(scene_of(under_way(state), scene)["title"], outcomes)
    return {**found.as_json(), "level": _level(found.won.value, found.deaths.value / len(state.active_spies()))}


def _level(won: float, share_lost: float) -> str:
    risk = max(1 - won, share_lost)
    return "safe" if risk < 0.02 else "risky" if risk < 0.1 else "dangerous" if risk < 0.35 else "deadly"


if __name__ == "__main__":
    sys.stdout.buffer.write(json.encode(work_out(sys.stdin.buffer.read())))
