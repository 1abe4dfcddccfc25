"""From a brief to the messages that ask for its line."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import asdict
from operator import itemgetter
from pathlib import Path
from random import choice
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from msgspec import Struct, convert, structs

from earpiece.assets import ASSETS
from earpiece.banter.briefs import Brief
from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.personas import Persona, narrator
from earpiece.banter.slots import fill
from earpiece.llm import Message
from earpiece.rules.cues import Cue
from earpiece.rules.games import GAMES

SHIPPED = ASSETS / "prompts" / "banter"


class Example(Struct, kw_only=True, forbid_unknown_fields=True):
    cue: str
    line: str
    persona: str = ""  # none: the narrator
    enemy: str = ""
    spy: str = ""
    look: str = ""
    weapon: str = ""
    words: str = ""


class Prompts:
    def __init__(self, *folders: Path) -> None:
        """A file in one of `folders` stands in for ours."""
        self._loader = FileSystemLoader([*folders, SHIPPED], encoding="utf-8-sig")
        self._templates = SandboxedEnvironment(
            loader=self._loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
        )
        self._templates.filters.update(flat=_flat, fill=fill)
        listed = tomllib.loads(self._loader.get_source(self._templates, "examples.toml")[0])
        self.examples = convert(listed.get("example", []), list[Example])
        self._shown = [message for example in self.examples for message in self._exchange(example)]
        self._system(next(iter(GAMES)), ContentFilter())  # a mistake should show now, not in mid-fight

    def messages(self, brief: Brief) -> list[Message]:
        """Only the last differs from line to line, so that a server can keep the rest cached."""
        return [self._system(brief.game, brief.content_filter), *self._shown, self._moment(brief, choice)]

    def _system(self, game: str, content_filter: ContentFilter) -> Message:
        facts = {"game": GAMES[game].blurb, "style": GAMES[game].tone, **asdict(content_filter)}
        return {"role": "system", "content": self._render("system.j2", **facts)}

    def _moment(self, brief: Brief, pick: Callable[[Sequence[str]], str]) -> Message:
        return {"role": "user", "content": self._render("moment.j2", **structs.asdict(brief), pick=pick)}

    def _exchange(self, example: Example) -> list[Message]:
        facts = structs.asdict(example)
        line, described = facts.pop("line"), facts.pop("persona")
        persona = Persona(title="", description=described) if described else narrator()
        cues = {name: cue for game in GAMES.values() for name, cue in game.cues.items()}
        declared = cues.get(example.cue, Cue("Something happens to {spy}.", "remark"))
        facts |= {"declared": declared, "persona": persona, "narrated": not described}
        brief = Brief(game="", **facts)
        return [self._moment(brief, itemgetter(0)), {"role": "assistant", "content": line}]

    def _render(self, name: str, /, **facts: Any) -> str:
        return self._templates.get_template(name).render(facts).strip()


def _flat(text: str, longest: int = 200) -> str:
    """On one line and without double quotes or tags, so that typed text cannot pass for a part of the prompt."""
    return " ".join(text.translate({ord('"'): "'", ord("<"): " ", ord(">"): " "}).split())[:longest].rstrip(". ")
