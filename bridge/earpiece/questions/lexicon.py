"""What is known of the words that people ask in: the common files of prompts/questions/, and the game's own."""

import tomllib
from functools import cache

from msgspec import Struct, convert

from earpiece.assets import ASSETS
from earpiece.rules.state import Json

FOLDER = ASSETS / "prompts" / "questions"


class Fact(Struct, forbid_unknown_fields=True):
    """Something that can be read off a view."""

    asks: str
    says: str  # a Jinja template
    personal: bool = False  # it must be asked of someone, or of now: "my HP", and not "HP"


class Cause(Struct, forbid_unknown_fields=True):
    """Something that can be found among the latest events."""

    asks: str
    events: dict[str, str]  # a pattern of "kind: text", and the title of the passage that explains it, if any
    otherwise: str = ""  # the passage to give when there is no such event
    shared: bool = False  # anyone's event will do
    lead_in: int = 0  # how many of the action's events to tell before it


class Cues(Struct, forbid_unknown_fields=True):
    """Patterns that tell one kind of question from another. common/words.toml describes each."""

    personal: str
    supposing: str
    question: str
    clause: str
    outright: str
    polite: str
    in_general: str
    addressed: str
    of_the_story: str
    of_play: str
    house_rules: str
    looking: str
    stuck: str
    learnt: str
    errand: str


class Lexicon(Struct, forbid_unknown_fields=True):
    cues: Cues
    filler: str
    vague: str
    weak: str
    strong: str
    jargon: str
    everyday: str
    unruled: str
    rewrites: list[tuple[str, str]]
    same: dict[str, str]
    facts: list[Fact]
    causes: list[Cause]
    primer: list[str] = []
    terms: dict[str, str] = {}
    asks: dict[str, str] = {}


@cache
def lexicon(game: str) -> Lexicon:
    merged: Json = {}
    for file in (*sorted(FOLDER.glob(f"{game}/*.toml")), *sorted(FOLDER.glob("common/*.toml"))):
        merged = _joined(merged, tomllib.loads(file.read_text(encoding="utf-8")))
    return convert(merged, Lexicon)


def items(listed: str) -> list[str]:
    return [item.strip() for item in listed.split(",") if item.strip()]


def _joined(own: Json, common: Json) -> Json:
    joined = own | common
    for key in own.keys() & common.keys():
        if isinstance(own[key], dict):
            joined[key] = _joined(own[key], common[key])
        elif isinstance(own[key], str):
            joined[key] = f"{own[key]}, {common[key]}"
        else:  # the common rewrites prepare the words for a game's own
            joined[key] = common[key] + own[key] if key == "rewrites" else own[key] + common[key]
    return joined
