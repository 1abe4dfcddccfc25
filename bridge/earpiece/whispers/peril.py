"""The table as it would be once a whispered scene or enemy had arrived, for the bots to play."""

from random import Random

from earpiece.rules.game import AnyGame
from earpiece.rules.play import Play, copy_of
from earpiece.rules.refusals import NotFound
from earpiece.rules.state import AnyState, Command


def facing(game: AnyGame, state: AnyState, command: Command) -> AnyState:
    """A new enemy is judged as if met alone."""
    if command["type"] != "add_scene" and "enemies" not in command:
        raise NotFound("There is no danger in that.")
    scene = command["scene"] if command["type"] == "add_scene" else {"title": "Danger", "enemies": command["enemies"]}
    play: Play[AnyState] = Play(game, copy_of(state), lambda: Random(0))
    play.state.pending = play.state.later = None
    play.step({"type": "add_scene", "scene": scene})
    return play.state
