"""A campaign of 50 missions, each a starter that bots have played to its end, with a line for every cue."""

import tempfile
import uuid
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.timing import Stopwatch, percentile, print_table
from earpiece.missions import files
from earpiece.rules.games import GAMES
from earpiece.rules.mission.steps import milestone_waits
from earpiece.rules.play import Play
from earpiece.rules.state import Command, Player
from earpiece.tables import archive
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from earpiece.tables.table import Table
from tests.harness import Bridge

MISSIONS = 50
_TRIES = 9
_READS = {
    "Campaign": "/campaign",
    "All debriefs": "/debriefs",
    "One debrief": "/debrief?number=1",
    "Previously": "/campaign/previously",
}


class _Logged(Play[Any]):
    """A bot plays on a state of its own. This puts each of its commands, with the same dice, in a table's log."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.game, table.game.state(), Random)
        self._table = table

    def command(self, command: Command, player: Player = None) -> None:
        table = self._table
        entry = table.run(uuid.uuid4().hex, command)
        dice = Random(f"{table.label.seed}:{entry.seq}")
        Play(self.game, self.state, lambda: dice, str(entry.seq)).command(command)
        for event in entry.events:
            if event.cue:
                line = {"id": uuid.uuid4().hex[:12], "seq": entry.seq, "action": event.action, "event": event.id}
                said = {"cue": event.cue, "speaker": "Guard", "text": event.text, "source": "stock"}
                table.store.add_line(table.label.key, line | said)


def prepare(folder: Path, game: str, missions: int = MISSIONS) -> tuple[str, int]:
    """Stores the table. Gives its id, and the length of its log."""
    table, random = Lobby(Store(None)).create(game, "The Tuesday Irregulars", seed=1), Random(1)
    bots = GAMES[game].playbook.bot
    bot = bots(_Logged(table), random, bots.habits)
    scripts = cycle(file.mission for file in files.starters().values() if file.mission["game"] == game)
    for _ in range(missions):
        script = next(scripts)
        bot.do("open_mission", mission=script)
        for scene in script["scenes"]:
            if table.state.active_spies():
                bot.do("enter_scene")
                bot.play_scene(scene)
            if table.state.mission and table.state.active_spies() and milestone_waits(table.state.mission):
                bot.do("award_milestone")
        bot.do("close_mission", success=bool(table.state.active_spies()))
        for key, spy in table.state.spies.items():
            if spy.defeated:
                bot.do("remove", target=key)
    with open_store(folder) as store:
        return archive.restore(store, archive.archive_of(table.store, table.label)).id, table.log.seq


def main() -> None:
    rows = []
    for game in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            table, commands = prepare(Path(scratch) / "data", game)
            with Bridge(Path(scratch) / "data") as bridge:
                ask, path = Stopwatch(bridge.port), f"/api/tables/{table}"
                ask("GET", path)
                assert len(ask("GET", f"{path}/campaign")["missions"]) == MISSIONS
                row = [game, commands, f"{ask.last:.0f}"]
                for read in _READS.values():
                    times = [ask("GET", path + read) and ask.last for _ in range(_TRIES)]
                    row.append(f"{percentile(times, 0.5):.0f}")
                ask("POST", f"{path}/commands", {"id": "undo", "type": "undo"})
                ask("GET", f"{path}/campaign")
                rows.append([*row, f"{ask.last:.0f}"])
    print(f"Milliseconds over HTTP. The first reading follows a start; the next four are medians of {_TRIES}.\n")
    print_table(["Game", "Commands", "First reading", *_READS, "After an undo"], rows)
