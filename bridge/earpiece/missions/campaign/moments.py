"""Which moments are worth telling again."""

from collections.abc import Iterable, Mapping

from earpiece.missions.recap import Moment
from earpiece.rules.cues import Result

_FINE: Mapping[Result | None, int] = {"enemy_falls": 5, "spy_succeeds": 4, "enemy_foiled": 3, "enemy_hurt": 2}
_BAD: Mapping[Result | None, int] = {"spy_falls": 20, "spy_fails": 6, "enemy_hits": 3, "spy_slips": 2, "spy_misses": 1}
_OWN_WORDS = 4  # a table remembers what a player said better than what the dice did
_MOST_HP = 5  # that count towards a win


def finest(moments: Iterable[Moment]) -> Moment | None:
    return _most(moments, _FINE)


def worst(moments: Iterable[Moment]) -> Moment | None:
    return _most(moments, _BAD)


def _most(moments: Iterable[Moment], weights: Mapping[Result | None, int]) -> Moment | None:
    """Of equals, the latest."""

    def weight(moment: Moment) -> int:
        toughness = moment.foe.sheet["max_hp"] if moment.foe and moment.cue.result == "enemy_falls" else 1
        colour = _OWN_WORDS * bool(moment.words) + bool(moment.invoked) + moment.cue.highlight
        return weights[moment.cue.result] + colour + min(toughness, _MOST_HP) - 1

    return max(reversed([moment for moment in moments if moment.cue.result in weights]), key=weight, default=None)
