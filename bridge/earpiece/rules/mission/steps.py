"""From briefing to debrief."""

from typing import Any

from msgspec import json

from earpiece.rules.mission import intel
from earpiece.rules.mission.progress import in_hiding, scene_of, script_of, under_way
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json, Progress
from earpiece.rules.turn import Turn, Verbs

verbs = Verbs(intel.verbs)


@verbs.add(gm_only=True)
def open_mission(turn: Turn[Any], *, mission: Json, recruit: bool | None = None) -> None:
    """The ready-made spies join if `recruit` says so, and by default if the table has no living spy."""
    state = turn.state
    if mission["game"] != turn.game.name:
        raise AgainstTheRules(f"That mission is for another game. This table plays {turn.game.title}.")
    _clear_stage(turn)
    state.mission = Progress(script=json.encode(mission).decode(), opened=turn.action)
    turn.tell("mission_opens", f"A new mission: {mission['title']}")
    if mission.get("house_rules"):
        turn.play({"type": "house_rules", "set": mission["house_rules"]})
    if recruit or (recruit is None and all(spy.defeated for spy in state.spies.values())):
        for sheet in mission.get("spies", ()):
            turn.play({"type": "add_spy", **sheet})


@verbs.add(gm_only=True)
def enter_scene(turn: Turn[Any], *, scene: int | None = None) -> None:
    progress, playbook = under_way(turn.state), turn.game.playbook
    number = scene or progress.scene + 1
    mission, entered = script_of(progress), scene_of(progress, number)
    if not turn.state.active_spies():
        away = not all(spy.defeated for spy in turn.state.spies.values())
        cure = "Bring back one who is away, or put their token on the active map." if away else "Add one first."
        raise AgainstTheRules(f"A scene needs a spy who is standing. {cure}")
    _clear_stage(turn)
    if not progress.visited:
        playbook.begin(turn, mission)
    progress.scene = number
    progress.visited = [*(earlier for earlier in progress.visited if earlier != number), number]
    turn.tell("scene_opens", f"Scene: {entered['title']}", title=entered["title"], scene=number)
    playbook.set_scene(turn, mission, entered)
    _bring_enemies(turn, progress, entered)
    if entered.get("fight", True):
        _start_fight(turn)


@verbs.add(gm_only=True)
def reinforce(turn: Turn[Any]) -> None:
    under_way(turn.state)
    if not (hidden := in_hiding(turn.state)):
        raise AgainstTheRules("Nobody in this scene is still hidden.")
    for key in hidden:
        turn.game.override(turn, key, {"hidden": False})
        turn.tell("enemy_appears", f"{turn.state.enemies[key].name} appears.", enemy=key)
    _start_fight(turn)


@verbs.add(gm_only=True)
def award_milestone(turn: Turn[Any]) -> None:
    progress = under_way(turn.state)
    if not milestone_waits(progress):
        raise AgainstTheRules("This scene has no milestone left to award.")
    progress.milestones.append(progress.scene)
    turn.tell("milestone", f"Milestone: {scene_of(progress)['milestone']}")
    turn.game.playbook.give_reward(turn)


@verbs.add(gm_only=True)
def close_mission(turn: Turn[Any], *, success: bool = True) -> None:
    progress = under_way(turn.state)
    _clear_stage(turn)
    progress.over, progress.success = True, success
    turn.tell("mission_closes", "Mission accomplished." if success else "The mission has failed.")


def milestone_waits(progress: Progress) -> bool:
    return "milestone" in scene_of(progress) and progress.scene not in progress.milestones


def _bring_enemies(turn: Turn[Any], progress: Progress, scene: Json) -> None:
    for sheet in map(dict, scene.get("enemies", ())):
        times = len(turn.state.active_spies()) if sheet.pop("per_spy", False) else 1
        count = sheet.pop("count", 1) * times
        for number in range(1, count + 1):
            name = f"{sheet['name'][:76]} {number}" if count > 1 else sheet["name"]
            turn.play({**sheet, "type": "add_enemy", "name": name})
            progress.cast.append(next(reversed(turn.state.enemies)))


def _start_fight(turn: Turn[Any]) -> None:
    if turn.state.active_spies() and turn.state.active_enemies():
        turn.game.playbook.start_fight(turn)


def _clear_stage(turn: Turn[Any]) -> None:
    turn.game.playbook.stop_fight(turn)
    if progress := turn.state.mission:
        # Not by `remove`: a line of log for each fallen guard would bury the new scene.
        for key in progress.cast:
            turn.state.enemies.pop(key, None)
            turn.state.departed.pop(key, None)
        progress.cast, progress.due = [], {}
        turn.game.settle(turn)
