"""The odds against known values, brute force, and seeded runs of the engine."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from random import Random

import pytest

from earpiece.rules.play import Play, copy_of
from earpiece.rules.spy_or_die import GAME
from tests.rules.spy_or_die.cast import MOB, change, mission, roll, rule
from tests.sitting import do

RUNS = 2500


def odds(table, **fields):
    command = {"type": "check", "spy": "ida", "kind": "task", "skill": "driving", **fields}
    return {chance.outcome: chance.probability for chance in GAME.odds(table.state, command)}


def assert_agrees_with_play(table, command):
    chances, random, seen = GAME.odds(table.state, command), Random(7), Counter()
    for _ in range(RUNS):
        play = Play(GAME, copy_of(table.state), lambda: random)
        play.command(command)
        seen[play.state.pending.outcome] += 1
    assert sum(chance.probability for chance in chances) == 1
    assert seen.keys() <= {chance.outcome for chance in chances}
    for outcome, _, chance, _ in chances:
        assert abs(seen[outcome] - chance * RUNS) <= 4 * sqrt(chance * (1 - chance) * RUNS), outcome


def test_two_exploding_d8_meet_two_d6_at_heat_three(solo):
    do(solo, "start_mission", difficulty="medium")
    change(solo, "ida", heat=3)
    assert round(float(sum(list(odds(solo).values())[:4])), 5) == 0.66352


def test_the_odds_are_exact_however_long_the_chains(solo):
    """A chain of d4 comes to 4k + r with chance 1 / 4^(k+1), so every total below a masterstroke can be listed."""
    do(solo, "start_mission", difficulty="impossible")
    chain = {4 * k + r: Fraction(1, 4 ** (k + 1)) for k in range(8) for r in (1, 2, 3)}
    below = sum(
        chain[talent] * chain[skill] / 120
        for talent, skill, mission_die, scenario in product(chain, chain, range(1, 21), range(1, 7))
        if talent + skill - mission_die - scenario < 6
    )
    assert odds(solo, skill="cqc")["masterstroke"] == 1 - below


@pytest.mark.parametrize(
    ("spy", "boss", "fields"),
    [
        ({}, {}, {"kind": "task", "skill": "cqc", "gear": "Dart gun"}),
        ({"heat": 4}, {}, {"kind": "task", "gear": "Harpoon", "bonus": -2, "bonus_die": 6}),
        ({"lent_die": 8, "advantage": True}, {"armor_die": 8}, {"kind": "attack", "enemies": ["boss"]}),
        ({"heat": 5}, {}, {"kind": "attack", "enemies": MOB, "gear": "Sabre", "skill": "cqc", "savant": True}),
        ({"overwatched": True}, {"advantage": True, "weapon_die": 6}, {"kind": "defend", "enemies": ["boss"]}),
        ({"exposed": True, "heat": 2}, {}, {"kind": "defend", "enemies": MOB[:2], "skill": "cqc", "gear": "Jammer"}),
    ],
)
def test_the_odds_agree_with_play(spy, boss, fields):
    table = mission("ida")
    change(table, "ida", hp=4, **spy)
    change(table, "boss", hp=9, **boss)
    assert_agrees_with_play(table, {"type": "check", "spy": "ida", "skill": "driving", **fields})


@pytest.mark.parametrize(("kind", "die"), [("attack", "skill"), ("defend", "gear")])
def test_the_odds_of_a_reroll_agree_with_play(solo, kind, die):
    dice = {"talent": [4], "skill": [4, 1], "gear": [2, 7], "enemy_talent": [6], "enemy_skill": [6]}
    roll(solo, kind, enemies=["boss"], skill="cqc", gear="Harpoon", dice=dice)
    assert_agrees_with_play(solo, {"type": "reroll", "die": die})


def test_the_odds_follow_the_house_rule_on_the_floor(solo):
    do(solo, "start_mission", difficulty="easy")
    change(solo, "ida", heat=5)
    lifted = odds(solo)["masterstroke"]
    rule(solo, floor_past_size=False)
    assert odds(solo)["masterstroke"] > lifted


def test_a_decisive_bonus_leaves_one_row(solo):
    do(solo, "start_mission", difficulty="easy")
    assert odds(solo, bonus=20)["masterstroke"] == 1
