"""What the bridge and its listening process say to each other."""

from typing import Literal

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


class Answer(Struct):
    speech: bool = False
    text: str = ""
    refused: str = ""  # a refusal's code, when `text` is its message
