"""What the command box does with words that are no move in the game: a question, a request, a word with someone."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from msgspec import Struct

from earpiece.rules.state import Command
from earpiece.voice.phrases.readings import Aim
from earpiece.web.routing import Context


class Said(NamedTuple):
    id: str
    text: str
    aim: Aim


class Proposal(Struct):
    """A command that one click plays."""

    label: str
    command: Command
    group: str = "extra"
    cost: str | None = None
    warning: str | None = None
    odds: bool = False


class Answer(Struct):
    """Shown to the speaker alone."""

    message: str
    readings: list[Proposal] = []


Answerer = Callable[[Context, Said], Awaitable[Answer | None]]  # None: those words are not for me
