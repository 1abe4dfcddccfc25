"""Leaving the script: what the GM makes up on the spot becomes part of the mission."""

from typing import Any

from msgspec import json

from earpiece.rules.events import Event
from earpiece.rules.mission import intel, steps
from earpiece.rules.mission.playbook import playbook_of
from earpiece.rules.mission.progress import scene_of, script_of, under_way
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json, Piece, Progress
from earpiece.rules.turn import Turn, Verbs

MOST_SCENES = 40
MOST_PEOPLE = 8  # in a scene
_NO_SCRIPT = {"title": "Off the Books", "briefing": "There was no briefing. Nobody sent you, and you were never here."}
_HERE = {"title": "Here and Now", "fight": False}

verbs = Verbs()


@verbs.add(gm_only=True, any_time=True)
def announce(turn: Turn[Any], *, text: str, enemies: list[Json] | None = None) -> None:
    turn.tell(Event("announcement", " ".join(text.split())))
    if enemies:
        progress = turn.state.mission
        arrivals = steps.bring_enemies(turn, enemies)
        if progress and not progress.over:
            progress.cast += arrivals
        if playbook_of(turn).has_begun(turn.state):
            steps.start_fight(turn)


@verbs.add(gm_only=True, any_time=True)
def add_person(turn: Turn[Any], *, person: Json) -> None:
    progress = _mission_in_hand(turn)
    if not progress.scene:
        if script_of(progress)["scenes"]:
            add_scene(turn, scene=_HERE)
        else:  # whatever is going on goes on
            progress.scene = write_in(progress, _HERE)
            progress.visited = [progress.scene]
            turn.tell(Event("scene_opens", f"Scene: {_HERE['title']}", title=str(_HERE["title"]), scene=1))
    present = scene_of(progress).get("people", [])
    if any(other["name"].casefold() == person["name"].casefold() for other in present):
        raise AgainstTheRules(f"{person['name']} is here already.")
    if len(present) >= MOST_PEOPLE:
        raise AgainstTheRules(f"A scene holds at most {MOST_PEOPLE} people to talk to.")
    scenes = list(script_of(progress)["scenes"])
    scenes[progress.scene - 1] = {**scene_of(progress), "people": [*present, person]}
    _rewrite(progress, scenes)
    look = person.get("appearance", "").strip().rstrip(".")
    turn.tell(Event("person_appears", f"Enter {person['name']}{f': {look}' if look else ''}."))


@verbs.add(gm_only=True)
def add_scene(turn: Turn[Any], *, scene: Json) -> None:
    progress = _mission_in_hand(turn)
    first = not script_of(progress)["scenes"]
    number = write_in(progress, scene)
    if first:
        progress.visited = [number]  # play is under way, so nobody is healed and nothing is reset
    steps.enter_scene(turn, scene=number)


@verbs.add(gm_only=True, any_time=True)
def catch_up(turn: Turn[Any], *, scene: int, what: str, piece: int) -> None:
    progress, told = under_way(turn.state), Piece(scene, what, piece)
    if told not in missed(progress):
        raise AgainstTheRules("The spies have not missed that.")
    if scene == progress.scene:
        intel.reveal(turn, what=what, piece=piece)
    else:
        progress.revealed.append(told)
        turn.tell(Event("intel", f"{intel.KINDS[what]}: {intel.text_of(progress, told)}"))


def missed(progress: Progress) -> list[Piece]:
    """What the scenes so far have yet to give up."""
    pieces = (
        Piece(scene, what, number)
        for scene in progress.visited
        for what in intel.KINDS
        for number, _ in enumerate(scene_of(progress, scene).get(what, ()), 1)
    )
    return [piece for piece in pieces if piece not in progress.revealed]


def write_in(progress: Progress, scene: Json) -> int:
    """Gives its number. It follows every scene that was played, so those keep theirs and the script comes next."""
    scenes, place = script_of(progress)["scenes"], max(progress.visited, default=0)
    if len(scenes) >= MOST_SCENES:
        raise AgainstTheRules(f"A mission holds at most {MOST_SCENES} scenes.")
    _rewrite(progress, [*scenes[:place], scene, *scenes[place:]])
    return place + 1


def unscripted(game: str, opened: str = "") -> Progress:
    return Progress(script=json.encode({**_NO_SCRIPT, "game": game, "scenes": []}).decode(), opened=opened)


def _mission_in_hand(turn: Turn[Any]) -> Progress:
    state, playbook = turn.state, playbook_of(turn)
    if state.mission is None or state.mission.over:
        state.mission = unscripted(turn.game.name, turn.action)
        turn.tell(Event("mission_opens", f"A new mission: {_NO_SCRIPT['title']}"))
        if not playbook.has_begun(state):
            playbook.begin(turn, script_of(state.mission))
    return under_way(state)


def _rewrite(progress: Progress, scenes: list[Json]) -> None:
    progress.script = json.encode({**script_of(progress), "scenes": scenes}).decode()
