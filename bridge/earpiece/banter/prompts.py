"""From a brief to the messages that ask for its line."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import cache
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
from earpiece.banter.slots import fill, unnumbered
from earpiece.llm import Message
from earpiece.rules.cues import Cue
from earpiece.rules.games import GAMES

SHIPPED = ASSETS / "prompts" / "banter"
_TOGETHER = 3


class Example(Struct, kw_only=True, forbid_unknown_fields=True):
    cue: str
    line: str
    persona: str = ""  # none: the narrator
    enemy: str = ""
    spy: str = ""
    look: str = ""
    weapon: str = ""
    words: str = ""
    style: str = ""  # for games of this style only, in place of those that name none


class Prompts:
    def __init__(self, *folders: Path) -> None:
        """A file in one of `folders` stands in for ours."""
        self._loader = FileSystemLoader([*folders, SHIPPED], encoding="utf-8-sig")
        self._templates = SandboxedEnvironment(
            loader=self._loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, auto_reload=False
        )
        self._templates.filters.update(flat=_flat, fill=fill, unnumbered=unnumbered)
        listed = tomllib.loads(self._loader.get_source(self._templates, "examples.toml")[0])
        self.examples = convert(listed.get("example", []), list[Example])
        self._shown = cache(self._opening)
        for game in GAMES:  # a mistake should show now, not in mid-fight
            self._system(game, ContentFilter())
            self._shown(game)

    def messages(self, *briefs: Brief) -> list[Message]:
        """Only the last differs from one request to the next, so that a server can keep the rest cached."""
        game, content_filter = briefs[0].game, briefs[0].content_filter
        return [self._system(game, content_filter), *self._shown(game), self._asking(briefs, choice)]

    def _opening(self, game: str) -> list[Message]:
        """The examples in the game's style, one by one but for the last few, which show how to answer several."""
        styled = [example for example in self.examples if example.style == GAMES[game].tone]
        examples = styled or [example for example in self.examples if not example.style]
        messages: list[Message] = []
        for group in filter(None, [*([example] for example in examples[:-_TOGETHER]), examples[-_TOGETHER:]]):
            rows = [f"{number}. " * (len(group) > 1) + example.line for number, example in enumerate(group, 1)]
            messages.append(self._asking([_brief_of(example, game) for example in group], itemgetter(0)))
            messages.append({"role": "assistant", "content": "\n".join(rows)})
        return messages

    def _system(self, game: str, content_filter: ContentFilter) -> Message:
        facts = {"game": GAMES[game].blurb, "style": GAMES[game].tone, **asdict(content_filter)}
        return {"role": "system", "content": self._render("system.j2", **facts)}

    def _asking(self, briefs: Sequence[Brief], pick: Callable[[Sequence[str]], str]) -> Message:
        moments = [self._render("moment.j2", **structs.asdict(one), thing=one.topic, pick=pick) for one in briefs]
        return {"role": "user", "content": self._render("several.j2", moments=moments) if moments[1:] else moments[0]}

    def _render(self, name: str, /, **facts: Any) -> str:
        return self._templates.get_template(name).render(facts).strip()


def _brief_of(example: Example, game: str) -> Brief:
    facts = {name: getattr(example, name) for name in ("cue", "enemy", "spy", "look", "weapon", "words")}
    persona = Persona(title="", description=example.persona) if example.persona else narrator(game)
    cues = {name: cue for each in (*GAMES.values(), GAMES[game]) for name, cue in each.cues.items()}
    declared = cues.get(example.cue, Cue("Something happens to {spy}.", "remark"))
    return Brief(game=game, declared=declared, persona=persona, narrated=not example.persona, **facts)


def _flat(text: str, longest: int = 200) -> str:
    """On one line and without double quotes or tags, so that typed text cannot pass for a part of the prompt."""
    return " ".join(text.translate({ord('"'): "'", ord("<"): " ", ord(">"): " "}).split())[:longest].rstrip(". ")
