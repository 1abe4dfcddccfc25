"""The lone wolf's tools, the team's, and Heat."""

import pytest

from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.rules.spy_or_die.cast import MOB, at_margin, change, cues, offered, roll, rule, settle, sizes
from tests.sitting import do, seen


def heats(table):
    return [spy.heat for spy in table.state.spies.values()]


def test_savant_swaps_in_the_best_talent_once_a_scene_and_only_with_gear(solo):
    picks = {"talent": "leverage", "skill": "cqc", "savant": True}
    with pytest.raises(AgainstTheRules, match="needs a weapon"):
        roll(solo, **picks)
    dice = sizes(roll(solo, gear="Sabre", **picks))
    assert (dice["talent"], dice["skill"]) == (12, 4)
    do(solo, "commit")
    do(solo, "set_difficulty", difficulty="easy")
    with pytest.raises(AgainstTheRules, match="already used Savant"):
        roll(solo, gear="Sabre", **picks)
    do(solo, "start_scene", difficulty="easy")
    assert roll(solo, gear="Sabre", **picks).talent == "finesse"


@pytest.mark.parametrize("kept", [{}, {"enemy": "goon-2"}])
def test_fading_leaves_one_enemy_or_none_once_a_scene(solo, kept):
    change(solo, "ida", engaged=MOB, conditions=["Overwhelmed", "bleeding"])
    do(solo, "fade", "ida", spy="ida", **kept)
    ida = solo.state.spies["ida"]
    assert (ida.engaged, ida.conditions, ida.heat, solo.state.pool) == ([*kept.values()], ["bleeding"], 0, 4)
    do(solo, "engage", spy="ida", enemies=MOB)
    with pytest.raises(AgainstTheRules, match="already faded"):
        do(solo, "fade", spy="ida")
    do(solo, "start_scene", difficulty="easy")
    do(solo, "engage", spy="ida", enemies=MOB)
    assert offered(solo, "fade")


def test_fading_needs_a_crowd_a_member_of_it_and_adrenaline(solo):
    for engaged, pool, objection in [(MOB[:1], 1, "two or more"), (MOB[1:], 1, "not fighting"), (MOB, 0, "only 0")]:
        change(solo, "ida", engaged=engaged, adrenaline=pool)
        with pytest.raises(AgainstTheRules, match=objection):
            do(solo, "fade", spy="ida", enemy="goon-1")


def test_fading_slips_a_called_attack(solo):
    do(solo, "engage", spy="ida", enemies=MOB)
    do(solo, "run_enemies")
    do(solo, "fade", spy="ida", enemy="goon-3")
    assert solo.state.spies["ida"].call.enemies == ["goon-3"]


def test_the_last_resort_turns_a_task_at_minus_five_into_a_costly_success_once_a_mission(solo):
    for margin, kind in [(-4, "task"), (-5, "attack")]:
        with pytest.raises(AgainstTheRules, match="-5 or lower"):
            settle(solo, margin, kind, choice="last_resort")
        do(solo, "undo")
    settle(solo, -5, choice="last_resort")
    assert (heats(solo), solo.state.pool) == ([1], 6)
    do(solo, "start_scene", difficulty="hard")
    with pytest.raises(AgainstTheRules, match="once a mission"):
        settle(solo, -9, choice="last_resort")
    do(solo, "commit")
    do(solo, "start_mission", difficulty="intense")
    assert settle(solo, -9, choice="last_resort").events[1]["outcome"] == "success_at_cost"


def test_a_team_has_no_solo_tools_even_with_one_spy_left(team):
    change(team, "max", hp=0)
    change(team, "zed", hp=0)
    do(team, "engage", spy="ida", enemies=MOB)
    with pytest.raises(AgainstTheRules, match="solo"):
        do(team, "fade", spy="ida")
    with pytest.raises(AgainstTheRules, match="solo"):
        roll(team, gear="Sabre", savant=True)
    with pytest.raises(AgainstTheRules, match="solo"):
        settle(team, -9, choice="last_resort")


def test_everyone_feeds_and_spends_one_pool(team):
    settle(team, 2, spy="max")
    at_margin(team, 0, spy="zed")
    do(team, "boost", "zed", die="skill", amount=4)
    assert [spy["adrenaline"] for spy in seen(team, "ida")["spies"].values()] == [6, 6, 6]


def test_a_lent_die_joins_one_check_and_stays_as_it_fell(team):
    do(team, "lend_die", "max", spy="max", to="ida", talent="composure")
    with pytest.raises(AgainstTheRules, match="already holds"):
        do(team, "lend_die", spy="zed", to="ida", talent="finesse")
    check = roll(team, dice={"talent": [1], "skill": [1], "lent": [8]})
    assert (check.total, check.flow, team.state.pool) == (10, False, 7)
    for verb in ("boost", "reroll"):
        with pytest.raises(AgainstTheRules, match="stays as it fell"):
            do(team, verb, die="lent")
    do(team, "commit")
    assert "lent" not in sizes(roll(team))


