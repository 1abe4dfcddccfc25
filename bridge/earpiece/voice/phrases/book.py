"""The phrasebooks in prompts/phrases: each game's command words, as data."""

from functools import cache

from msgspec import Struct, convert, structs, toml

from earpiece.assets import ASSETS
from earpiece.rules.state import Json

_FOLDER = ASSETS / "prompts" / "phrases"


class Phrasing(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Ways to ask for the actions whose commands have the fields in `when`. docs/push-to-talk.md has the rest."""

    when: Json
    say: list[str]
    also: list[str] = []
    needs: list[str] = []
    prefer: Json = {}
    which: str = ""
    subject: str = ""
    bare: bool = False
    story: bool = False
    dictated: bool = False
    confirm: bool = False
    when_called: bool = False
    example: str = ""


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    fillers: frozenset[str]
    slight: frozenset[str]
    being: frozenset[str]
    hesitations: frozenset[str]
    glue: frozenset[str]
    doubts: frozenset[str]
    passing: frozenset[str]
    denials: frozenset[str]
    frames: frozenset[str]
    firm: frozenset[str]
    openers: frozenset[str]
    instruments: frozenset[str]
    leads: frozenset[str]
    aims: frozenset[str]
    agents: frozenset[str]
    pronouns: frozenset[str]
    everyone: frozenset[str]
    counted: frozenset[str]


class Book(Struct, frozen=True, eq=False):
    grammar: Grammar
    verbs: list[Phrasing]
    fillers: list[str]
    retractions: list[str]
    figures: list[str]
    corrections: list[str]
    replacements: list[str]
    sounds: dict[str, str]
    values: dict[str, list[str]]
    hotwords: list[str]
    questions: list[str]
    gm_questions: list[str]
    called: str  # the field of a spy that holds a roll which the GM has called for


@cache
def book_of(game: str) -> Book:
    """A game without a phrasebook is still played by its actions' labels."""
    common: Json = toml.decode((_FOLDER / "common.toml").read_bytes())
    path = _FOLDER / f"{game}.toml"
    own: Json = toml.decode(path.read_bytes()) if path.exists() else {}

    def written_out(verb: Phrasing) -> Phrasing:
        lists = (common["lists"][said[1:]] if said.startswith("@") else [said] for said in verb.say)
        return structs.replace(verb, say=[said for phrases in lists for said in phrases])

    return Book(
        grammar=convert({kind: words.split() for kind, words in common["words"].items()}, Grammar),
        verbs=[written_out(verb) for verb in convert(own.get("verb", []) + common["verb"], list[Phrasing])],
        fillers=common["phrases"]["fillers"] + own.get("fillers", []),
        retractions=common["phrases"]["retractions"],
        figures=common["phrases"]["figures"],
        corrections=common["phrases"]["corrections"],
        replacements=common["phrases"]["replacements"],
        sounds=common["sounds"] | own.get("sounds", {}),
        values=own.get("values", {}),
        hotwords=own.get("hotwords", []),
        questions=own.get("questions", []),
        gm_questions=common["gm_questions"],
        called=own.get("called", ""),
    )
