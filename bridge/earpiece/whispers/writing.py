"""Asking a model for whispers. Nobody waits for it: the tables have answered already."""

import re
import tomllib
from functools import cache
from typing import Annotated, Any, TypeVar

from msgspec import DecodeError, Meta, Struct, json, structs

from earpiece.banter.checks import is_refusal
from earpiece.banter.cleanup import tidied, without_bullet, without_quotes, without_symbols, without_tags
from earpiece.banter.settings import settings_of
from earpiece.llm import Model
from earpiece.rules.mission import improvising, intel
from earpiece.rules.mission.progress import scene_of, script_of, setting
from earpiece.rules.state import AnyState, Json
from earpiece.rules.views import PUBLIC
from earpiece.tables.table import Table
from earpiece.whispers.answering import entered, met
from earpiece.whispers.book import FOLDER, book_of
from earpiece.whispers.dealer import filled, slots_of
from earpiece.whispers.notebook import Option, Whisper

SECONDS = 120
_MOST_TOKENS = 220
_MOST_READ = 1500  # characters of the scene, and of the notes
_EXAMPLES = 2
_SENTENCES = re.compile(r"[^{}]{20,280}[.!?][\"”]?")

Words = Annotated[str, Meta(min_length=2, max_length=60)]
Sentence = Annotated[str, Meta(min_length=5, max_length=300)]


class Person(Struct, forbid_unknown_fields=True):
    appearance: Sentence
    wants: Sentence
    tells: Sentence
    hides_about: Words
    hides: Sentence


class Scene(Struct, forbid_unknown_fields=True):
    title: Words
    read_aloud: Annotated[str, Meta(min_length=20, max_length=800)]


_FormT = TypeVar("_FormT", Person, Scene)


class Writing:
    """What the model is told is settled when this is made. Its methods raise the model's faults."""

    def __init__(self, model: Model, table: Table, *, notes: bool) -> None:
        prompts, game, view = _prompts(), table.game, table.view(PUBLIC)
        self._model, self._game, self._notes = model, game.name, notes
        self._filter = settings_of(table).content_filter
        self._names = [one.name for one in view.cast.values() if not one.defeated][:12]
        avoid = f" Never mention: {', '.join(self._filter.off_limits)}." if self._filter.off_limits else ""
        manner = prompts["manners"][game.tone]
        self._system = filled(
            prompts["system"], {"game": game.title, "blurb": game.blurb, "manner": manner, "avoid": avoid}
        )
        secrets = _notes(table.state)[:_MOST_READ] if notes else ""
        slots = {
            "setting": setting(table.state)[:_MOST_READ] or "on a mission",
            "cast": ", ".join(self._names) or "nobody",
            "notes": secrets and filled(prompts["notes"], {"notes": secrets}),
        }
        self._table = filled(prompts["table"], slots)

    async def complications(self) -> list[Option]:
        """Each is a line with a slot for the spy, and no command yet."""
        examples = [line for line in book_of(self._game).complications if slots_of(line) == {"spy"}][:_EXAMPLES]
        reply = await self._ask("complications", {"examples": filled("\n".join(examples), {"spy": "AGENT"})})
        rows = (_plain(without_quotes(without_bullet(row.strip()))) for row in reply.splitlines())
        lines = (re.sub(r"\b(?:[Tt]he )?AGENT\b", "{spy}", row) for row in rows if _SENTENCES.fullmatch(row))
        fit = [line for line in dict.fromkeys(lines) if line not in examples and self._is_fit(line)]
        return [self._signed(Option(line, {})) for line in fit]

    async def another(self, whisper: Whisper) -> Option | None:
        """The model's own words for the person or the scene that the tables gave. The numbers stay."""
        given = whisper.options[0].command[whisper.kind]
        if whisper.kind == "person":
            if not (new := await self._form(Person, "person", given["name"])):
                return None
            tells, hides = [{"about": "work", "says": new.tells}], [{"about": new.hides_about, "says": new.hides}]
            person = given | {"appearance": new.appearance.rstrip("."), "wants": new.wants}
            return self._signed(met(person | {"tells": tells, "hides": hides}))
        if not (place := await self._form(Scene, "scene", whisper.asked or given["title"])):
            return None
        hook = given["read_aloud"].rpartition("\n\n")[2]
        return self._signed(entered(given | {"title": place.title, "read_aloud": f"{place.read_aloud}\n\n{hook}"}))

    async def _form(self, form: type[_FormT], name: str, asked: str) -> _FormT | None:
        reply = await self._ask(name, {"asked": asked}, json.schema(form)["$defs"][form.__name__])
        try:
            written = json.decode(reply[reply.find("{") : reply.rfind("}") + 1], type=form)
        except DecodeError:
            return None
        texts = [_plain(text) for text in structs.astuple(written)]
        return form(*texts) if all(map(self._is_fit, texts)) else None

    async def _ask(self, name: str, slots: dict[str, str], schema: Json | None = None) -> str:
        asked = f"{self._table}\n\n{filled(_prompts()[name], slots)}"
        reply = await self._model.complete(
            [{"role": "system", "content": self._system}, {"role": "user", "content": asked}],
            max_tokens=_MOST_TOKENS,
            seconds=SECONDS,
            temperature=0.9,
            json_schema=schema,
            urgent=False,
        )
        return without_tags(reply[: 20 * _MOST_TOKENS])

    def _is_fit(self, text: str) -> bool:
        return bool(text) and not is_refusal(text) and self._filter.allows(text, self._names)

    def _signed(self, option: Option) -> Option:
        return structs.replace(option, source="notes" if self._notes else "model")


def _notes(state: AnyState) -> str:
    progress = state.mission
    if progress is None or progress.over:
        return ""
    untold = (intel.text_of(progress, piece) for piece in improvising.missed(progress))
    return " ".join([scene_of(progress).get("notes", ""), script_of(progress).get("notes", ""), *untold]).strip()


def _plain(text: str) -> str:
    return tidied(without_symbols(text.replace("*", "")))


@cache
def _prompts() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "writing.toml").read_text(encoding="utf-8"))
