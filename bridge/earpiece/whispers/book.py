"""A game's tables, from prompts/whispers/GAME/."""

import tomllib
from collections.abc import Iterable
from functools import cache
from typing import Literal, TypeVar

from msgspec import Struct, convert

from earpiece.assets import ASSETS
from earpiece.banter.wording import forms, phrases
from earpiece.rules.refusals import NotFound
from earpiece.rules.state import Json

FOLDER = ASSETS / "prompts" / "whispers"

Rank = Literal["crowd", "rival", "boss"]


class Entry(Struct, kw_only=True, forbid_unknown_fields=True):
    words: str  # what calls it to mind, with commas between


class Deed(Entry):
    complications: list[str]


class Trade(Entry):
    name: str
    about: str
    says: str


class Foe(Entry):
    rank: Rank
    arrives: str
    sheet: Json


class Place(Entry):
    name: str
    trade: str  # of someone to be met there
    crowd: str  # who would put up a fight
    scene: Json
    complications: list[str]
    at: str = "at"  # or "on"


class Stranger(Struct):
    """For an enemy who is in no table."""

    weaknesses: list[str]
    arrivals: list[str]


class Hook(Struct):
    """What is going on in a scene."""

    aloud: str
    notes: str
    clue: str


class Act(Struct):
    ranks: list[Rank] = []
    ambush: Rank | None = None
    scene: Json = {}


class Plot(Struct):
    mission: Json
    boss: Json
    lead: str
    secret: Json
    showdown: str
    proof: str
    milestone: str


class Book(Struct, forbid_unknown_fields=True):
    trouble: list[Json]  # the events that call for a complication, by some of their fields
    complications: list[str]
    deeds: list[Deed]
    rules_words: str  # a question with one of these is not for the oracle
    yes: list[str]
    no: list[str]
    people: list[Json]
    any_trade: list[str]
    trades: list[Trade]
    ranks: dict[Rank, Json]
    anyone: Stranger
    foes: list[Foe]
    anywhere: list[str]
    fights: list[Hook]
    lulls: list[Hook]
    places: list[Place]
    acts: tuple[Act, Act, Act]
    spies: list[Json]
    plots: list[Plot]
    spared: list[Json] = []  # trouble that a player has paid to be rid of
    once_a_round: bool = False  # where trouble is common
    checks: list[Json] = []  # for a place that has none of its own


_EntryT = TypeVar("_EntryT", bound=Entry)


@cache
def has_book(game: str) -> bool:
    return (FOLDER / game).is_dir()


@cache
def book_of(game: str) -> Book:
    if not has_book(game):
        raise NotFound("This game has no tables to whisper from.")
    files = [tomllib.loads(path.read_text(encoding="utf-8")) for path in (FOLDER / game).glob("*.toml")]
    return convert({name: table for file in files for name, table in file.items()}, Book)


def called_up(entries: Iterable[_EntryT], text: str) -> list[_EntryT]:
    """The entries that a text names most fully: the train roof, and not the train."""
    said = phrases(text)
    found = [(max((len(one.split()) for one in said & cues(entry.words)), default=0), entry) for entry in entries]
    best = max((length for length, _ in found), default=0)
    return [entry for length, entry in found if best and length == best]


@cache
def cues(listed: str) -> frozenset[str]:
    return frozenset(form for word in listed.split(",") for form in forms(word.strip()))
