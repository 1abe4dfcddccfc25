"""The one source of chance."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from earpiece.rules.refusals import AgainstTheRules

MOST_SIDES = 20

Face = int | str
Faces = dict[str, list[Face]]
_F = TypeVar("_F", int, str)


class Dice:
    """Chance for one command, by the name of each die.

    Faces `reported` from a physical table come first and must be possible. Faces `kept` from an earlier play of the
    command come next, where they still fit. The rest are rolled.
    """

    def __init__(
        self,
        random: Callable[[], Random],
        reported: Mapping[str, Sequence[Face]] | None = None,
        kept: Mapping[str, Sequence[Face]] | None = None,
    ) -> None:
        self._random = random
        self._reported = reported or {}
        self._kept = kept or {}
        self.rolled: Faces = {}

    def repeats(self, name: str) -> bool:
        """Whether this die is only showing what it showed before."""
        return name in self._kept and name not in self._reported

    def roll(self, name: str, sides: int) -> int:
        return self.pick(name, range(1, sides + 1), lambda face: f"A d{sides} has no {face}.")

    def pick(self, name: str, options: Sequence[_F], impossible: Callable[[Face], str] = "No {} here.".format) -> _F:
        so_far = self.rolled.setdefault(name, [])
        nth = slice(len(so_far), len(so_far) + 1)
        reported = self._reported.get(name, ())
        for face in reported:
            if face not in options:
                raise AgainstTheRules(impossible(face))
        known = reported[nth] or self._kept.get(name, ())[nth]
        fits = known and known[0] in options
        face = options[options.index(known[0])] if fits else self._random().choice(options)
        so_far.append(face)
        return face

    def unused(self) -> Faces:
        """The faces that were reported and never called for."""
        spare = {name: list(faces[len(self.rolled.get(name, ())) :]) for name, faces in self._reported.items()}
        for face in (face for faces in spare.values() for face in faces):
            if face not in range(1, MOST_SIDES + 1):
                raise AgainstTheRules(f"No die has a {face}.")
        return {name: faces for name, faces in spare.items() if faces}
