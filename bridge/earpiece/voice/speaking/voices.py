"""What someone sounds like, whichever engine speaks."""

from typing import Literal

from msgspec import Struct

Effect = Literal["", "robot", "giant", "radio"]


class Voice(Struct, frozen=True):
    kind: str  # narrator, male or female
    number: int = 0  # picks among an engine's voices of that kind
    pitch: float = 1.0
    rate: float = 1.0
    names: tuple[str, ...] = ()  # the voices that suit it best, for an engine that has them
    effect: Effect = ""  # each listener's browser adds it to a clip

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
