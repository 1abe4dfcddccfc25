"""What a transcriber is asked, and what it answers."""

from typing import NamedTuple

from earpiece.voice.listening.clips import Clip


class Job(NamedTuple):
    clip: Clip
    hotwords: str
    unfinished: bool = False  # the key is still held
    careful: bool = False  # a quick hearing made no sense


class Guess(NamedTuple):
    text: str
    behind: float = 0  # how far its log-probability falls short of the first guess's
