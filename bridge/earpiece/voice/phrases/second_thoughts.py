"""A speaker who corrects themselves: "I attack the tall guard, no, wait, the short one"."""

from collections.abc import Iterator

from earpiece.voice.phrases.lexicon import Kind
from earpiece.voice.phrases.spotting import Phrase

_REPLACEABLE: tuple[Kind, ...] = ("who", "option", "number")
_MOST = 6


def rewordings(phrase: Phrase) -> Iterator[str]:
    """Where the second thought is only a name or a number: the first, with it in place of each of its own."""
    correction, words = phrase.correction, phrase.words
    later = [mention for mention in phrase.plainly((*_REPLACEABLE, "verb")) if mention.start >= correction.stop]
    if not (correction and later) or any(mention.kind == "verb" for mention in later):
        return
    kinds, meant = {mention.kind for mention in later}, phrase.text[words[correction.stop].start :].rstrip(".!")
    earlier = [one for one in phrase.mentions if one.kind in kinds and one.end <= correction.start]
    for start, end in sorted({(mention.start, mention.end) for mention in earlier})[-_MOST:]:
        rest = phrase.text[words[end - 1].end : words[correction.start - 1].end]
        yield f"{phrase.text[: words[start].start]}{meant}{rest}{'?' * phrase.text.endswith('?')}"
