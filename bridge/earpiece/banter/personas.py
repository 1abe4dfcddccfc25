"""Who an enemy is when it speaks: a ready persona, or the GM's own words."""

import tomllib
import zlib
from functools import cache, lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, structs

from earpiece.assets import ASSETS
from earpiece.banter.wording import forms, phrases, words
from earpiece.voice.speaking.voices import Effect

_SHIPPED = ASSETS / "prompts"
_NARRATOR = "narrator"
_Gender = Literal["male", "female"]
_TELLS: dict[_Gender, str] = {
    "male": "he man boy mr mister sir lord king prince duke baron emperor father brother uncle grandpa monsieur herr",
    "female": "she woman girl mrs ms miss madam madame dame lady queen princess duchess baroness countess empress "
    "mother sister aunt auntie grandma frau",
}
_GENDERS = {word: gender for gender, tells in _TELLS.items() for word in tells.split()}
_GIANTS = {"giant", "giantess", "gigantic", "colossal", "colossus", "titan", "ogre", "troll", "golem", "behemoth"}
_Factor = Annotated[float, Meta(ge=0.5, le=2)]


class Persona(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str = ""  # the tag on its stock lines
    title: str
    description: str  # for a model
    examples: tuple[str, ...] = ()
    gender: _Gender = "male"
    pitch: _Factor = 1.0
    rate: _Factor = 1.0
    voices: tuple[str, ...] = ()  # Kokoro's names for those that suit it
    effect: Effect = ""
    suits: tuple[str, ...] = ()  # words in a name, or in the GM's description, that call for it
    anyone: bool = True  # may go to an enemy whose name calls for nothing
    human: bool = True


def ready_personas(own: Path | None = None, game: str = "") -> dict[str, Persona]:
    """Ours, as the `game` plays them, and those in the `own` folder's personas.toml."""
    found = _shipped(game) | (_read(own)[0] if own else {})
    return {key: persona for key, persona in found.items() if key != _NARRATOR}


def has_own_personas(game: str) -> bool:
    return _shipped(game) != _shipped("")


def persona_problems(own: Path) -> list[str]:
    """The mistakes in the GM's personas.toml. Asking reads the file afresh."""
    _read.cache_clear()
    persona_of.cache_clear()
    return list(_read(own)[1])


def narrator(game: str = "") -> Persona:
    return _shipped(game)[_NARRATOR]


@lru_cache(maxsize=1024)
def persona_of(chosen: str, *, name: str, key: str = "", own: Path | None = None, game: str = "") -> Persona:
    """The persona that the GM has `chosen` for an enemy. With none chosen, it is the same one every time."""
    titles = {tuple(_bare(persona.title)): persona.id for persona in ready_personas(own).values()}
    persona = _character(titles.get(tuple(_bare(chosen)), chosen), name, key, ready_personas(own, game))
    # Sir Aldous keeps a man's voice, though the ready aristocrat is a woman.
    said = [*words(name), *words(chosen)]
    gender = next((_GENDERS[word] for word in said if word in _GENDERS), persona.gender)
    effect: Effect = persona.effect or ("" if _GIANTS.isdisjoint(said) else "giant")
    return structs.replace(persona, gender=gender, effect=effect)


def _character(chosen: str, name: str, key: str, ready: dict[str, Persona]) -> Persona:
    asked = _bare(chosen)
    for persona in ready.values():
        if asked and asked in (_bare(persona.id), _bare(persona.title)):
            return persona
    open_to_all = [persona for persona in ready.values() if persona.anyone] or list(ready.values())
    drawn = open_to_all[zlib.crc32(f"{key}:{name}".encode(errors="replace")) % len(open_to_all)]
    usual = _suited(name, ready) or drawn
    if not asked:
        return usual
    # The usual persona's lines might be nothing like the GM's words, but its voice will do.
    nearest = _suited(chosen, ready) or structs.replace(usual, id="", examples=())
    return structs.replace(nearest, title=chosen.strip(), description=chosen.strip())


def _bare(title: str) -> list[str]:
    return [word for word in words(title) if word not in ("a", "an", "the")]


def _suited(text: str, ready: dict[str, Persona]) -> Persona | None:
    """Of equals the first wins, so the file lists what an enemy is (a robot) before what it does (a sergeant)."""
    said = phrases(text)

    def matches(persona: Persona) -> int:
        return sum(not said.isdisjoint(forms(word)) for word in persona.suits)

    best = max(ready.values(), key=matches)
    return best if matches(best) else None


@cache
def _shipped(game: str) -> dict[str, Persona]:
    """A game may give each persona a new character. The tags and voices stay, so any mission can name them."""
    path = _SHIPPED / f"personas-{game}.toml"
    recast = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
    return {
        key: msgspec.convert(structs.asdict(persona) | recast.get(key, {}), Persona)
        for key, persona in _read(_SHIPPED)[0].items()
    }


@cache
def _read(folder: Path) -> tuple[dict[str, Persona], tuple[str, ...]]:
    path = folder / "personas.toml"
    if not path.exists():
        return {}, ()
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        return {}, (f"{path}: save this file as UTF-8.",)
    except (OSError, tomllib.TOMLDecodeError) as error:
        return {}, (f"{path}: {error}.",)
    personas, problems = {}, []
    for key, table in tables.items():
        try:
            personas[key.casefold()] = structs.replace(msgspec.convert(table, Persona), id=key.casefold())
        except msgspec.ValidationError as error:
            problems.append(f"{path}, [{key}]: {error}.")
    return personas, tuple(problems)
