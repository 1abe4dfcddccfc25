import json
from random import Random

import pytest

from earpiece.missions import files, findings, lab
from earpiece.rules.actions import Action
from earpiece.rules.games import GAMES
from earpiece.tables.commands import sheets
from tests.harness import earpiece
from tests.missions.samples import DROP, HEIST, mission
from tests.sitting import random_command


def played(script, runs, workers=1, seed=0, **habits):
    habits = {**GAMES[script["game"]].playbook.bot.habits, **habits}
    return [run for batch in lab.simulate(script, runs, seed, habits, workers) for run in batch]


def duel(**enemy):
    scene = {"title": "Duel", "enemies": [{"name": "Guard", "gfy_cost": None, **enemy}]}
    return mission(HEIST, spies=[{"name": "Linda"}], scenes=[scene])


def test_the_lab_agrees_with_the_arithmetic_of_a_duel():
    # A round ends the duel by a hit (3/4) or else by a joker (2 cards in 54).
    exact = 1 / (3 / 4 + 1 / 4 * 2 / 54)
    (found,) = lab.by_scene(duel(), played(duel(), 3000, simon=1))
    rounds = found.figures["Rounds"]
    assert rounds.low < exact < rounds.high < exact + 0.05
    assert (found.won.value, found.deaths.value) == (1, 0)


def test_a_fight_that_cannot_be_won_ends_and_is_lost():
    script = duel(invincible="Armour")
    dead, endless = (lab.overall(script, played(script, 10, weakness=0, simon=simon)) for simon in (0, 1))
    assert (dead.won.value, dead.deaths.value, endless.won.value, endless.deaths.value) == (0, 1, 0, 0)


def test_intervals_match_published_values():
    assert findings.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998, Wilson's method
    assert findings.rate(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert findings.mean([1, 3] * 50) == pytest.approx((2, 1.803, 2.197), abs=1e-3)


def test_the_seed_decides_the_runs_and_the_workers_do_not():
    script = mission(DROP)
    assert played(script, 60) == played(script, 60, workers=2) != played(script, 60, seed=1)


@pytest.mark.parametrize("name", files.starters())
def test_a_starter_opens_gently_and_ends_with_real_risk(name):
    script = files.starter(name).mission
    runs = played(script, 150)
    first, *_, last = lab.by_scene(script, runs)
    assert first.deaths.value < 0.03 < last.deaths.value
    assert lab.overall(script, runs).won.value > 0.8


@pytest.mark.parametrize("name", files.starters())
def test_bots_play_by_any_house_rules_and_any_team(name):
    script, random = files.starter(name).mission, Random(name)
    game = GAMES[script["game"]]
    rules = Action("", {}, sheets(game)["house_rules"], "setup")
    for seed in range(25):
        team = random.sample(script["spies"], random.randint(1, len(script["spies"])))
        varied = {**script, "house_rules": random_command(random, rules), "spies": team}
        habits = {habit: random.choice([0, 0.5, 1]) for habit in game.playbook.bot.habits}
        for run in played(varied, 2, seed=seed, **habits):
            deaths = sum(scene.deaths for scene in run)
            assert deaths == len(team) or (deaths < len(team) and len(run) == len(script["scenes"]))


def test_simulate_prints_a_chart_the_figures_and_how_the_bots_play():
    said = earpiece("simulate", "own-funeral", "--runs", 50, "--rule", "negate_cost=5", "--habit", "spend=0.25")
    assert said.returncode == 0, said.stderr
    for part in ("5 For Whom", "█", "95% interval", "Heat", "Adrenaline", "negate_cost=5", "25% of the time"):
        assert part in said.stdout


def test_a_house_rule_changes_the_figures(tmp_path):
    path = tmp_path / "my mission.yaml"
    path.write_text(HEIST.replace("count: 2", "count: 6\n        gfy_cost: 0"), encoding="utf-8")

    def rounds(*options):
        found = json.loads(earpiece("simulate", path, "--runs", 20, "--json", *options).stdout)
        return found["scenes"][0]["figures"]["Rounds"]["value"]

    assert rounds("--rule", "gfy_takes_turn=no") < 3 < rounds()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.yaml"], "The starters are"),
        (["last-puddle", "--rule", "flying=yes"], "no field called flying"),
        (["last-puddle", "--rule", "deck_each"], "NAME=VALUE"),
        (["last-puddle", "--habit", "simon=2"], "from 0 to 1"),
        (["last-puddle", "--spies", "9"], "at most 4"),
    ],
)
def test_simulate_names_what_is_wrong(arguments, cause):
    said = earpiece("simulate", *arguments)
    assert (said.returncode, cause in said.stderr, "Traceback" in said.stderr) == (1, True, False)
