"""What many plays of a scene add up to."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from earpiece.rules.play_out import Outcome
from earpiece.rules.state import Json

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """With its 95% confidence interval."""

    value: float
    low: float
    high: float


class Findings(NamedTuple):
    title: str
    runs: int
    won: Estimate
    deaths: Estimate
    figures: dict[str, Estimate]

    def as_json(self) -> Json:
        figures = {name: figure._asdict() for name, figure in self.figures.items()}
        return {**self._asdict(), "won": self.won._asdict(), "deaths": self.deaths._asdict(), "figures": figures}


def findings(title: str, outcomes: Sequence[Outcome]) -> Findings:
    figures = {name: mean([outcome.figures[name] for outcome in outcomes]) for name in outcomes[0].figures}
    won = rate(sum(outcome.won for outcome in outcomes), len(outcomes))
    return Findings(title, len(outcomes), won, mean([outcome.deaths for outcome in outcomes]), figures)


def rate(times: int, tries: int) -> Estimate:
    """Wilson's interval, which holds near 0% and 100%, where most scenes are."""
    centre = (times + _Z**2 / 2) / (tries + _Z**2)
    reach = _Z * math.sqrt(times * (tries - times) / tries + _Z**2 / 4) / (tries + _Z**2)
    share = times / tries
    return Estimate(share, min(share, max(0, centre - reach)), max(share, min(1, centre + reach)))


def mean(values: Sequence[float]) -> Estimate:
    centre, count = fmean(values), len(values)
    reach = _Z * math.sqrt(math.fsum((value - centre) ** 2 for value in values) / max(count - 1, 1) / count)
    return Estimate(centre, centre - reach, centre + reach)
