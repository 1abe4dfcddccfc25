"""Earpiece in the GM's place: it hands over what is earned, springs the ambush and moves the story on."""

import re
from collections.abc import Iterator
from typing import Any

from earpiece.rules.actions import Action
from earpiece.rules.mission import intel, steps
from earpiece.rules.mission.playbook import Playbook, playbook_of
from earpiece.rules.mission.progress import in_hiding, scene_of, script_of, under_way
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import AnyState, Command, Enemy, Progress
from earpiece.rules.turn import Turn, Verbs

# The first letters of a word stand for all its forms.
_TELLING = re.compile(r"\b(?!(?:the\w{0,2}|and|his|her|him|its|are|has|not|for|you|with|that|from|into|will)\b)\w{3,4}")

verbs = Verbs()


def next_step(playbook: Playbook[Any], state: AnyState) -> Command | None:
    """What a GM would do now without being asked."""
    if not state.house_rules.directed:
        return None
    progress = state.mission if state.mission and not state.mission.over else None
    if progress and (what := next((what for what in progress.due if intel.untold(progress, what)), None)):
        return {"type": "reveal", "what": what}
    if (step := playbook.direct(state)) or state.pending or not (progress and progress.scene):
        return step
    if state.spies and all(spy.defeated or spy.away for spy in state.spies.values()):
        return (
            {"type": "close_mission", "success": False} if any(spy.defeated for spy in state.spies.values()) else None
        )
    beaten = any(enemy.defeated for key, enemy in state.enemies.items() if key in progress.cast)
    return {"type": "reinforce"} if beaten and in_hiding(state) and not playbook.opposed(state) else None


def own_answer(playbook: Playbook[Any], state: AnyState) -> Command | None:
    """To a question that waits for the GM."""
    return playbook.direct(state) if state.house_rules.directed and state.pending else None


@verbs.add()
def move_on(turn: Turn[Any], *, leaving: int | None = None) -> None:
    """The way out of a scene leads through its ambush, if that is still to come."""
    state, gm, playbook = turn.state, turn.as_gm(), playbook_of(turn)
    progress = under_way(state)
    if not state.house_rules.directed:
        raise AgainstTheRules("The GM moves the story on.")
    if turn.limited is not None and not state.active_spies(turn.player):
        raise NotYours("Only someone with a spy in play can move the story on.")
    if leaving not in (None, progress.scene):
        raise AgainstTheRules("The story has moved on already.")
    if turn.game.moment(state):
        raise AgainstTheRules("Finish the fight first, or get out of it.")
    scene, fled = scene_of(progress), _fleeing(playbook, state, progress)
    if not fled and scene.get("fight", True) and in_hiding(state):
        return gm.play({"type": "reinforce"})
    if not fled:
        _wind_up(gm, progress)
    gm.play({"type": "close_mission", "success": not fled} if _is_last(progress) else {"type": "enter_scene"})
    return None


def offers(playbook: Playbook[Any], state: AnyState, progress: Progress) -> Iterator[Action]:
    """The label is the same whether or not an ambush waits."""
    if progress.over or not state.active_spies():
        return
    label, warning = "Finish the mission" if _is_last(progress) else "Move on", None
    if _fleeing(playbook, state, progress):
        label, warning = "Slip away", "The mission fails" if _is_last(progress) else "This scene's goal is lost"
    command = {"type": "move_on", "leaving": progress.scene}
    yield Action(label if progress.scene else "Begin the mission", command, (), "mission", warning=warning)


def uses_weakness(description: str, enemy: Enemy) -> bool:
    named, said, weak = (set(_TELLING.findall(text.lower())) for text in (enemy.name, description, enemy.weakness))
    return bool(said & weak - named)


def _wind_up(gm: Turn[Any], progress: Progress) -> None:
    scene = scene_of(progress)
    if not scene.get("checks"):  # so there was no way to earn it
        for _ in intel.untold(progress, "intel"):
            gm.play({"type": "reveal"})
    steps.narrate(gm, scene.get("afterwards"))
    if steps.milestone_waits(progress):
        gm.play({"type": "award_milestone"})


def _fleeing(playbook: Playbook[Any], state: AnyState, progress: Progress) -> bool:
    return bool(progress.scene and scene_of(progress).get("fight", True) and playbook.opposed(state))


def _is_last(progress: Progress) -> bool:
    return progress.scene == len(script_of(progress)["scenes"])
