"""The rules as a table plays them, for reading: the one-minute primer, and the passage behind each game term."""

from msgspec import Struct

from earpiece.questions.lexicon import items, lexicon
from earpiece.rulebooks import as_played, passages
from earpiece.rules.view import View


class Shown(Struct):
    chapter: str
    title: str
    text: str
    terms: list[str]  # the words on the screen that it explains


class Primer(Struct):
    primer: list[str]  # titles
    passages: list[Shown]


def primer_of(view: View) -> Primer:
    words = lexicon(view.game)
    shown = [
        Shown(chapter, title, as_played(view.game, title, view.house_rules), items(words.terms.get(title, "")))
        for chapter, title, _ in passages(view.game).values()
    ]
    return Primer(words.primer, shown)
