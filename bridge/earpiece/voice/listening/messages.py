"""What a transcriber answers."""

from typing import NamedTuple


class Guess(NamedTuple):
    text: str
    behind: float = 0  # how far its log-probability falls short of the first guess's
