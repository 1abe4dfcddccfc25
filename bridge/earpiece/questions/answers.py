"""One question, one short answer: from the table if it is about the table, or else from the rule text."""

import re
from functools import cache
from textwrap import shorten
from typing import Literal

from msgspec import Struct

from earpiece.questions.at_table import about_table, template
from earpiece.questions.lexicon import lexicon
from earpiece.questions.search import index
from earpiece.questions.stems import bare
from earpiece.rulebooks import as_played, changes
from earpiece.rules.state import Player
from earpiece.rules.view import View
from earpiece.tables.table import Table

MOST_ASKED = 500  # characters
MOST_SAID = 600
_MOST_PASSAGES = 3
SILENT = "The rules do not say. That is the GM's call."


class Reply(Struct):
    answer: str
    source: Literal["rules", "table", "llm", "none"]


@cache
def prepare(game: str) -> None:
    """Everything slow, so that a thread can do it before the first question."""
    index(game).find("misspelt")
    for fact in lexicon(game).facts:
        template(fact.says)


def answer(question: str, table: Table, player: Player, selected: str | None = None) -> Reply:
    view = table.view(player)
    if re.search(lexicon(view.game).cues.house_rules, bare(question)):
        changed = " ".join(f"{rule}." for rule in changes(view.game, view.house_rules).values())
        return Reply(clipped(changed or "This table has changed no house rule."), "table")
    if said := about_table(question, view, table.log, selected):
        return Reply(clipped(said), "table")
    found = index(view.game).find(question)
    if found.verdict != "answered":
        return Reply(SILENT, "none")
    said, *others = (quoted(view, title) for title in found.titles[: min(found.close, _MOST_PASSAGES)])
    for other in others:
        if len(said) + len(other) < MOST_SAID:
            said += f"\n{other}"
    return Reply(clipped(said), "rules")


def quoted(view: View, title: str) -> str:
    return f"{title}: {as_played(view.game, title, view.house_rules)}"


def clipped(text: str) -> str:
    return text if len(text) <= MOST_SAID else shorten(text, MOST_SAID, placeholder="…")
