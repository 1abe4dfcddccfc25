"""Choosing among a transcriber's guesses. It does not know the game, so its second guess may be the right one."""

from collections.abc import Sequence
from typing import NamedTuple

from earpiece.rules.view import View
from earpiece.voice.listening.messages import Guess
from earpiece.voice.phrases.mending import mended
from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.understanding import Understanding, understand
from earpiece.voice.phrases.words import plain

MOST_HEARD = 1000  # characters, as for a typed phrase

_FARTHEST_BEHIND = 2.5  # in log-probability: about a twelfth as likely
_NECK_AND_NECK = 0.4  # about two thirds as likely


class Heard(NamedTuple):
    text: str
    disputed: bool = False  # it would act, but a guess that is nearly as likely would not


def likeliest(guesses: Sequence[Guess], view: View, aim: Aim) -> Heard:
    """The first guess, unless it makes no sense and a close one does. A question or a negation is never outvoted."""
    distinct: dict[tuple[str, ...], Guess] = {}
    for text, behind in (guess for guess in guesses if guess.behind <= _FARTHEST_BEHIND):
        distinct.setdefault(plain(text[:MOST_HEARD]), Guess(text[:MOST_HEARD], behind))
    ranked = list(distinct.values())
    buttons: list[Understanding] = []
    for place, guess in enumerate(ranked):
        meant = understand(guess.text, view, aim)
        if meant.verdict == "sure" and all(_allows(one, meant) for one in buttons):
            close = (one.text for one in ranked[place + 1 :] if one.behind <= guess.behind + _NECK_AND_NECK)
            rivals = (understand(text, view, aim) for text in close)
            return Heard(guess.text, not all(one.verdict == "sure" and _allows(one, meant) for one in rivals))
        if meant.verdict == "talk":
            break
        buttons += [meant] * (meant.verdict == "choose")
    return Heard(ranked[0].text if ranked else "")


def likeliest_mended(guesses: Sequence[Guess], view: View, aim: Aim) -> str:
    """For a second hearing. One that is clear as it stands is left alone."""
    as_heard = likeliest(guesses, view, aim).text
    if understand(as_heard, view, aim).verdict == "sure":
        return as_heard
    return likeliest([Guess(mended(text[:MOST_HEARD], view), behind) for text, behind in guesses], view, aim).text


def may_be_misheard(text: str, understanding: Understanding, view: View) -> bool:
    """A described task is a button however well it was heard, so it need not wait for a second hearing."""
    described = understanding.verdict == "choose" and understanding.readings[0].proposed
    return understanding.verdict != "sure" and not (described and mended(text, view) == text)


def is_better(second: Understanding, first: Understanding) -> bool:
    """Talk never becomes a move by being heard twice."""
    return bool(second.readings) and first.verdict != "talk"


def _allows(rival: Understanding, sure: Understanding) -> bool:
    return any(reading.gist == sure.readings[0].gist for reading in rival.readings)
