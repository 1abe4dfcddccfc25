"""One scene, played by bots."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from earpiece.rules.game import AnyGame
from earpiece.rules.mission.progress import scene_of, under_way
from earpiece.rules.mission.steps import milestone_waits
from earpiece.rules.play import Play
from earpiece.rules.state import AnyState


class Outcome(NamedTuple):
    won: bool
    deaths: int
    figures: dict[str, float]  # the game's own, by heading


def play_out(game: AnyGame, state: AnyState, number: int, random: Random, habits: Mapping[str, float]) -> Outcome:
    """Changes `state`. A scene is won when a spy is standing and no enemy who must be fought is."""
    state.house_rules.directed = False  # the bots play the GM too
    bot = game.playbook.bot(Play(game, state, lambda: random), random, habits)
    progress, team = under_way(state), len(state.active_spies())
    bot.do("enter_scene", scene=number)
    scene = scene_of(progress)
    figures = bot.play_scene(scene)
    standing = len(state.active_spies())
    won = bool(standing) and not (scene.get("fight", True) and state.active_enemies())
    if won and milestone_waits(progress):
        bot.do("award_milestone")
    return Outcome(won, team - standing, figures)
