"""Each game's rules in the project's own words: its page of the manual, cut into chapters and passages.

A passage is a paragraph or a table row that starts with its title in bold. A sentence of it that ends in a house rule's
name gives way to that rule's row of the House rules table, at a table that has changed it.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from msgspec import structs

from earpiece.assets import ASSETS
from earpiece.rules.state import HouseRules

_TITLED = re.compile(r"\*\*(.+?)\.?\*\* ?(.*)")
_SETTABLE = re.compile(r"(?:(?<=\. )|^)([^.]+) \(`(\w+)`\)\.")


class Chapter(NamedTuple):
    title: str
    html: str


class Passage(NamedTuple):
    chapter: str
    title: str
    text: str


@cache
def chapters(game: str) -> list[Chapter]:
    from markdown_it import MarkdownIt  # slow to import, and seldom needed

    render = MarkdownIt("js-default").render
    return [Chapter(title, render(text)) for title, text in _sections(game).items()]


@cache
def passages(game: str) -> dict[str, Passage]:
    """By title, as they are written."""
    return {
        found[1]: Passage(chapter, found[1], found[2])
        for chapter, text in _sections(game).items()
        for block in text.split("\n\n")
        for line in (_as_sentences(block) if block.startswith("|") else [" ".join(block.split())])
        if (found := _TITLED.fullmatch(line))
    }


def as_played(game: str, title: str, house_rules: HouseRules) -> str:
    """A passage's text at a table with these house rules."""
    changed = changes(game, house_rules)
    return _SETTABLE.sub(
        lambda said: f"{changed[said[2]]} (house rule)." if said[2] in changed else f"{said[1]}.",
        passages(game)[title].text,
    )


def changes(game: str, house_rules: HouseRules) -> dict[str, str]:
    """What each house rule that is not at its default does."""
    usual, changed = type(house_rules)(), {}
    for name, value in structs.asdict(house_rules).items():
        if value != getattr(usual, name):
            shown = ", ".join(value).replace("_", " ") if isinstance(value, list) else str(value)
            for setting, _, set_to, then in _house_rows(game):
                if setting == name and set_to in (shown, "N", "On", "Off"):
                    changed[name] = shown.join(re.split(r"\bN\b", then))
    return changed


@cache
def _house_rows(game: str) -> list[list[str]]:
    return _rows(_sections(game).get("House rules", "").replace("`", ""))


@cache
def _sections(game: str) -> dict[str, str]:
    file = ASSETS / "docs" / f"{game}.md"
    page = file.read_text(encoding="utf-8") if file.exists() else ""  # a new game may have no page yet
    unlinked = re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", page)  # the links lead into the repository
    return dict(section.split("\n", 1) for section in re.split(r"^## ", unlinked, flags=re.MULTILINE)[1:])


def _rows(text: str) -> list[list[str]]:
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("|")]


def _as_sentences(table: str) -> Iterator[str]:
    (_, *heads, _), _, *rows = _rows(table)
    for title, *cells, last in rows:
        yield " ".join([title, *(f"{head}: {cell}." for head, cell in zip(heads, cells, strict=True)), f"{last}."])
