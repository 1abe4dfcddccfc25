"""From briefing to debrief."""

from collections.abc import Iterable
from typing import Any

from msgspec import json

from earpiece.rules.events import Event
from earpiece.rules.mission import intel, people
from earpiece.rules.mission.playbook import playbook_of
from earpiece.rules.mission.progress import in_hiding, scene_of, script_of, under_way
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json, Progress
from earpiece.rules.turn import Turn, Verbs

MOST_IN_A_SCENE = 100  # enemies

verbs = Verbs(intel.verbs | people.verbs)


@verbs.add(gm_only=True)
def open_mission(turn: Turn[Any], *, mission: Json, recruit: bool | None = None) -> None:
    """The ready-made spies join if `recruit` says so, and by default if the table has no living spy."""
    state = turn.state
    if mission["game"] != turn.game.name:
        raise AgainstTheRules(f"That mission is for another game. This table plays {turn.game.title}.")
    _clear_stage(turn)
    state.mission = Progress(script=json.encode(mission).decode(), opened=turn.action)
    turn.tell(Event("mission_opens", f"A new mission: {mission['title']}"))
    if mission.get("house_rules"):
        turn.play({"type": "house_rules", "set": mission["house_rules"]})
    if recruit or (recruit is None and all(spy.defeated for spy in state.spies.values())):
        for sheet in mission.get("spies", ()):
            turn.play({"type": "add_spy", **sheet})


@verbs.add(gm_only=True)
def enter_scene(turn: Turn[Any], *, scene: int | None = None) -> None:
    progress, playbook = under_way(turn.state), playbook_of(turn)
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
    turn.tell(Event("scene_opens", f"Scene: {entered['title']}", title=entered["title"], scene=number))
    playbook.set_scene(turn, mission, entered)
    progress.cast += bring_enemies(turn, entered.get("enemies", ()))
    if entered.get("fight", True):
        start_fight(turn)


@verbs.add(gm_only=True)
def reinforce(turn: Turn[Any]) -> None:
    progress = under_way(turn.state)
    if not (hidden := in_hiding(turn.state)):
        raise AgainstTheRules("Nobody in this scene is still hidden.")
    narrate(turn, scene_of(progress).get("entrance"))
    for key in hidden:
        turn.game.override(turn, key, {"hidden": False})
        turn.tell(Event("enemy_appears", f"{turn.state.enemies[key].name} appears.", enemy=key))
    start_fight(turn)


@verbs.add(gm_only=True)
def award_milestone(turn: Turn[Any]) -> None:
    progress = under_way(turn.state)
    if not milestone_waits(progress):
        raise AgainstTheRules("This scene has no milestone left to award.")
    progress.milestones.append(progress.scene)
    turn.tell(Event("milestone", f"Milestone: {scene_of(progress)['milestone']}"))
    playbook_of(turn).give_reward(turn)


@verbs.add(gm_only=True)
def close_mission(turn: Turn[Any], *, success: bool = True) -> None:
    progress = under_way(turn.state)
    _clear_stage(turn)
    progress.over, progress.success = True, success
    turn.tell(Event("mission_closes", "Mission accomplished." if success else "The mission has failed."))


def narrate(turn: Turn[Any], text: str | None) -> None:
    """What a mission has written for a table with no GM to tell it."""
    if text and turn.state.house_rules.directed:
        turn.tell(Event("story", " ".join(text.split())))


def raise_alarm(turn: Turn[Any]) -> None:
    if in_hiding(turn.state):
        reinforce(turn)
    else:
        start_fight(turn)


def milestone_waits(progress: Progress) -> bool:
    return "milestone" in scene_of(progress) and progress.scene not in progress.milestones


def bring_enemies(turn: Turn[Any], listed: Iterable[Json]) -> list[str]:
    sheets = [dict(sheet) for sheet in listed]
    arrivals: list[str] = []
    each = sum(sheet.get("count", 1) for sheet in sheets if sheet.get("per_spy"))
    room = MOST_IN_A_SCENE - sum(sheet.get("count", 1) for sheet in sheets if not sheet.get("per_spy"))
    team = turn.keep("team", max(1, min(len(turn.state.active_spies()), room // max(each, 1))))
    for sheet in sheets:
        count = sheet.get("count", 1) * (team if sheet.pop("per_spy", False) else 1)
        turn.play({**sheet, "type": "add_enemy", "count": count})
        arrivals += list(turn.state.enemies)[-count:]
    return arrivals


def start_fight(turn: Turn[Any]) -> None:
    if turn.state.active_spies() and turn.state.active_enemies():
        playbook_of(turn).start_fight(turn)


def _clear_stage(turn: Turn[Any]) -> None:
    playbook_of(turn).stop_fight(turn)
    if progress := turn.state.mission:
        # Not by `remove`: a line of log for each fallen guard would bury the new scene.
        for key in progress.cast:
            turn.state.enemies.pop(key, None)
            turn.state.departed.pop(key, None)
        progress.cast, progress.due, progress.wavering = [], {}, {}
        turn.game.settle(turn)
