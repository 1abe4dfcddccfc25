"""Enemies who got away, and what they remember."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from earpiece import schemas
from earpiece.missions.mistakes import schema_reference
from earpiece.missions.reading import plain
from earpiece.missions.recap import Foe, Moment, Recap
from earpiece.rules.game import AnyGame
from earpiece.rules.state import AnyState, Command

# What an enemy is likeliest to bring up, the likeliest first. "enemy_falls" is a colleague's end.
_SORE = ("enemy_hurt", "spy_falls", "enemy_foiled", "enemy_falls", "spy_fails", "spy_misses", "enemy_hits")


class Career(NamedTuple):
    """An enemy's latest appearance, and the one before it."""

    foe: Foe
    recap: Recap
    earlier: "Career | None"

    @property
    def is_return(self) -> bool:
        """In a later mission or by the GM's hand, and not because a scene was started again."""
        return self.earlier is not None and (self.earlier.recap is not self.recap or self.foe.called_in)

    def memories(self) -> list[Moment]:
        """What was done to it, by it and to those beside it, the latest first."""
        found: list[Moment] = []
        career: Career | None = self
        while career:
            colleagues = [moment for moment in career.foe.scene.moments if moment.cue.result == "enemy_falls"]
            found += reversed([*colleagues, *career.foe.moments])
            career = career.earlier
        return [moment for moment in found if moment.cue.result in _SORE]

    def sore_points(self, spies: Container[str] | None = None) -> list[Moment]:
        """The sorest first. It speaks only of these `spies`, and of those whom it felled."""
        kept = (one for one in self.memories() if spies is None or one.spy in spies or one.cue.result == "spy_falls")
        return sorted(kept, key=lambda one: (not (one.words or one.invoked), _SORE.index(one.cue.result or "")))


def careers(recaps: Sequence[Recap]) -> list[Career]:
    """Of everyone who has not been defeated, the last seen last. This mission's Guard 2 is not the last one's."""
    loose: dict[str, Career] = {}
    for recap in recaps:
        for foe in recap.foes:
            name = plain(foe.name).removeprefix("the_") or foe.name
            earlier = loose.pop(name, None) if foe.named or foe.stayed else None
            if not foe.defeated and (earlier or (foe.hostile and (foe.named or foe.moments))):
                loose.pop(name, None)
                loose[name] = Career(foe, recap, earlier)
    return list(loose.values())


def at_large(recaps: Sequence[Recap], state: AnyState) -> list[Career]:
    """Those who have left the table, the latest first. One of a crowd counts once it has crossed a spy."""
    return [career for career in reversed(careers(recaps)) if career.foe.key not in state.enemies]


def summons(game: AnyGame, foe: Foe) -> Command:
    """Brings it into the scene healed, with whatever else a mission could have said of it."""
    written = schemas.schema(schema_reference(game))
    for listed in ("scenes", "enemies"):
        written = written.get("properties", {}).get(listed, {}).get("items", {})
    sheet = {name: foe.sheet[name] for name in written.get("properties", ()) if name in foe.sheet}
    healed = {**sheet, "name": foe.name, "hp": max(1, foe.sheet["max_hp"])}
    return {"type": "announce", "text": "Look who's back.", "enemies": [healed]}