@pytest.mark.parametrize(("verb", "fields"), [("lend_die", {"talent": "finesse"}), ("overwatch", {})])
def test_help_goes_to_another_spy_in_the_same_group_and_ends_with_the_scene(team, verb, fields):
    do(team, "engage", spy="ida", enemies=["boss"])
    do(team, "split_party", spies=["max"])
    for helper in ("ida", "max"):
        with pytest.raises(AgainstTheRules, match="same group"):
            do(team, verb, spy=helper, to="ida", **fields)
    with pytest.raises(NotYours):
        do(team, verb, "ida", spy="zed", to="ida", **fields)
    do(team, "regroup")
    do(team, verb, spy="max", to="ida", **fields)
    do(team, "start_scene", difficulty="easy")
    assert (team.state.spies["ida"].lent_die, team.state.spies["ida"].overwatched) == (None, False)


@pytest.mark.parametrize("kind", ["attack", "defend"])
def test_overwatch_gives_advantage_on_the_next_check_of_a_duel(team, kind):
    for engaged in ([], MOB[:2]):
        do(team, "engage", spy="ida", enemies=engaged)
        with pytest.raises(AgainstTheRules, match="exactly one"):
            do(team, "overwatch", spy="max", to="ida")
    do(team, "engage", spy="ida", enemies=["boss"])
    do(team, "overwatch", spy="max", to="ida")
    assert team.state.pool == 8
    settle(team, 2)
    assert roll(team, kind, dice={"talent": [1, 9], "skill": [1]}).total == 10
    assert not team.state.spies["ida"].overwatched


@pytest.mark.parametrize(
    ("margin", "or_better", "paid"),
    [(3, False, False), (4, False, True), (5, False, True), (6, False, False), (6, True, True)],
)
def test_a_second_spys_critical_pays_the_team(team, margin, or_better, paid):
    rule(team, critical_or_better=or_better)
    settle(team, 4, "attack")
    before = team.state.pool
    settle(team, margin, "attack", spy="max")
    assert team.state.pool - before == (3 if margin > 3 else 1) + 2 * paid


def test_coordination_takes_two_spies_attacking_in_one_scene_and_pays_once(team):
    change(team, "boss", hp=99)

    def pays(spy, kind="attack"):
        return any(event["kind"] == "coordinated" for event in settle(team, 4, kind, spy=spy).events)

    assert [pays("ida"), pays("ida"), pays("max", "task"), pays("max", "defend")] == [False] * 4
    do(team, "start_scene", difficulty="easy")
    assert [pays("max"), pays("ida"), pays("zed")] == [False, True, False]


def test_the_director_charges_for_a_named_manoeuvre(team):
    change(team, "boss", adrenaline=2)
    assert "Piledriver" in do(team, "manoeuvre", spy="ida", name="Piledriver", cost=4).events[0]["text"]
    do(team, "manoeuvre", enemy="boss", name="Hat throw", cost=2)
    assert (team.state.pool, team.state.enemies["boss"].adrenaline) == (5, 0)
    for who in ({"spy": "ida"}, {"enemy": "boss"}):
        with pytest.raises(AgainstTheRules, match="takes 6"):
            do(team, "manoeuvre", name="Encore", cost=6, **who)


def test_max_heat_takes_along_all_but_those_off_the_radar(team):
    change(team, "max", heat=1)
    assert cues(settle(team, -7)) == ["fumble_failed", "max_heat"]
    assert heats(team) == [5, 5, 0]
    assert seen(team, "zed")["spies"]["zed"]["off_radar"]


def test_the_jump_happens_only_at_the_moment_of_reaching_max(team):
    change(team, "ida", heat=5)
    settle(team, -1, spy="max")
    roll(team, dice={"talent": [1], "skill": [1]})
    do(team, "commit")
    assert heats(team) == [5, 1, 0]


def test_being_spotted_matters_only_while_a_living_teammate_is_at_max(team):
    change(team, "ida", heat=5, hp=0)
    do(team, "spotted", spy="zed")
    assert heats(team) == [5, 0, 0]
    change(team, "max", heat=5)
    do(team, "spotted", spy="zed")
    assert heats(team) == [5, 5, 5]


def test_heat_set_by_decree_spreads_too_but_not_to_an_away_spy(team):
    change(team, "max", heat=2)
    change(team, "zed", heat=2, away=True)
    change(team, "ida", heat=5)
    assert heats(team) == [5, 5, 2]


def test_cooling_down_is_the_directors_gift_and_stops_at_zero(solo):
    change(solo, "ida", heat=1)
    with pytest.raises(NotYours):
        do(solo, "cool_down", "ida", spy="ida")
    for _ in range(2):
        do(solo, "cool_down", spy="ida")
        assert heats(solo) == [0]


@pytest.mark.parametrize(
    ("talent", "margin", "prompted"), [("subterfuge", 4, True), ("subterfuge", 3, False), ("composure", 4, False)]
)
def test_a_fine_subterfuge_task_prompts_the_director_to_cool_the_spy(solo, talent, margin, prompted):
    change(solo, "ida", heat=2)
    roll(solo, talent=talent, dice={"talent": [7], "skill": [5 + margin], "mission": [8], "scenario": [4]})
    do(solo, "commit")
    assert any("social" in action.label for action in offered(solo, "cool_down")) == prompted
    assert heats(solo) == [2]
