"""What someone sounds like, whichever engine speaks."""

from typing import Protocol

from msgspec import Struct


class Voice(Struct, frozen=True):
    kind: str  # narrator, male or female
    number: int = 0  # picks among an engine's voices of that kind
    pitch: float = 1.0
    rate: float = 1.0

    @property
    def playback(self) -> float:
        """How much faster a listener plays a clip, to give it this pitch. Clips are made slower to match.

        An enemy is never at 1, so none sounds like a narrator made from the same recordings.
        """
        if self.kind == "narrator":
            return 1.0
        shift = float(self.pitch**0.35)
        return round(shift * 1.06 if shift >= 1 else shift / 1.06, 3)

    @property
    def speed(self) -> float:
        return round(self.rate / self.playback, 3)


class Engine(Protocol):
    """Makes clips in the bridge. The browser's own speech needs none."""

    most_ahead: int  # clips worth making on a guess, after each command

    def pieces(self, text: str) -> list[str]:
        """The parts of a line that become one clip each."""

    async def clip(self, voice: Voice, text: str) -> bytes:
        """MP3, which every browser plays. Raises Fault."""

    async def close(self) -> None: ...
