"""Finding where a speaker corrects themselves."""

import re
from functools import cache

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.words import Word

_BREAK = r"[,.;!\u2013\u2014\u2026]"


def last_correction(text: str, words: list[Word], book: Book) -> range:
    """The places of its words, or none. What follows it is what the speaker means."""
    for found in reversed(list(_correction(book).finditer(text))):
        places = [place for place, word in enumerate(words) if found.start() <= word.start < found.end()]
        if places[-1] + 1 < len(words):
            return range(places[0], places[-1] + 1)
    return range(0)


@cache
def _correction(book: Book) -> re.Pattern[str]:
    """Only as a clause of its own, which "no" in "no dodge" is not."""
    alone, leading = ("|".join(phrases) for phrases in (book.corrections, book.replacements))
    last = rf"(?:{alone})\s*{_BREAK}|(?:{leading})\b"
    return re.compile(rf"(?:^|{_BREAK})\s*(?:(?:{alone})\b(?:\s|{_BREAK})*){{0,6}}(?:{last})", re.IGNORECASE)
