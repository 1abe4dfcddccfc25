"""Choosing among a transcriber's guesses. It does not know the game, so its second guess may be the right one."""

from collections.abc import Sequence

from earpiece.rules.view import View
from earpiece.voice.listening.messages import Guess
from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.understanding import understand
from earpiece.voice.phrases.words import plain

MOST_HEARD = 1000  # characters, as for a typed phrase

_FARTHEST_BEHIND = 2.5  # in log-probability: about a twelfth as likely


def likeliest(guesses: Sequence[Guess], view: View, aim: Aim) -> str:
    """The first guess, unless it makes no sense and a close one does. A question or a negation is never outvoted."""
    texts = [guess.text[:MOST_HEARD] for guess in guesses if guess.behind <= _FARTHEST_BEHIND] or [""]
    distinct = {plain(text): text for text in reversed(texts)}
    for text in sorted(distinct.values(), key=texts.index):
        verdict = understand(text, view, aim).verdict
        if verdict == "sure":
            return text
        if verdict == "talk":
            break
    return texts[0]
