"""Each game's rules in the project's own words: its page of the manual, cut into chapters."""

import re
from functools import cache
from typing import NamedTuple

from earpiece.assets import ASSETS


class Chapter(NamedTuple):
    title: str
    html: str


@cache
def chapters(game: str) -> list[Chapter]:
    from markdown_it import MarkdownIt  # slow to import, and seldom needed

    page = (ASSETS / "docs" / f"{game}.md").read_text(encoding="utf-8")
    unlinked = re.sub(r"\[([^]]+)]\([^)]+\)", r"\1", page)  # the links lead into the repository
    _, *sections = re.split(r"^## ", unlinked, flags=re.MULTILINE)
    render = MarkdownIt("js-default").render
    return [Chapter(title, render(text)) for title, text in (section.split("\n", 1) for section in sections)]
