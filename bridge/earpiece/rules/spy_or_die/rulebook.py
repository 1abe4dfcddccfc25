"""The game's fixed numbers and lists."""

from bisect import bisect_right
from typing import NamedTuple


class Career(NamedTuple):
    points: int
    archetypes: int
    hp: int


CAREERS = {"rookie": Career(10, 1, 3), "experienced": Career(12, 3, 4), "legend": Career(14, 5, 5)}

TALENTS = {
    "leverage": ("cqc", "brute_force", "intensity"),
    "finesse": ("marksmanship", "stealth", "agility"),
    "composure": ("toughness", "discipline", "driving"),
    "subterfuge": ("infiltration", "hacking", "deception"),
}
SKILLS = {skill: talent for talent, skills in TALENTS.items() for skill in skills}
TALENT_DICE = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12}

DIFFICULTIES = {"easy": 4, "medium": 6, "difficult": 8, "hard": 10, "intense": 12, "impossible": 20}
DIE_SIZES = tuple(DIFFICULTIES.values())
_THREAT_STEPS = (2, 4, 7, 10, 13)  # how many enemies it takes to reach each next size

GEAR_KINDS = ("melee", "ranged", "gadget")
UNPROFICIENT_MELEE_DIE = 4
MOST_GEAR = 30

CONDITIONS = ("bleeding", "wounded", "stunned", "knocked_down", "disarmed", "overwhelmed")
HELPLESS = frozenset({"stunned", "knocked_down"})

MAX_HEAT = 5
SOLO_ADRENALINE = 5
FLOW_ADRENALINE = 3
END_FIGHT_COST = 5
FADE_COST = 1
LEND_COST = 2
OVERWATCH_COST = 1
COORDINATION_ADRENALINE = 2
CRITICAL_MARGINS = (4, 5)
SOCIAL_MARGIN = 4
LAST_RESORT_MARGIN = -5


def threat_die(enemies: int) -> int:
    return DIE_SIZES[bisect_right(_THREAT_STEPS, enemies)]


def label(name: str) -> str:
    """A talent, skill, difficulty or condition as it is written on a sheet."""
    return "CQC" if name == "cqc" else name.replace("_", " ").capitalize()


def condition_key(words: str) -> str:
    return "_".join(words.lower().replace("-", " ").split())
