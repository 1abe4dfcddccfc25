"""Characters, missions, calls, engagements, and the GM's last word."""

import pytest
from msgspec import json

from earpiece.rules.refusals import AgainstTheRules, Malformed, NotYours
from earpiece.tables.corrections import forms
from tests.rules.spy_or_die.cast import (
    GEAR,
    MOB,
    SHEET,
    TALENTS,
    at_margin,
    change,
    mission,
    offered,
    roll,
    rule,
    settle,
    sizes,
)
from tests.sitting import do, seen


def call(table, kind="task", **terms):
    return do(table, "call_check", **{"spy": "ida", "kind": kind, "talent": "leverage", **terms})


def amend(table, step, **fields):
    return do(table, "amend", step=str(step), set=fields)


@pytest.mark.parametrize(
    ("career", "top", "archetypes", "hp"), [("rookie", 1, 1, 3), ("experienced", 3, 3, 4), ("legend", 5, 5, 5)]
)
def test_a_career_sets_points_archetypes_and_hp(solo, career, top, archetypes, hp):
    talents = {"leverage": 3, "finesse": 3, "composure": 3, "subterfuge": top}
    sheet = {"name": "New", "career": career, "talents": talents, "archetypes": ["Fixer"] * archetypes}
    for leverage in (2, 4):
        with pytest.raises(AgainstTheRules, match="talent points"):
            do(solo, "add_spy", **sheet | {"talents": talents | {"leverage": leverage}})
    with pytest.raises(AgainstTheRules, match="archetype"):
        do(solo, "add_spy", **sheet | {"archetypes": ["Fixer"] * (archetypes + 1)})
    do(solo, "add_spy", **sheet)
    shown = seen(solo, None)["spies"]["new"]
    assert (shown["hp"], shown["max_hp"], shown["heat"]) == (hp, hp, 0)


@pytest.mark.parametrize(
    "flaw",
    [
        {"talents": TALENTS | {"leverage": 0, "composure": 4}},
        {"talents": TALENTS | {"finesse": 6, "composure": 2}},
        {"talents": {"finesse": 5}},
        {"gear": [GEAR[0] | {"die": 7}]},
        {"career": "intern"},
    ],
)
def test_an_impossible_sheet_is_malformed(solo, flaw):
    with pytest.raises(Malformed):
        do(solo, "add_spy", name="New", **SHEET | flaw)


def test_gear_comes_and_goes_and_needs_a_name_of_its_own(solo):
    with pytest.raises(AgainstTheRules, match="two things called"):
        do(solo, "give_gear", spy="ida", name=" sabre ", kind="melee", die=4)
    do(solo, "drop_gear", "ida", spy="ida", gear="Sabre")
    do(solo, "give_gear", spy="ida", name="Sabre", kind="melee", die=8)
    assert sizes(roll(solo, gear="Sabre"))["gear"] == 8


def test_a_mission_needs_a_spy_and_a_check_needs_a_mission(lobby):
    table = lobby.create("spy-or-die")
    with pytest.raises(AgainstTheRules, match="needs a spy"):
        do(table, "start_mission", difficulty="easy")
    do(table, "add_spy", name="Ida", **SHEET)
    with pytest.raises(AgainstTheRules, match="No mission"):
        roll(table)


def test_a_mission_refills_the_living_and_counts_only_those_present(team):
    change(team, "ida", hp=1, heat=3)
    change(team, "max", hp=0)
    change(team, "zed", away=True)
    do(team, "start_mission", difficulty="easy")
    state = team.state
    assert (state.mode, state.pool, state.scene_difficulty) == ("solo", 5, "medium")
    assert (state.spies["ida"].hp, state.spies["ida"].heat, state.spies["max"].hp) == (4, 0, 0)


def test_each_spy_brings_a_share_once(team):
    rule(team, pool_share=2)
    change(team, "zed", away=True)
    do(team, "start_mission", difficulty="easy")
    pools = [team.state.pool]
    for away in (False, True, False):
        change(team, "zed", away=away)
        pools.append(team.state.pool)
    do(team, "add_spy", name="New", **SHEET)
    assert [*pools, team.state.pool] == [4, 6, 6, 6, 8]


@pytest.mark.parametrize(("hp", "mode", "pool"), [(4, "team", 4), (0, "solo", 5)])
def test_a_newcomer_joins_a_lone_wolf_or_succeeds_one(solo, hp, mode, pool):
    change(solo, "ida", hp=hp, adrenaline=1)
    do(solo, "add_spy", name="New", **SHEET)
    assert (solo.state.mode, solo.state.pool) == (mode, pool)


