"""The phrasebooks in prompts/phrases: word knowledge, as data. docs/push-to-talk.md explains their fields."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from msgspec import Struct, convert, structs, toml

from earpiece.assets import ASSETS
from earpiece.rules.state import Json

Phrases = str | list[str]  # as written: with commas between, "end/stop fight" for two, and "@name" for a list

_FOLDER = ASSETS / "prompts" / "phrases"
_WRITTEN = ("say", "short", "deeds", "signs", "also")


class Phrasing(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    """Ways to ask for the actions whose commands have the fields in `when`."""

    when: Json
    say: list[str] = []
    short: list[str] = []
    deeds: list[str] = []
    signs: list[str] = []
    also: list[str] = []
    needs: list[str] = []
    prefer: Json = {}
    wields: str | None = None
    which: str = ""
    subject: str = ""
    bare: bool = False
    told: bool = False
    jargon: bool = False
    story: bool = False
    dictated: bool = False
    large: bool = False
    confirm: bool = False
    when_called: bool = False
    example: str = ""


class Grammar(Struct, frozen=True, forbid_unknown_fields=True):
    """Kinds of small word. common.toml says what each does."""

    fillers: frozenset[str]
    slight: frozenset[str]
    being: frozenset[str]
    hesitations: frozenset[str]
    glue: frozenset[str]
    articles: frozenset[str]
    joiners: frozenset[str]
    conditions: frozenset[str]
    doubts: frozenset[str]
    denials: frozenset[str]
    past: frozenset[str]
    frames: frozenset[str]
    firm: frozenset[str]
    openers: frozenset[str]
    praise: frozenset[str]
    instruments: frozenset[str]
    leads: frozenset[str]
    forces: frozenset[str]
    bystanders: frozenset[str]
    agents: frozenset[str]
    receivers: frozenset[str]
    reflexive: frozenset[str]
    stating: frozenset[str]
    me: frozenset[str]
    someone: frozenset[str]
    things: frozenset[str]
    them: frozenset[str]
    everyone: frozenset[str]
    counted: frozenset[str]

    def is_telling(self, word: str) -> bool:
        small = self.fillers, self.doubts, self.denials, self.leads, self.bystanders, self.being
        return word != "you" and not any(word in words for words in small)


class Book(Struct, frozen=True, eq=False):
    grammar: Grammar
    verbs: list[Phrasing]
    task: Phrasing  # what every described task has in common
    phrases: dict[str, list[str]]  # by what they do, in any game
    sounds: dict[str, str]
    slips: dict[str, str]
    values: dict[str, list[str]]
    hotwords: list[str]
    overheard: str
    questions: list[str]
    gm_questions: list[str]
    called: str  # the field of a spy that holds a roll which the GM has called for


@cache
def book_of(game: str) -> Book:
    """A game without a phrasebook is still played by its actions' labels."""
    common, own = _read("common"), _read(game)
    lists = _read("lists") | own.get("lists", {})

    def written_out(verb: Json) -> Phrasing:
        said = {name: _each(verb.get(name, ""), lists) for name in _WRITTEN}
        return structs.replace(convert(verb | dict.fromkeys(said, ()), Phrasing), **said)

    tasks = [{**own["task"], "prefer": {"skill": skill}, **words} for skill, words in _read(f"{game}-tasks").items()]
    phrases = {kind: _each(written, lists) for kind, written in common["phrases"].items()}
    phrases["filler"] += _each(own.get("fillers", ""), lists)
    return Book(
        grammar=convert({kind: words.split() for kind, words in common["words"].items()}, Grammar),
        verbs=[written_out(verb) for verb in own.get("verb", []) + tasks + common["verb"]],
        task=written_out(own.get("task", {"when": {"type": ""}})),
        phrases=phrases,
        sounds=common["sounds"] | own.get("sounds", {}),
        slips=common["slips"] | own.get("slips", {}),
        values=own.get("values", {}),
        hotwords=own.get("hotwords", []),
        overheard=own.get("overheard", ""),
        questions=own.get("questions", []),
        gm_questions=common["gm_questions"],
        called=own.get("called", ""),
    )


def _read(name: str) -> Json:
    path = _FOLDER / f"{name}.toml"
    return toml.decode(path.read_bytes(), type=Json) if path.exists() else {}


def _each(written: Phrases, lists: Mapping[str, Phrases]) -> list[str]:
    def choices(word: str) -> Iterator[str]:
        for one in word.split("/"):
            yield from _each(lists[one[1:]], lists) if one.startswith("@") else [one]

    patterns = (written if isinstance(written, str) else ",".join(written)).split(",")
    return [" ".join(words) for said in patterns if said.strip() for words in product(*map(choices, said.split()))]
