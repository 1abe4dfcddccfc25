"""A table to test on, and checks that come out at a chosen margin."""

from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.sitting import do, seen

# Leverage is a d4, Finesse a d12, and the other two are d8.
TALENTS = {"leverage": 1, "finesse": 5, "composure": 3, "subterfuge": 3}
GEAR = [
    {"name": "Dart gun", "kind": "ranged", "die": 6, "proficient": True},
    {"name": "Harpoon", "kind": "ranged", "die": 10, "proficient": False},
    {"name": "Sabre", "kind": "melee", "die": 12, "proficient": False},
    {"name": "Jammer", "kind": "gadget", "die": 8, "proficient": False, "focus": "subterfuge"},
]
SHEET = {"career": "experienced", "talents": TALENTS, "gear": GEAR}
MOB = [f"goon-{number}" for number in range(1, 6)]


def mission(*spies, seed=1):
    """Spies with 4 HP, each owned by a player of the same name; Boss, who has dice of his own; and five goons."""
    table = Lobby(Store(None)).create("spy-or-die", seed=seed)
    for spy in spies:
        do(table, "add_spy", name=spy.title(), owner=spy, **SHEET)
    do(table, "add_enemy", name="Boss", hp=9, talent_die=12, skill_die=10)
    for goon in MOB:
        do(table, "add_enemy", enemy=goon, name=goon.title(), hp=2)
    do(table, "house_rules", set={"players_report_dice": True})
    do(table, "start_mission", difficulty="intense")
    do(table, "set_difficulty", difficulty="hard")
    return table


def roll(table, kind="task", spy="ida", by=None, enemies=None, **fields):
    """Finesse and Agility, two d12, unless the fields say otherwise. Gives the open check."""
    named = {"enemies": enemies} if enemies else {}
    do(table, "check", by, **{"spy": spy, "kind": kind, "talent": "finesse", "skill": "agility", **named, **fields})
    return table.state.pending


def at_margin(table, margin, kind="task", enemies=None, **fields):
    """A check without explosions, whose table is read at `margin`. The Director's dice show 8 and 4."""
    total = 12 - margin if kind == "defend" else 12 + margin
    director = {"mission": [8], "scenario": [4], "threat": [4], "enemy_talent": [8, 8], "enemy_skill": [4]}
    dice = {"talent": [total // 2] * 2, "skill": [total - total // 2], **director}
    check = roll(table, kind, enemies=enemies or (None if kind == "task" else ["boss"]), dice=dice, **fields)
    assert check.margin == margin
    return check


def settle(table, margin, kind="task", enemies=None, spy="ida", **choices):
    at_margin(table, margin, kind, enemies, spy=spy)
    return do(table, "commit", **choices)


def change(table, target, **fields):
    return do(table, "override", target=target, set=fields)


def rule(table, **settings):
    do(table, "house_rules", set=settings)


def sizes(check):
    return {die.name: die.sides for die in check.dice}


def offered(table, verb, by=None):
    return [action for action in seen(table, by)["actions"] if action.command["type"] == verb]


def cues(entry):
    return [event["cue"] for event in entry.events if "cue" in event]
