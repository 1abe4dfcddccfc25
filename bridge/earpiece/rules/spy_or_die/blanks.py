"""Inputs that several offers share."""

from collections.abc import Iterable
from functools import cache, lru_cache
from operator import itemgetter

from earpiece.rules.actions import Input, choice
from earpiece.rules.spy_or_die.rulebook import DIE_SIZES, DIFFICULTIES, GEAR_KINDS, SKILLS, TALENT_DICE, TALENTS, label
from earpiece.rules.spy_or_die.state import Gear, Spy

HOW = Input("description", "text", "How?", max=1000)
BONUS = Input("bonus", "number", "Bonus", min=-20, max=20)
_RATINGS = itemgetter(*TALENTS)


def labelled(names: Iterable[str]) -> dict[str, str]:
    return {name: label(name) for name in names}


def die(name: str, title: str, *, default: int | None = None) -> Input:
    return choice(name, title, {sides: f"d{sides}" for sides in DIE_SIZES}, required=bool(default), default=default)


@cache
def difficulty(default: str) -> Input:
    options = {name: f"{label(name)} (d{sides})" for name, sides in DIFFICULTIES.items()}
    return choice("difficulty", "Difficulty", options, default=default)


def talent(spy: Spy, *, required: bool = True, default: str | None = None) -> Input:
    return _talent(_RATINGS(spy.talents), required, default)


@cache
def _talent(ratings: tuple[int, ...], required: bool, default: str | None) -> Input:
    options = {name: f"{label(name)} (d{TALENT_DICE[n]})" for name, n in zip(TALENTS, ratings, strict=True)}
    return choice("talent", "Talent", options, required=required, default=default)


@lru_cache(maxsize=256)
def skill(default: str | None = None, *, among: tuple[str, ...] = ()) -> Input:
    if among:
        return choice("skill", "Skill", labelled(among), default=default)
    return Input("skill", "choice", "Skill", default is not None, _SKILLS, _SKILL_LABELS, default)


def gear(spy: Spy, *, required: bool = False, default: Gear | None = None) -> Input:
    names = [item.name for item in spy.gear]
    return Input("gear", "choice", "Gear", required, names, default=default and default.name, nullable=not required)


def conditions(name: str, title: str, options: list[str], most: int, *, required: bool = False) -> Input:
    return Input(name, "choices", title, required, options, list(map(label, options)), min=int(required), max=most)


BONUS_DIE = die("bonus_die", "Bonus die")
GEAR = (
    Input("name", "text", "Item", required=True, max=80),
    choice("kind", "Kind", labelled(GEAR_KINDS)),
    die("die", "Die", default=6),
    Input("proficient", "flag", "Proficient", default=True),
    choice("focus", "Focus", labelled(TALENTS), required=False),
)
_SKILLS = list(SKILLS)
_SKILL_LABELS = list(map(label, SKILLS))
