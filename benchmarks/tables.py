"""The tables that benchmarks play at, and a steady stream of real play for them."""

import re
import uuid
from itertools import cycle
from pathlib import Path

from msgspec import Raw, json, structs

from earpiece.rules.state import Command, Json
from earpiece.tables import archive
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.sitting import new_spy, seen

SMALL, LARGE = (3, 4), (8, 60)
EVENING, LONG = 1000, 100_000

# A command's id, and the numbers by which entries, steps and events are known.
_NUMBERED = re.compile(rb'(?:(?<="seq":)|(?<="base":)|(?<="id":")|(?<="action":")|(?<="under":"))(\w{32}|\d+)')


def cast(game: str, spies: int, enemies: int) -> list[Command]:
    """Commands that seat characters sturdy enough to fight for as long as a benchmark lasts."""
    commands: list[Command] = []
    for n in range(spies):
        commands.append({"type": "add_spy", **new_spy(game), "spy": f"s{n}", "name": f"Spy {n}", "owner": f"p{n}"})
    commands += [{"type": "add_enemy", "enemy": f"e{n}", "name": f"Guard {n}", "hp": 999} for n in range(enemies)]
    opening = {"mega-spies": {"type": "start_combat"}, "spy-or-die": {"type": "start_mission", "difficulty": "medium"}}
    return [*commands, opening[game]]


class Fight:
    """Picks the next command of an endless fight from the GM's view."""

    def __init__(self, view: Json) -> None:
        self._spies, self._enemies = cycle(view["spies"]), cycle(view["enemies"])
        self._kinds = cycle([("attack", "marksmanship"), ("defend", "agility"), ("task", "stealth")])

    def next(self, view: Json) -> Command:
        if view["pending"]:
            return {"type": "take_default"}
        for side in ("spies", "enemies"):
            for key, character in view[side].items():
                if character.get("conditions"):
                    return {"type": "clear_conditions", "target": key}
                if character["hp"] < 8:
                    return {"type": "override", "target": key, "set": {"hp": 999}}
        if view["game"] == "spy-or-die":
            kind, skill = next(self._kinds)
            check = {"type": "check", "spy": next(self._spies), "kind": kind, "talent": "finesse", "skill": skill}
            return check if kind == "task" else {**check, "enemies": [next(self._enemies)]}
        actor = next(key for key, character in view[view["phase"]].items() if not character["acted"])
        if view["phase"] == "spies":
            return {"type": "attack", "spy": actor, "enemy": next(self._enemies)}
        return {"type": "enemy_attack", "enemy": actor, "spy": next(self._spies)}


def prepare(folder: Path, game: str, size: tuple[int, int], commands: int = 0) -> str:
    """Store a table whose log holds that many commands. Returns its id.

    A long log is one evening's play over and over, which is quick to make. Its dice repeat, so it does not `replay`.
    """
    table = Lobby(Store(None)).create(game, seed=commands)
    for command in cast(game, *size):
        table.run(uuid.uuid4().hex, command)
    fight = Fight(seen(table, None))
    while table.log.seq < min(commands, EVENING):
        table.run(uuid.uuid4().hex, fight.next(seen(table, None)))
    saved = archive.archive_of(table.store, table.label)
    if commands > EVENING:
        opening = json.encode(structs.replace(table.log.entry(1), patch=[table.log.state_at(1)]))
        evening = [_NUMBERED.split(bytes(body)) for body in (opening, *saved.entries[1:])]
        saved.entries += [_later(evening[n % EVENING], n - n % EVENING) for n in range(EVENING, commands)]
    with open_store(folder) as store:
        return archive.restore(store, saved).id


def _later(pieces: list[bytes], by: int) -> Raw:
    """An entry that `_NUMBERED` has split, as it would be so many commands later."""
    pieces = list(pieces)
    pieces[1::2] = [b"%d" % (int(n) + by) if len(n) < 32 else uuid.uuid4().hex.encode() for n in pieces[1::2]]
    return Raw(b"".join(pieces))
