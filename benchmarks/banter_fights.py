"""A session of play made from a seed, so that every way of speaking is timed on the same clicks and dice."""

import tomllib
from pathlib import Path
from random import Random

from earpiece.rules.state import Command, Json
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.sitting import do, new_spy, seen

_SPIES = [
    ("Sir Hopsalot", "a frog in a tuxedo", "a sharpened umbrella"),
    ("Linda", "a sheep in night-vision goggles", "knitting needles"),
    ("Keith", "a nervous hamster", "a stapler"),
    ("Xanthe", "an octopus in a trench coat", "eight small pistols"),
    ("Bun Bun", "a rabbit with an eye patch", "an exploding carrot"),
    ("Dolores", "an elderly tortoise", "a frying pan"),
]
_MINIONS = ["Guard", "Drone", "Intern", "Trooper", "Attack Dog", "Scientist"]
_LEADERS = ["Admiral Voss", "Doctor Crumb", "Sergeant Brack", "The Auditor", "Captain Gleam", "Baroness Tusk"]
_SIMONS = ["Paul Simon", "Simon Cowell", "Simon Pegg", "Nina Simone", "Simon Le Bon", "Simon Bolivar", "Carly Simon"]
_DESCRIPTIONS = tomllib.loads(Path(__file__).with_name("descriptions.toml").read_text(encoding="utf-8"))
_DESCRIBED = 0.75  # of attacks and tasks, which makes over a third of the lines


def session(game: str, seed: int, actions: int) -> list[list[Command]]:
    """Three spies, in fights against a leader and two or three minions. Each item is what one action sends."""
    table, random = Lobby(Store(None)).create(game, seed=seed), Random(seed)
    script: list[list[Command]] = []
    while len(script) <= actions:
        script.append(_next(seen(table, None), random))
        for command in script[-1]:
            do(table, **command)
    return script


def _next(view: Json, random: Random) -> list[Command]:
    spies, enemies = (
        [key for key, sheet in view[side].items() if not sheet["defeated"]] for side in ("spies", "enemies")
    )
    if not spies:
        return _team(view["game"], random)
    if not enemies:
        return _opposition(view, random)
    play = _mega_spies if view["game"] == "mega-spies" else _spy_or_die
    return [play(view, spies, enemies, random)]


def _team(game: str, random: Random) -> list[Command]:
    commands = []
    for name, look, weapon in random.sample(_SPIES, 3):
        sheet = {**new_spy(game), "name": name, "appearance": look}
        armed = {"gear": [{**sheet["gear"][0], "name": weapon}]} if "gear" in sheet else {"weapon": weapon}
        commands.append({"type": "add_spy", **sheet, **armed})
    return commands + ([{"type": "start_mission", "difficulty": "medium"}] if game == "spy-or-die" else [])


def _opposition(view: Json, random: Random) -> list[Command]:
    minion = random.choice(_MINIONS)
    cast = [(f"{minion} {number + 1}", random.randint(1, 2)) for number in range(random.randint(2, 3))]
    cast.append((random.choice(_LEADERS), random.randint(3, 4)))
    leaving = [{"type": "remove", "target": key} for key in view["enemies"]]
    return leaving + [{"type": "add_enemy", "name": name, "hp": hp} for name, hp in cast]


def _described(kind: str, random: Random) -> Json:
    described, place = random.random() < _DESCRIBED, random.random()
    return {"description": _DESCRIPTIONS[kind][int(place * len(_DESCRIPTIONS[kind]))]} if described else {}


def _mega_spies(view: Json, spies: list[str], enemies: list[str], random: Random) -> Command:
    if view["pending"] and view["pending"]["kind"] == "fumble":
        return {"type": "save_fumble" if random.random() < 0.9 else "accept_miss"}
    if view["pending"]:
        unspent = sorted(set(_SIMONS) - {simon["name"] for simon in view["simons"]})
        typed = {"simon": random.choice(unspent)} if unspent and random.random() < 0.5 else {}
        return {"type": "dodge", **typed} if random.random() < 0.5 else {"type": "take_hit"}
    if not view["phase"]:
        return {"type": "start_combat"}
    side = spies if view["phase"] == "spies" else enemies
    actor = random.choice([key for key in side if not view[view["phase"]][key]["acted"]])
    if view["phase"] == "enemies":
        return {"type": "enemy_attack", "enemy": actor, "spy": random.choice(spies)}
    if view["spies"][actor]["gfy"] and random.random() < 0.1:
        return {"type": "gfy", "spy": actor, "enemy": random.choice(enemies)}
    return {"type": "attack", "spy": actor, "enemy": random.choice(enemies), **_described("stunts", random)}


def _spy_or_die(view: Json, spies: list[str], enemies: list[str], random: Random) -> Command:
    if view["pending"]:
        climbs = any(action.command == {"type": "climb"} for action in view["actions"])
        return {"type": "climb" if climbs and random.random() < 0.3 else "commit"}
    spy = random.choice(spies)
    check = {"type": "check", "spy": spy, "talent": "finesse"}
    able = [key for key in enemies if not view["enemies"][key]["conditions"]]
    kind = random.choices(["attack", "defend", "task"], [3, 2 * bool(able), 1])[0]
    if kind == "task":
        return {**check, "kind": kind, "skill": "stealth", **_described("tasks", random)}
    if kind == "defend":
        return {**check, "kind": kind, "skill": "agility", "enemies": [random.choice(able)]}
    aim = {"enemies": [random.choice(enemies)], "gear": view["spies"][spy]["gear"][0]["name"]}
    return {**check, "kind": kind, "skill": "marksmanship", **aim, **_described("blows", random)}
