"""Moments of play in both games, and a notation for what a phrase should do in one.

The spies are a, b, c and d, each with a player of the same name. The enemies are x, y and z.
"""

from typing import NamedTuple

from rapidfuzz import fuzz, utils

from earpiece.voice.phrases.readings import Aim
from tests.sitting import do

SPIES, ENEMIES = "abcd", "xyz"


class Cast(NamedTuple):
    spies: tuple = ("Linda", "Sir Hopsalot", "The Mysterious Vanishing Ewe", "Keith")
    enemies: tuple = ("Tall Guard", "Short Guard", "Colonel Grizzlewick")
    gear: tuple = ("pistol", "knife")


_START = [("start_combat", {})]
_FOES = _START + [("pass", {"spy": spy}) for spy in SPIES]
_MEGA_SPIES = {
    "calm": [],
    "fight": _START,
    "fumble": [("attack", {"spy": "a", "enemy": "x", "dice": {"attack": [2]}})],
    "ruling": [
        ("override", {"target": "x", "set": {"invincible": "a force field"}}),
        ("attack", {"spy": "a", "enemy": "x", "dice": {"attack": [6]}}),
    ],
    "foes": _FOES,
    "threat": [*_FOES, ("enemy_attack", {"enemy": "x", "spy": "a", "card": "5H"})],
    "ace": [*_FOES, ("enemy_attack", {"enemy": "x", "spy": "a", "card": "AH"})],
}
_MISSION = [("start_mission", {"difficulty": "medium"})]
_LOW = {"talent": [1], "skill": [1], "gear": [1], "mission": [5], "scenario": [5]}
_SPY_OR_DIE = {
    "mission": _MISSION,
    "duel": [*_MISSION, ("engage", {"spy": "a", "enemies": ["x"]}), ("override", {"target": "a", "set": {"heat": 2}})],
    "called": [*_MISSION, ("call_check", {"spy": "a", "kind": "defend", "talent": "finesse", "enemies": ["x"]})],
    "open": [*_MISSION, ("check", {"spy": "a", "kind": "task", "talent": "finesse", "skill": "stealth", "dice": _LOW})],
    "solo": [*_MISSION, ("engage", {"spy": "a", "enemies": ["x", "y"]})],
}
SCENES = [*_MEGA_SPIES, *_SPY_OR_DIE]


def script(scene, cast=Cast()):  # noqa: B008
    """The game, and the commands that lead to the scene."""
    sheet = {}
    if scene in _SPY_OR_DIE:
        kinds = zip(cast.gear, ("ranged", "melee"), strict=True)
        sheet = {
            "career": "experienced",
            "talents": {"leverage": 2, "finesse": 4, "composure": 3, "subterfuge": 3},
            "gear": [{"name": name, "kind": kind, "die": 6, "proficient": True} for name, kind in kinds],
        }
    spies = zip(SPIES[:1] if scene == "solo" else SPIES, cast.spies, strict=False)
    commands = [("add_spy", {"spy": key, "name": name, "owner": key, **sheet}) for key, name in spies]
    commands += [
        ("add_enemy", {"enemy": k, "name": name, "hp": 3}) for k, name in zip(ENEMIES, cast.enemies, strict=False)
    ]
    for kind, fields in (_MEGA_SPIES | _SPY_OR_DIE)[scene]:
        commands.append((kind, {**fields, "gear": cast.gear[0]} if kind == "check" else fields))
    return "spy-or-die" if sheet else "mega-spies", commands


def stage(lobby, scene, cast=Cast()):  # noqa: B008
    game, commands = script(scene, cast)
    table = lobby.create(game, seed=1)
    for kind, fields in commands:
        do(table, kind, **fields)
    return table


def stage_remotely(bridge, scene, cast=Cast()):  # noqa: B008
    game, commands = script(scene, cast)
    table = bridge.table(game, seed=1)
    for kind, fields in commands:
        table.do(kind, **fields)
    return table


class Case(NamedTuple):
    """One line such as `fight | a>x | I attack with a mop. | attack spy=a enemy=x description~with a mop`."""

    scene: str
    player: str | None
    targets: list
    words: str
    expected: str

    @classmethod
    def read(cls, line):
        scene, speaker, words, expected = (part.strip() for part in line.split("|"))
        player, _, targets = speaker.partition(">")
        return cls(scene, None if player == "gm" else player, list(targets), words, expected)

    @property
    def text(self):
        return self.expected.partition("~")[2]

    def aim(self, view):
        """As on the browser table, the first character who can take a turn is selected."""
        return Aim(next((action.actor for action in view.actions if action.group == "turn"), None), self.targets)

    def fits(self, command):
        """Whether it is the expected command, free text aside. `field=` means that the field is left out."""
        kind, *fields = self.expected.lstrip("?").partition("~")[0].split()
        wanted = dict(field.split("=") for field in fields if "=" in field)
        return command["type"] == kind and all(_written(command.get(name, "")) == wanted[name] for name in wanted)

    def text_likeness(self, command):
        """From 0 to 100, ignoring case and punctuation."""
        head, _, text = self.expected.partition("~")
        field = head.split()[-1]
        likeness = fuzz.partial_ratio if field == "description" else fuzz.ratio  # a description keeps the whole phrase
        return likeness(text, command.get(field, ""), processor=utils.default_process) if text else 100


def _written(value):
    return ",".join(value) if isinstance(value, list) else str(value).lower()


def cases_in(path):
    """Each case of a file, with the cast that its latest `cast | spies | enemies | gear` line names."""
    cast = Cast()
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("cast |"):
            cast = Cast(*(tuple(names.strip().split(", ")) for names in line.split("|")[1:]))
        elif line and not line.startswith("#"):
            yield cast, Case.read(line)
