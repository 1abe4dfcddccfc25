"""Adrenaline on an open check, from both sides."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.spy_or_die import spending
from tests.rules.spy_or_die.cast import MOB, at_margin, change, mission, offered, roll, rule
from tests.sitting import do


def task(table, talent, skill, mission=10, scenario=10):
    return roll(table, dice={"talent": talent, "skill": skill, "mission": [mission], "scenario": [scenario]})


def labels(table, verb):
    return [(action.label, action.warning) for action in offered(table, verb, "ida")]


def test_a_boost_costs_a_point_each_and_stops_at_the_top_face_and_the_purse(solo):
    task(solo, [9], [2])
    for die, amount, objection in [("talent", 4, "by 3 at most"), ("skill", 6, "only 5"), ("gear", 1, "no gear die")]:
        with pytest.raises(AgainstTheRules, match=objection):
            do(solo, "boost", die=die, amount=amount)
    do(solo, "boost", "ida", die="talent", amount=2)
    assert (solo.state.pending.total, solo.state.pending.flow, solo.state.pool) == (13, False, 3)


def test_a_bought_explosion_enters_flow_and_its_new_die_can_be_bought_up_too(solo):
    task(solo, [7], [2])
    do(solo, "boost", die="talent", amount=5, dice={"talent": [10]})
    assert (solo.state.pending.total, solo.state.pool, solo.state.spies["ida"].heat) == (24, 3, 0)
    assert labels(solo, "boost")[0] == ("Boost Finesse", "Raising it by 2 explodes it: +1 Heat")
    do(solo, "boost", die="talent", amount=2, dice={"talent": [4]})
    assert (solo.state.pending.total, solo.state.pool, solo.state.spies["ida"].heat) == (30, 1, 1)


def test_unproficient_gear_can_be_boosted_to_its_top_and_stays_there(solo):
    roll(solo, gear="Sabre", dice={"talent": [1], "skill": [1], "gear": [2]})
    do(solo, "boost", die="gear", amount=2)
    assert (solo.state.pending.total, solo.state.pending.flow) == (6, False)


def test_a_reroll_replaces_the_newest_die_for_better_or_worse(solo):
    task(solo, [12, 9], [5])
    do(solo, "boost", die="talent")
    do(solo, "reroll", die="talent", dice={"talent": [2]})
    assert (solo.state.pending.total, solo.state.pool) == (19, 6)
    rule(solo, reroll_cost=4)
    do(solo, "reroll", die="skill", dice={"skill": [12, 1]})
    assert (solo.state.pending.total, solo.state.pool, solo.state.spies["ida"].heat) == (27, 2, 1)
    with pytest.raises(AgainstTheRules, match="takes 4"):
        do(solo, "reroll", die="skill")


def test_only_the_rolling_spys_player_spends_and_one_check_is_open_at_a_time(team):
    at_margin(team, 0)
    for verb in ("boost", "reroll"):
        with pytest.raises(NotYours):
            do(team, verb, "max", die="talent")
    with pytest.raises(AgainstTheRules, match="Hold on"):
        roll(team, spy="max")
    assert not offered(team, "commit", "max")


def test_the_director_boosts_from_the_enemys_adrenaline_above_the_floor(solo):
    change(solo, "ida", heat=3)
    change(solo, "boss", adrenaline=2)
    roll(solo, "attack", enemies=["boss"], dice={"talent": [5], "skill": [5], "enemy_talent": [11], "enemy_skill": [1]})
    with pytest.raises(NotYours):
        do(solo, "boost", "ida", die="enemy_skill")
    with pytest.raises(AgainstTheRules, match="not reroll"):
        do(solo, "reroll", die="enemy_skill")
    do(solo, "boost", die="enemy_skill")
    do(solo, "boost", die="enemy_talent")
    check = solo.state.pending
    assert (check.against, check.flow, solo.state.enemies["boss"].adrenaline, solo.state.pool) == (16, False, 0, 5)
    with pytest.raises(AgainstTheRules, match="only 0"):
        do(solo, "boost", die="enemy_skill")


def test_several_enemies_pay_in_their_order(solo):
    for goon in MOB[:3]:
        change(solo, goon, adrenaline=2)
    at_margin(solo, 0, "attack", MOB[:2])
    do(solo, "boost", die="mission", amount=3)
    assert [solo.state.enemies[goon].adrenaline for goon in MOB[:3]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("adrenaline", "by", "waits", "held"),
    [(2, "ida", True, True), (1, "ida", True, False), (2, None, True, False), (2, "ida", False, False)],
)
def test_a_players_commit_waits_only_if_the_enemy_could_change_the_row(solo, adrenaline, by, waits, held):
    rule(solo, commit_waits=waits)
    change(solo, "boss", adrenaline=adrenaline)
    at_margin(solo, 5, "attack")
    do(solo, "commit", by)
    assert (solo.state.pending is not None, solo.state.enemies["boss"].hp) == (held, 9 if held else 7)


@pytest.fixture
def held(solo):
    change(solo, "boss", adrenaline=2)
    at_margin(solo, 5, "attack")
    do(solo, "commit", "ida", effects=["disarmed"])
    return solo


@pytest.mark.parametrize("verb", ["commit", "take_default"])
def test_the_director_lets_a_held_commit_stand_with_the_players_choices(held, verb):
    with pytest.raises(NotYours):
        do(held, "commit", "ida")
    do(held, "boost", die="enemy_skill")
    assert held.state.pending.awaiting is None
    do(held, verb)
    assert (held.state.enemies["boss"].hp, held.state.enemies["boss"].conditions) == (7, ["disarmed"])


def test_a_changed_row_goes_back_to_the_player(held):
    assert offered(held, "press")[0].label == "Enemy spends 2 Adrenaline: Good hit"
    do(held, "press")
    assert (held.state.pending.outcome, held.state.pending.awaiting) == ("good_hit", "ida")
    do(held, "commit", "ida")
    assert (held.state.enemies["boss"].hp, held.state.enemies["boss"].conditions) == (8, [])


def test_a_held_choice_that_no_longer_works_goes_back_to_the_player(solo):
    change(solo, "boss", adrenaline=2)
    at_margin(solo, -1, "attack")
    do(solo, "commit", "ida", choice="negate")
    change(solo, "ida", adrenaline=0)
    assert (solo.state.pending.awaiting, solo.state.pending.held) == ("ida", None)


@pytest.mark.parametrize(
    ("margin", "kind", "label"),
    [
        (2, "attack", "2 Adrenaline: Strong blow"),
        (-3, "task", "3 Adrenaline: Success at a cost"),
        (3, "defend", "2 Adrenaline: Stalemate"),
    ],
)
def test_the_cheapest_way_up_is_offered_and_taken_in_one_command(solo, margin, kind, label):
    at_margin(solo, margin, kind)
    assert labels(solo, "climb") == [(label, None)]
    do(solo, "climb", "ida")
    assert f"{5 - solo.state.pool} Adrenaline: {solo.state.pending.title}" == label


@pytest.mark.parametrize(("margin", "adrenaline"), [(6, 5), (2, 1)])
def test_no_way_up_from_the_top_or_without_the_means(solo, margin, adrenaline):
    change(solo, "ida", adrenaline=adrenaline)
    at_margin(solo, margin)
    assert not offered(solo, "climb")
    with pytest.raises(AgainstTheRules, match="no sure way"):
        do(solo, "climb")


def test_a_way_up_that_draws_heat_says_so_beside_one_that_does_not(solo):
    task(solo, [12, 1], [11], mission=12)
    assert labels(solo, "climb") == [("1 Adrenaline: Clean success", "+1 Heat"), ("2 Adrenaline: Clean success", None)]
    do(solo, "climb", without_heat=True)
    assert (solo.state.pending.outcome, solo.state.spies["ida"].heat, solo.state.pool) == ("clean_success", 0, 6)


@pytest.mark.parametrize(
    ("margin", "kind", "warning"),
    [(-4, "task", "+2 Heat"), (-7, "task", "Max Heat"), (2, "task", None), (6, "defend", "Ida would die")],
)
def test_a_commit_warns_of_what_it_will_cost(solo, margin, kind, warning):
    change(solo, "ida", hp=3)
    at_margin(solo, margin, kind)
    assert offered(solo, "commit")[0].warning == warning


def least_sure_cost(table, spent=0, most=4):
    """By trying every order of single boosts, with each explosion showing a 1."""
    start, best = table.state.pending.outcome, None
    for die in ("talent", "skill") if spent < most and table.state.pool else ():
        do(table, "boost", die=die, dice={die: [1]})
        cost = spent + 1 if table.state.pending.outcome != start else least_sure_cost(table, spent + 1, most)
        do(table, "undo")
        best = min(filter(None, (best, cost)), default=None)
    return best


@settings(max_examples=60)
@given(st.integers(1, 3), st.integers(1, 7), st.integers(1, 12), st.integers(0, 4), st.sampled_from(["task", "defend"]))
def test_the_way_up_is_the_cheapest_that_a_search_finds_and_keeps_its_word(talent, skill, against, pool, kind):
    table = mission("ida")
    change(table, "ida", adrenaline=pool)
    dice = {"talent": [talent], "skill": [skill], "mission": [against], "scenario": [1], "threat": [1]}
    before = roll(table, kind, enemies=["goon-1"], talent="leverage", skill="driving", dice=dice).outcome
    ways = spending.ways_up(table.state)
    assert next((way.cost for way in ways if way.cost <= 4), None) == least_sure_cost(table)
    if ways:
        do(table, "climb", dice={"talent": [1], "skill": [1]})
        check = table.state.pending
        assert check.outcome == ways[0].row.outcome != before
        assert (pool + 3 * check.flow - table.state.pool, table.state.spies["ida"].heat) == ways[0][:2]