def test_a_new_session_changes_nothing_else(solo):
    before = solo.state
    do(solo, "new_session")
    assert (solo.state.session, solo.state.spies, solo.state.pool) == (2, before.spies, 5)


def test_the_answer_must_match_the_call_and_gets_its_terms(solo):
    call(solo, "attack", enemies=["boss"], bonus=2, bonus_die=4)
    answer = {"kind": "attack", "talent": "leverage", "enemies": ["boss"]}
    for mismatch in ({"kind": "task"}, {"talent": "finesse"}, {"enemies": ["goon-1"]}):
        with pytest.raises(AgainstTheRules, match="an attack with Leverage against Boss"):
            roll(solo, by="ida", **answer | mismatch)
    (action,) = [action for action in offered(solo, "check", "ida") if "savant" not in action.command]
    do(solo, by="ida", skill="agility", dice={"talent": [1], "skill": [1], "bonus": [3]}, **action.command)
    check = solo.state.pending
    assert (check.talent, check.enemies, check.total, solo.state.spies["ida"].call) == ("leverage", ["boss"], 7, None)


def test_a_cancelled_call_cannot_be_answered(solo):
    call(solo)
    answer = offered(solo, "check")[0].command
    do(solo, "cancel_call", spy="ida")
    with pytest.raises(AgainstTheRules, match="no longer asking"):
        do(solo, skill="cqc", **answer)


def test_running_all_enemies_calls_each_able_one_once(team):
    do(team, "run_enemies")
    assert [len(spy.call.enemies) for spy in team.state.spies.values()] == [2, 2, 2]
    do(team, "undo")
    do(team, "engage", spy="ida", enemies=MOB[:3])
    do(team, "engage", spy="max", enemies=MOB[1:3])
    change(team, "goon-3", conditions=["stunned"])
    do(team, "run_enemies")
    assert [spy.call and spy.call.enemies for spy in team.state.spies.values()] == [["goon-1"], ["goon-2"], None]
    with pytest.raises(AgainstTheRules, match="No enemy is free"):
        do(team, "run_enemies")


@pytest.mark.parametrize("condition", ["stunned", "knocked down"])
def test_a_helpless_enemy_cannot_attack_but_can_be_attacked(solo, condition):
    call(solo, "defend", enemies=["boss"])
    change(solo, "boss", conditions=[condition])
    assert solo.state.spies["ida"].call is None
    with pytest.raises(AgainstTheRules, match="cannot attack"):
        roll(solo, "defend", enemies=["boss"])
    assert roll(solo, "attack", enemies=["boss"]).enemies == ["boss"]


def test_an_attack_faces_the_whole_engagement_and_a_defence_only_the_attackers(solo):
    do(solo, "engage", spy="ida", enemies=MOB[:3])
    assert at_margin(solo, 1, "attack", ["goon-3"]).outcome == "hit"
    do(solo, "commit")
    assert solo.state.enemies["goon-3"].hp == 1
    assert at_margin(solo, 0, "defend", ["boss"]).enemies == ["boss"]
    do(solo, "commit")
    settle(solo, 2)
    do(solo, "set_difficulty", difficulty="easy")
    assert solo.state.spies["ida"].engaged == ["boss", "goon-3", "goon-1", "goon-2"]
    do(solo, "start_scene", difficulty="easy")
    with pytest.raises(AgainstTheRules, match="Name an enemy"):
        roll(solo, "attack")


@pytest.mark.parametrize("verb", ["start_mission", "start_scene", "set_difficulty"])
def test_difficulty_is_the_directors(solo, verb):
    with pytest.raises(NotYours):
        do(solo, verb, "ida", difficulty="easy")


def test_an_enemy_who_hides_leaves_every_trace_in_a_players_view(team):
    do(team, "engage", spy="max", enemies=MOB)
    call(team, "defend", spy="zed", enemies=MOB[:2])
    change(team, "goon-1", adrenaline=9)
    at_margin(team, 3, "attack", MOB)
    do(team, "commit", "ida", targets=["goon-1"])
    change(team, "goon-1", hidden=True)
    assert b"goon-1" not in json.encode(seen(team, "ida")).lower()
    do(team, "commit", "ida")
    with pytest.raises(AgainstTheRules, match="no enemy called goon-1 in sight"):
        roll(team, "attack", enemies=["goon-1"])
    change(team, "goon-2", hidden=True)
    assert sizes(roll(team, "attack", "max"))["threat"] == 6


