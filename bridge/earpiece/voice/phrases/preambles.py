"""What may come before a command and be set aside: "my bad, undo", "I'm not dodging, I'll take it"."""

from collections.abc import Iterator

from earpiece.voice.phrases.spotting import Phrase

_LONGEST = 14  # words
_LONGEST_UNBROKEN = 6  # where no pause ends it: "I draw my sword and attack"


def preamble_ends(phrase: Phrase, start: int, *, has_subject: bool) -> Iterator[int]:
    """Each place at which the command might begin."""
    words, grammar = phrase.words, phrase.grammar
    opens_a_clause = start == 0 or words[start].pause
    named: set[str] = set()
    doubted = denied = False
    for place in range(start, min(start + _LONGEST, phrase.reach - 1)):
        word, following = words[place], words[place + 1]
        if word.plain in grammar.frames:
            return
        if phrase.doubts(place) and place not in phrase.correction:
            if not (opens_a_clause and word.plain in grammar.passing | grammar.denials):
                return
            doubted = True
        named |= phrase.kinds_at[place]
        denied = word.plain in grammar.denials or (denied and phrase.is_filler(place))
        hesitates = following.plain in grammar.hesitations or following.plain in ("like", "you")
        if following.pause and (denied or word.plain == "to" or (doubted and hesitates)):
            return  # the clause is unfinished: "no need to, uh, undo that"
        if not has_subject and "then" in (later.plain for later in words[place + 1 : place + 3]):
            return  # "three more rounds, then the fight is over"
        light = place - start < _LONGEST_UNBROKEN and not (doubted or "who" in named)
        if place + 1 == phrase.correction.stop and start == 0:
            yield place + 1
        elif "option" in named or {"who", "verb"} <= named:
            continue  # it may be a command in its own right
        elif following.pause or (following.plain in ("and", "then") and light):
            yield place + 1
