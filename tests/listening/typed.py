"""Sets of typed phrases that were written with no sight of the matcher: staging their situations, and marking them.

A line with a `situation` sets the table. Each line after it has what is said, and the fields that the command must
have, or null for table talk. A list of skills means any of them.
"""

import json
from pathlib import Path
from typing import NamedTuple

from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.understanding import understand
from tests.sitting import do, new_spy

TYPED = Path(__file__).parents[2] / "benchmarks" / "listening_phrases"
MARKS = ("acted", "proposed", "offered", "missed", "wrong", "ignored", "buttons on talk", "acted on talk")
_LOW = {"talent": [1], "skill": [2], "mission": [4], "scenario": [4]}
_NEVER_ACT = ("new_session", "start_mission")
_SCENES = [{"title": title, "read_aloud": "Rain."} for title in ("One", "Two", "Three")]


class Marked(NamedTuple):
    mark: str
    words: str
    wanted: dict | None
    got: list


def marks(lobby, path):
    for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
        if "situation" in row:
            table, player = staged(lobby, row), None if row["speaker"] == "gm" else row["speaker"]
            view = table.view(player)
            aim = Aim(next((action.actor for action in view.actions if action.group == "turn"), None))
        else:
            verdict, readings, _ = understand(row["say"], view, aim)
            commands = [reading.command for reading in readings]
            yield Marked(_mark(row["want"], verdict, commands), row["say"], row["want"], commands)


def _mark(wanted, verdict, commands):
    if wanted is None:
        return {"sure": "acted on talk", "choose": "buttons on talk", "guess": "buttons on talk"}.get(
            verdict, "ignored"
        )
    right = [all(_same(command.get(name), value) for name, value in wanted.items()) for command in commands]
    if verdict == "sure":
        return "acted" if right[0] else "wrong"
    # By design a described task, or a new session or mission, waits for a yes.
    if right[:1] == [True] and (wanted.get("kind") == "task" or wanted["type"] in _NEVER_ACT):
        return "proposed"
    return "offered" if any(right) else "missed"


def _same(got, wanted):
    if isinstance(wanted, list):
        return sorted(got) == sorted(wanted) if isinstance(got, list) else got in wanted
    return got == wanted


def staged(lobby, situation):
    game, state, speaker = situation["game"], situation["state"], situation["speaker"]
    table = lobby.create(game, seed=1)
    spies, enemies = ([one["id"] for one in situation[side]] for side in ("spies", "enemies"))
    for spy in situation["spies"]:
        sheet = new_spy(game) | {name: value for name, value in spy.items() if name != "id"}
        if "gear" in spy:
            sheet["gear"] = [{**item, "die": 6} for item in spy["gear"]]
        do(table, "add_spy", **sheet, spy=spy["id"], owner=spy["id"])
    if speaker == "gm" and state == "no_fight":
        mission = {"title": "Errand", "game": game, "briefing": "Go.", "scenes": _SCENES}
        do(table, "open_mission", mission=mission | ({"difficulty": "medium"} if game == "spy-or-die" else {}))
        do(table, "enter_scene")
    elif game == "spy-or-die":
        do(table, "start_mission", difficulty="medium")
    for enemy in situation["enemies"]:
        do(table, "add_enemy", enemy=enemy["id"], name=enemy["name"], hp=3)
    steps = _mega_spies if game == "mega-spies" else _spy_or_die
    for kind, fields in steps(state, speaker, spies, enemies):
        do(table, kind, **fields)
    return table


def _mega_spies(state, speaker, spies, enemies):
    if state == "no_fight":
        return
    passes = [("pass", {"spy": spy}) for spy in spies]
    yield "start_combat", {}
    if state == "fumble":
        yield "attack", {"spy": speaker, "enemy": enemies[0], "dice": {"attack": [2]}}
        return
    yield from passes
    if state == "dodge":
        yield "enemy_attack", {"enemy": enemies[0], "spy": speaker, "card": "5H"}
    elif state == "spies_turn":  # the second round, so that there is something to shuffle
        yield "enemy_attack", {"enemy": enemies[0], "spy": spies[0], "card": "KH"}
        yield from (("pass", {"enemy": enemy}) for enemy in enemies[1:])


def _spy_or_die(state, speaker, spies, enemies):
    if state == "fight":  # so that there is an ally to cover, or a crowd to fade from
        allies = [spy for spy in spies if spy != speaker]
        yield from (("engage", {"spy": spy, "enemies": enemies[:1] if allies else enemies}) for spy in allies or spies)
    elif state == "called_defend":
        yield "call_check", {"spy": speaker, "kind": "defend", "talent": "finesse", "enemies": enemies[:1]}
    elif state == "open_check":
        yield "check", {"spy": speaker, "kind": "task", "talent": "finesse", "skill": "stealth", "dice": _LOW}
    elif speaker == "gm":  # so that there is Heat to lose, and someone to be spotted
        yield "add_spy", new_spy("spy-or-die") | {"spy": "extra", "name": "Quillon"}
        yield "override", {"target": "extra", "set": {"heat": 5}}
        yield from (("override", {"target": spy, "set": {"heat": 2}}) for spy in spies)
