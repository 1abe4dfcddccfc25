"""Mending a transcript that made no sense. It is for speech alone: what is typed is meant as it is spelt."""

import re

from earpiece.rules.view import View
from earpiece.voice.phrases.book import book_of
from earpiece.voice.phrases.words import likeness, plain, sound_of, words_of

_NEAR = 0.75  # as "Margaret" is to "Margot"
_SHORTEST = 4  # letters


def mended(text: str, view: View) -> str:
    """With the usual slips put right, and each strange name taken for the one in sight that it sounds like."""
    book = book_of(view.game)
    for slip, meant in book.slips.items():
        text = re.sub(rf"(?i)\b{re.escape(slip)}\b", meant, text)
    names = [one.name for one in view.cast.values() if one.active] + [person.name for person in view.people]
    parts = {plain(part): part for name in names for part in (name, *name.split()) if len(part) >= _SHORTEST}
    for word in reversed(words_of(text)):
        written = text[word.start : word.end]
        # A transcriber gives a capital to what it takes for a name.
        if written.istitle() and len(written) >= _SHORTEST and book.grammar.is_telling(word.plain):
            near = {part: likeness(sound_of(word.plain), sound_of("".join(said))) for said, part in parts.items()}
            if near and (word.plain,) not in parts and near[name := max(near, key=near.__getitem__)] >= _NEAR:
                text = text[: word.start] + name + text[word.end :]
    return text
