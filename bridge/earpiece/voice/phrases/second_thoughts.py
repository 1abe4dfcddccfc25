"""A speaker who corrects themselves: "I attack the tall guard, no, wait, the short one"."""

from collections.abc import Iterator

from earpiece.voice.phrases.lexicon import Kind
from earpiece.voice.phrases.spotting import Phrase

_REPLACEABLE: set[Kind] = {"who", "option", "number"}
_MOST = 6


def rewordings(phrase: Phrase) -> Iterator[str]:
    """Where the second thought is only a name or a number: the first, with it in place of each of its own."""
    correction, words = phrase.correction, phrase.words
    if not correction or len(words) > phrase.reach:
        return
    later = [place for place in range(correction.stop, len(words)) if not phrase.is_filler(place)]
    if not all(phrase.kinds_at[place] & _REPLACEABLE for place in later):
        return
    kinds = {kind for place in later for kind in phrase.kinds_at[place] & _REPLACEABLE}
    meant = phrase.text[words[correction.stop].start :].rstrip(".!?")
    firm = any(words[place].plain in phrase.grammar.firm for place in correction)
    mark = "" if firm and not phrase.text.endswith("?") else "?"  # a question is only ever a button
    earlier = [one for one in phrase.mentions if one.kind in kinds and one.end <= correction.start]
    for start, end in sorted({(mention.start, mention.end) for mention in earlier})[-_MOST:]:
        rest = phrase.text[words[end - 1].end : words[correction.start - 1].end]
        yield f"{phrase.text[: words[start].start]}{meant}{rest}{mark}"
