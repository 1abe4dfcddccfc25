"""How a described task might be rolled: as which of the scene's checks, and with which skill."""

from collections.abc import Sequence

from earpiece.rules.view import View
from earpiece.voice.phrases.book import Phrasing
from earpiece.voice.phrases.readings import Reading
from earpiece.voice.phrases.spotting import Phrase

_MOST = 3
_NEAR = 0.45  # to the best reading's cost
_DESCRIBED = 1.0  # a skill that costs more is a guess


def ways_to_roll(best: Reading, readings: Sequence[Reading], phrase: Phrase, view: View) -> list[Reading]:
    """`readings` are ranked. A check that is named takes the skills that the words suggest, and its own."""

    def way(goal: str, skill: str) -> Reading:
        return best._replace(values=best.values | {"goal": goal, "skill": skill})

    goals = {goal.goal: goal.command["skill"] for goal in view.goals if not goal.tried}
    described = (one.proposed for one in readings if one.proposed and one.cost < _DESCRIBED)
    skills = [how["skill"] for how in described if "goal" not in how][:2]
    meanings = (verb for sign in phrase.plainly("signs") for verb in sign.meanings if isinstance(verb, Phrasing))
    named = [best.values.get("goal"), *sorted(verb.prefer["goal"] for verb in meanings if "goal" in verb.prefer)]
    if goal := next(filter(None, named), None):
        own = goals[goal]
        return [way(goal, skill) for skill in dict.fromkeys([own, *skills] if own in skills else [*skills[:1], own])]
    near = [one for one in readings if one is not best and one.cost < best.cost + _NEAR and one.proposed != {}]
    shown = {one.values.get("goal") for one in near}
    alike = [way(goal, own) for goal, own in goals.items() if goal not in shown and (not skills or own == skills[0])]
    return [best, *alike, *(one for one in near if not one.problem)][:_MOST]
