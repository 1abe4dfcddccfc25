"""One scene of a mission that is still being written, set up as the spies would meet it."""

from random import Random
from typing import Any, NamedTuple

from msgspec import convert, to_builtins

from earpiece.missions import files
from earpiece.missions.mending import playable
from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play
from earpiece.rules.refusals import AgainstTheRules, Malformed
from earpiece.rules.state import AnyState, Json

_WORDS = ("pitch", "notes", "epilogue")
_UNNAMED = "?"


class Rehearsal(NamedTuple):
    game: AnyGame
    state: AnyState  # just before the scene
    scene: int


def scene_in(mission: Json, number: int) -> Json:
    if mistake := files.misshapen(mission):
        raise Malformed(mistake)
    if number > len(scenes := mission.get("scenes", ())):
        raise Malformed(f"The mission has no scene {number}.")
    scene: Json = scenes[number - 1]
    return scene


def rehearsal(mission: Json, number: int, party: AnyState | None = None) -> Rehearsal:
    """The spies are rested, and have the rewards of the earlier scenes. What is unfinished is left out."""
    scene, game = scene_in(mission, number), files.game_of(mission)
    earlier = [{"title": _UNNAMED} | _only(each, "milestone") for each in mission["scenes"][: number - 1]]
    enemies = {"enemies": [{"name": _UNNAMED} | enemy for enemy in scene["enemies"]]} if "enemies" in scene else {}
    settings = {name: value for name, value in mission.items() if name not in _WORDS}
    scenes = [*earlier, scene | enemies | {"title": scene.get("title", "").strip() or _UNNAMED}]
    script, _ = playable(settings | {"title": game.title, "briefing": "A rehearsal.", "scenes": scenes}, game)

    play: Play[Any] = Play(game, _alone(game, party), lambda: Random(0))
    recruit = not play.state.active_spies()
    if recruit and not script.get("spies"):
        script["spies"] = _usual_team(game)
    play.command({"type": "open_mission", "mission": script, "recruit": recruit})
    for place, each in enumerate(script["scenes"][:-1], 1):
        if "milestone" in each:
            play.command({"type": "enter_scene", "scene": place})
            play.command({"type": "award_milestone"})
    return Rehearsal(game, play.state, number)


def _only(scene: Json, name: str) -> Json:
    return {name: _UNNAMED} if scene.get(name, "").strip() else {}


def _alone(game: AnyGame, party: AnyState | None) -> AnyState:
    if party is None:
        fresh: AnyState = game.state()
        return fresh
    stored = to_builtins(party) | {"pending": None, "later": None, "mission": None, "enemies": {}, "departed": {}}
    return convert(stored, type(party))


def _usual_team(game: AnyGame) -> list[Json]:
    teams: list[list[Json]] = [
        file.mission.get("spies", []) for file in files.starters().values() if file.mission["game"] == game.name
    ]
    if not any(teams):
        raise AgainstTheRules("Add a ready-made spy first, so that someone can play this scene.")
    return max(teams, key=len)
