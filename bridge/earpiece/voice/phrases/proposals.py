"""How a described task might be rolled: as which of the scene's checks, and with which skill."""

from collections.abc import Sequence

from earpiece.rules.view import Goal, View
from earpiece.voice.phrases.book import Phrasing, book_of
from earpiece.voice.phrases.readings import Reading
from earpiece.voice.phrases.spotting import Phrase
from earpiece.voice.phrases.words import plain

_MOST = 3
_NEAR = 0.45  # to the best reading's cost
_DESCRIBED = 1.3  # a skill that costs more is a guess


def ways_to_roll(best: Reading, readings: Sequence[Reading], phrase: Phrase, view: View) -> list[Reading]:
    """`readings` are ranked. The scene's checks come first, if the words name one or describe its skill."""

    def way(goal: Goal, skill: str = "") -> Reading:
        return best._replace(values=best.values | {"goal": goal.goal, "skill": skill or goal.command["skill"]})

    goals = [goal for goal in view.goals if not goal.tried]
    described = (one.proposed for one in readings if one.proposed and one.cost < _DESCRIBED)
    skills = [how["skill"] for how in described if "goal" not in how][:2]
    if goal := _named(best, phrase, goals):
        own = goal.command["skill"]
        return [way(goal, skill) for skill in dict.fromkeys([own, *skills] if own in skills else [*skills[:1], own])]
    near = [one for one in readings if one.cost < best.cost + _NEAR and not one.problem and one.proposed != {}]
    alike = [way(goal, skill) for skill in skills[:1] for goal in goals if skill in _skills_of(goal, view)]
    taken = {one.values.get("goal") for one in (*alike, *near)}
    others = [way(goal) for goal in goals if goal.goal not in taken and view.house_rules.directed]
    if not near:  # nothing in the words says how, so say what there is to do
        onward = [Reading(action, {}, best.cost) for action in view.actions if action.command["type"] == "move_on"]
        return [*others[:_MOST], best, *onward]
    near = [one for one in near if not any(one.values.get("goal") == goal.values["goal"] for goal in alike)]
    return [*alike, *near][:_MOST] + others[: not alike]


def _named(best: Reading, phrase: Phrase, goals: Sequence[Goal]) -> Goal | None:
    verbs = (verb for sign in phrase.plainly("signs") for verb in sign.meanings if isinstance(verb, Phrasing))
    named = {best.values["goal"]} if "goal" in best.values else {verb.prefer.get("goal") for verb in verbs}
    return next((goal for goal in goals if goal.goal in named), None)


def _skills_of(goal: Goal, view: View) -> set[str]:
    """Its own, and any that has its verb among its deeds."""
    deed, book = " ".join(plain(goal.goal)[:1]), book_of(view.game)
    tasks = (verb for verb in book.verbs if verb.when == book.task.when and deed in verb.deeds)
    return {goal.command["skill"], *(verb.prefer["skill"] for verb in tasks if deed not in book.phrases["vague"])}
