"""A speaker who corrects themselves: "I attack the tall guard, no, wait, the short one"."""

import re
from collections.abc import Iterator
from functools import cache

from earpiece.voice.phrases.book import Book
from earpiece.voice.phrases.spotting import Phrase

_BREAK = r"[,.;!\u2013\u2014\u2026]"
_REPLACEABLE = {"who", "option", "number"}
_MOST = 6


def last_correction(phrase: Phrase, book: Book) -> range:
    """The places of its words, or none. What follows it is what the speaker means."""
    for found in reversed(list(_correction(book).finditer(phrase.text))):
        places = [place for place, word in enumerate(phrase.words) if found.start() <= word.start < found.end()]
        if places[-1] + 1 < len(phrase.words):
            return range(places[0], places[-1] + 1)
    return range(0)


def rewordings(phrase: Phrase, correction: range) -> Iterator[str]:
    """Where the second thought is only a name or a number: the first, with it in place of each of its own."""
    words = phrase.words
    if not correction or len(words) > phrase.reach:
        return
    goes_on = (at for at in range(correction.stop + 1, len(words)) if words[at].pause and phrase[at] == "and")
    end = next(goes_on, len(words))
    later = [place for place in range(correction.stop, end) if not phrase.is_filler(place)]
    if not all(phrase.kinds_at[place] & _REPLACEABLE for place in later):
        return
    kinds = {kind for place in later for kind in phrase.kinds_at[place] & _REPLACEABLE}
    meant = phrase.said(correction.stop, end).rstrip("!?")
    firm = any(phrase[place] in phrase.grammar.firm for place in correction)
    mark = "" if firm and not phrase.text.endswith("?") else "?"  # a question is only ever a button
    earlier = [one for one in phrase.mentions if one.kind in kinds and one.end <= correction.start]
    for start, stop in sorted({(mention.start, mention.end) for mention in earlier})[-_MOST:]:
        rest = phrase.text[words[stop - 1].end : words[correction.start - 1].end]
        yield f"{phrase.text[: words[start].start]}{meant}{rest}{mark}{phrase.text[words[end - 1].end :].rstrip('?')}"


@cache
def _correction(book: Book) -> re.Pattern[str]:
    """Only as a clause of its own, which "no" in "no dodge" is not."""
    alone, leading = ("|".join(book.phrases[kind]) for kind in ("correction", "replacement"))
    last = rf"(?:{alone})\s*{_BREAK}|(?:{leading})\b"
    paused = rf"(?:^|{_BREAK})\s*(?:(?:{alone})\b(?:\s|{_BREAK})*){{0,6}}(?:{last})"
    return re.compile(rf"{paused}|\b(?:{leading})\b", re.IGNORECASE)
