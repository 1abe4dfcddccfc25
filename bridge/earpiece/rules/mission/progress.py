"""Reading a table's place in its mission."""

from functools import lru_cache

from msgspec import json

from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import AnyState, Json, Progress


def script_of(progress: Progress) -> Json:
    """The whole mission, secrets and all. Shared between callers: do not change it."""
    return _decoded(progress.script)


def scene_of(progress: Progress, number: int | None = None) -> Json:
    """A scene, by default the present one. The briefing is an empty scene."""
    number = progress.scene if number is None else number
    scenes: list[Json] = script_of(progress)["scenes"]
    if number > len(scenes):
        raise AgainstTheRules(f"The mission has no scene {number}: it ends with scene {len(scenes)}.")
    return scenes[number - 1] if number else {}


def under_way(state: AnyState) -> Progress:
    if state.mission is None or state.mission.over:
        raise AgainstTheRules("No mission is under way.")
    return state.mission


def in_hiding(state: AnyState) -> list[str]:
    """The scene's enemies who have yet to appear."""
    cast = state.mission.cast if state.mission else ()
    return [key for key in cast if (enemy := state.enemies.get(key)) and enemy.hidden and not enemy.defeated]


def setting(state: AnyState) -> str:
    """Where the spies are, in words that the whole table has heard."""
    if state.mission is None or state.mission.over:
        return ""
    script, scene = script_of(state.mission), scene_of(state.mission)
    where = f"{scene['title']}. {scene.get('read_aloud', '')}" if scene else script["briefing"]
    return " ".join(f"{script['title']}: {where}".split())


@lru_cache(maxsize=16)
def _decoded(script: str) -> Json:
    mission: Json = json.decode(script)
    return mission