@pytest.mark.parametrize(
    ("target", "changes"), [("boss", {"hidden": True}), ("boss", {"hp": 0}), ("ida", {"away": True})]
)
def test_a_check_is_called_off_when_one_side_is_gone(solo, target, changes):
    at_margin(solo, 2, "attack")
    change(solo, target, **changes)
    assert solo.state.pending is None


def test_the_gm_sets_the_tables_values(team):
    change(team, "table", pool=1, mission_difficulty="easy", scene_difficulty="impossible")
    assert sizes(roll(team)).items() >= {"mission": 4, "scenario": 20}.items()
    do(team, "undo")
    assert seen(team, "max")["spies"]["max"]["adrenaline"] == 1


def test_a_verdict_is_the_gms_and_must_be_on_the_checks_table(solo):
    with pytest.raises(NotYours):
        roll(solo, by="ida", verdict="masterstroke")
    with pytest.raises(AgainstTheRules, match="has no rout"):
        roll(solo, verdict="rout")
    at_margin(solo, 3, verdict="disaster")
    do(solo, "commit", choice="last_resort")
    assert solo.state.spies["ida"].heat == 1


def test_another_row_works_the_consequences_out_again():
    table = mission("ida", "max")
    change(table, "max", heat=2)
    step = at_margin(table, -7).action
    do(table, "commit", "ida")
    assert table.state.spies["max"].heat == 5
    amend(table, step, verdict="success")
    assert ([spy.heat for spy in table.state.spies.values()], table.state.pool) == ([0, 2], 7)


def test_real_dice_after_the_fact_keep_the_other_faces_and_the_boosts(solo):
    step = at_margin(solo, 0, "attack").action
    do(solo, "boost", die="skill")
    do(solo, "commit")
    amend(solo, step, dice={"talent": [12, 1]})
    do(solo, "commit")  # a finishing blow has choices
    assert (solo.state.enemies["boss"].hp, solo.state.pool) == (6, 7)


def test_a_reroll_by_decree_rolls_anew_and_takes_back_flow(solo):
    step = roll(solo, dice={"talent": [12, 12, 12, 1]}).action
    do(solo, "amend", step=step, reroll=True)
    check = solo.state.pending
    assert [face.face for face in check.rolls[:3]] != [12, 12, 12]
    assert solo.state.pool == 5 + 3 * check.flow


def test_a_blow_can_be_moved_to_another_target(team):
    step = at_margin(team, 4, "defend").action
    do(team, "commit")
    amend(team, step, spy="max")
    assert team.state.pending.awaiting == "max"
    do(team, "commit")
    assert [(spy.hp, spy.engaged) for spy in team.state.spies.values()] == [(4, []), (2, ["boss"]), (4, [])]
    step = at_margin(team, 2, "attack", ["goon-1"]).action
    do(team, "commit")
    amend(team, step, enemies=["goon-2"])
    assert [team.state.enemies[goon].hp for goon in MOB[:2]] == [2, 1]


def test_moving_a_call_takes_back_its_answer(team):
    do(team, "engage", spy="ida", enemies=["boss"])
    step = call(team, "defend").seq
    do(team, skill="cqc", verdict="good_hit", **offered(team, "check", "ida")[0].command)
    do(team, "commit")
    amend(team, step, spy="max", enemies=["boss"])
    assert (team.state.spies["ida"].hp, team.state.spies["max"].call.kind) == (4, "defend")


def test_the_director_changes_the_talent_of_a_check_that_a_player_started(solo):
    do(solo, "check", "ida", spy="ida", kind="task", skill="stealth")
    amend(solo, solo.state.pending.action, talent="leverage")
    assert (sizes(solo.state.pending)["talent"], solo.state.pending.awaiting) == (4, "ida")


def test_the_forms_for_changing_a_result_fit_its_table_and_dice(solo):
    action = at_margin(solo, 4, "attack").action
    do(solo, "reroll", die="skill", dice={"skill": [8]})
    do(solo, "commit", effects=["wounded"])
    check, reroll, commit = (
        {blank.name: blank for blank in form.inputs} for form in forms(solo.game, solo.log, action)
    )
    assert check["set.verdict"].options[0] == "finishing_blow"
    assert (check["set.dice.enemy_skill"].max, reroll["set.dice.skill"].max, commit["set.effects"].max) == (10, 12, 1)
