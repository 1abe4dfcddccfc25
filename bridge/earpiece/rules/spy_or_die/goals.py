"""The checks that a scene offers, and the terms on which Earpiece lets one be rolled."""

from earpiece.rules.mission.directed import uses_weakness
from earpiece.rules.mission.playbook import Pressure
from earpiece.rules.mission.progress import scene_of
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.spy_or_die.rulebook import SKILLS, TALENTS, label
from earpiece.rules.spy_or_die.state import Check, Kind, State, Turn
from earpiece.rules.state import Json
from earpiece.rules.view import Goal

PERSUASION: dict[Pressure, tuple[str, str]] = {
    "lie": ("subterfuge", "deception"),
    "threat": ("leverage", "intensity"),
    "bribe": ("leverage", "deception"),
    "charm": ("composure", "deception"),
}
_WEAK_SPOT_DIE = 6
_NO_SUCH_GOAL = "This scene has no such goal."


def written(state: State) -> list[Json]:
    return list(scene_of(state.mission).get("checks", ())) if state.mission and state.scripted else []


def named(state: State, goal: str) -> Json:
    found = next((check for check in written(state) if check["goal"] == goal), None)
    if found is None:
        raise AgainstTheRules(_NO_SUCH_GOAL)
    return found


def shown(state: State) -> list[Goal]:
    return [
        Goal(
            check["goal"],
            check["talent"],
            check["goal"] in state.tried,
            {"type": "check", "kind": "task", "goal": check["goal"], "skill": _skill(check), "quick": True},
        )
        for check in written(state)
    ]


def terms(turn: Turn, spy: str, kind: Kind, description: str, picks: Json) -> Json:
    """What a Director would allow and add before the dice are rolled."""
    state = turn.state
    directed, roller = state.house_rules.directed, state.active_spy(spy)
    if picks.get("goal") and (kind != "task" or not (turn.limited is None or directed)):
        raise AgainstTheRules(_NO_SUCH_GOAL)
    if not directed:
        return picks
    if kind == "defend" and not (roller.call or turn.again):
        raise AgainstTheRules(f"Nobody is attacking {roller.name} just now.")
    target = state.enemies.get(next(iter(picks.get("enemies") or roller.engaged), ""))
    weak_spot = kind == "attack" and target and uses_weakness(description, target)
    return {"bonus_die": _WEAK_SPOT_DIE, **picks} if weak_spot else picks


def note_try(state: State, check: Check, *, once: bool) -> None:
    """With no GM to say no, a goal gets one try, and so does each skill of each spy's."""
    person = check.person if (check.talent, check.skill) in PERSUASION.values() else ""
    approach = f"{check.talent} {check.skill} on {person}" if person else check.skill
    tried = check.goal or f"{check.spy} {approach}"
    if once and tried in state.tried:
        who, where = state.spies[check.spy].name, f"on {person}" if person else "in this scene"
        had = "That has been tried" if check.goal else f"{who} has tried {label(check.skill)} {where}"
        raise AgainstTheRules(f"{had}. Try another way, or move on.")
    if (once or check.goal) and tried not in state.tried:
        state.tried.append(tried)


def untried(state: State, spy: str) -> list[str]:
    return [skill for skill in SKILLS if f"{spy} {skill}" not in state.tried]


def _skill(check: Json) -> str:
    skill: str = check.get("skill", TALENTS[check["talent"]][0])
    return skill
