"""What the bridge and its listening process say to each other."""

from typing import Literal, NamedTuple

from msgspec import Struct

NICENESS = 5  # enough for clicks to go first, and not so much that a busy Foundry starves it


class Orders(Struct):
    model: str  # empty: only decode, and check for speech
    downloads: str
    may_download: bool
    full_window: bool


class Status(Struct):
    state: Literal["off", "asleep", "absent", "downloading", "loading", "ready", "failed"]
    message: str
    progress: float | None = None


class Job(Struct):
    sound: bytes
    container: str
    hotwords: str


class Guess(NamedTuple):
    text: str
    behind: float = 0  # how far its log-probability falls short of the first guess's


class Answer(Struct):
    speech: bool = False
    guesses: list[Guess] = []
    refused: tuple[str, str] | None = None  # a refusal's code and message
