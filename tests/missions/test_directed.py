"""A table with no GM."""

from contextlib import suppress
from random import Random

import pytest
from msgspec import json

from earpiece.missions import files
from earpiece.questions.bearings import bearings
from earpiece.rules.refusals import AgainstTheRules, NotYours, Refusal
from earpiece.tables import archive
from earpiece.tables.corrections import forms
from tests.sitting import do, random_command, seen

STARTERS = ["own-funeral", "night-train", "moon-for-sale", "last-puddle"]
WIN = {"talent": [5], "skill": [5], "mission": [4], "scenario": [3]}  # a plain success


def directed(lobby, name, scene=0, seed=1):
    script = files.starter(name).mission
    table = lobby.create(script["game"], seed=seed)
    do(table, "open_mission", mission=script)
    do(table, "house_rules", set={"directed": True})
    for spy in table.state.spies:
        do(table, "override", target=spy, set={"owner": "ana"})
    if scene:
        do(table, "enter_scene", scene=scene)
    return table


def attempt(table, goal, dice):
    [command] = [each["command"] for each in seen(table, "ana")["goals"] if each["goal"].startswith(goal)]
    do(table, **{**command, "quick": False}, spy=next(iter(table.state.spies)), dice=dice)
    return do(table, "commit", by="ana")


def told(entry, kind):
    return " ".join(event["text"] for event in entry.events if event["kind"] == kind)


@pytest.mark.parametrize("name", STARTERS)
@pytest.mark.parametrize("by", ["ana", None])
def test_a_starter_is_played_to_its_end_by_a_players_moves_alone_and_spoils_nothing(lobby, name, by):
    table, random = directed(lobby, name, seed=len(name)), Random(name)
    scenes = files.starter(name).mission["scenes"]
    for _ in range(900):
        view = seen(table, by)
        if view["mission"]["over"]:
            break
        later = scenes[view["mission"]["scene"] :]
        shown = json.encode([seen(table, "ana"), table.timeline("ana", 1)]).decode()
        assert not [scene for scene in later if scene["objective"] in shown]
        assert not [scene for scene in scenes if scene["notes"][:40] in shown]
        offers = [action for action in view["actions"] if action.group in ("turn", "answer", "mission", "scene")]
        assert not [action for action in offers if table.game.verb(action.command["type"]).gm_only]
        do(table, by=by, **random_command(random, random.choice(offers[:1] + offers)))
    assert table.state.mission.over


def test_with_a_gm_players_neither_see_the_goals_nor_move_on(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    do(table, "house_rules", set={"directed": False})
    assert (seen(table, "ana")["goals"], seen(table, "ana")["mission"]["objective"]) == ([], "")
    with pytest.raises(AgainstTheRules, match="no such goal"):
        do(table, by="ana", spy="robin-sayer", **seen(table)["goals"][0]["command"])
    with pytest.raises(AgainstTheRules, match="The GM moves"):
        do(table, "move_on", by="ana")


def test_a_goal_is_told_earns_its_intel_and_is_tried_once(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    entry = attempt(table, "Go through the coats", WIN)
    assert "Three coats" in told(entry, "story")
    assert "clove lozenges" in told(entry, "intel")
    with pytest.raises(AgainstTheRules, match="has been tried"):
        attempt(table, "Go through the coats", WIN)


def test_adrenaline_cannot_be_farmed(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    task = {"spy": "robin-sayer", "kind": "task", "skill": "hacking"}
    do(table, "check", **task, dice=WIN)
    do(table, "commit")
    with pytest.raises(AgainstTheRules, match="has tried Hacking"):
        do(table, "check", by="ana", **task, talent="finesse")
    with pytest.raises(AgainstTheRules, match="has tried Hacking"):
        do(table, "check", by="ana", **task, person="Felix Oake")
    with pytest.raises(AgainstTheRules, match="Nobody is attacking"):
        do(table, "check", by="ana", **task | {"kind": "defend", "enemies": ["usher-1"]})


def test_a_blown_cover_starts_the_fight(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    entry = attempt(table, "Pass among", {"talent": [1], "skill": [1], "mission": [4], "scenario": [3]})
    assert "Two ushers turn" in told(entry, "story")
    assert len(table.state.spies["robin-sayer"].engaged) == 2
    with pytest.raises(AgainstTheRules, match="Finish the fight"):
        do(table, "move_on", by="ana")


def test_the_way_out_leads_through_the_ambush_and_a_double_click_goes_no_further(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    do(table, "move_on", by="ana", leaving=2)
    with pytest.raises(AgainstTheRules, match="moved on already"):
        do(table, "move_on", by="ana", leaving=2)
    assert "Sexton" not in json.encode(seen(table, "ana")).decode()
    assert "The Sexton has come" in told(do(table, "move_on", by="ana"), "story")
    assert table.state.mission.scene == 3


def test_the_enemy_spends_its_adrenaline_and_strikes_back_and_one_undo_takes_it_all_back(lobby):
    table = directed(lobby, "own-funeral", scene=5)
    dice = {"talent": [5], "skill": [4], "enemy_talent": [2], "enemy_skill": [2], "enemy_gear": [3]}
    do(table, "check", spy="robin-sayer", kind="attack", skill="marksmanship", dice=dice)
    do(table, "commit", by="ana")
    assert (table.state.pending.outcome, table.state.pending.awaiting) == ("stalemate", "robin-sayer")
    before = table.state
    do(table, "commit", by="ana")
    assert table.state.spies["robin-sayer"].call.kind == "defend"
    with pytest.raises(NotYours):
        do(table, "undo", by="bo")
    do(table, "undo", by="ana")
    assert table.state == before


def test_a_weakness_in_the_players_words_is_worth_a_die(lobby):
    for words, bonus in (("I knock his sword from the left", True), ("I shoot Sir Aldous", False)):
        table = directed(lobby, "own-funeral", scene=5)
        do(table, "check", by="ana", spy="robin-sayer", kind="attack", skill="cqc", description=words)
        assert any(die.name == "bonus" for die in table.state.pending.dice) == bonus


def test_invincibility_gives_way_to_a_good_guess_or_after_a_hint(lobby):
    def blow(table, words):
        spy = next(key for key, spy in table.state.spies.items() if not spy.acted)
        return do(table, "attack", spy=spy, enemy="chad-turtlewax", description=words, dice={"attack": [6]})

    assert told(blow(directed(lobby, "last-puddle", scene=3), "I fling some mud"), "enemy_hurt")
    table = directed(lobby, "last-puddle", scene=3)
    assert "Forty coats of wax" in told(blow(table, "I bite him"), "story")
    assert "mud, jam" in told(blow(table, ""), "story")
    assert told(blow(table, "I wipe my filthy paws on him"), "enemy_hurt")


def test_the_mission_fails_when_the_last_spy_falls(lobby):
    table = directed(lobby, "own-funeral", scene=1)
    do(table, "override", target="robin-sayer", set={"hp": 0})
    assert (table.state.mission.over, table.state.mission.success) == (True, False)


def test_a_player_who_is_lost_gets_their_bearings_and_no_secret(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    attempt(table, "Go through the coats", WIN)
    assert "The chapel is half empty" in bearings("Where am I?", table, "ana")
    nudge = bearings("ok, what should I do now?", table, "ana")
    assert ("Pass among" in nudge, "the coats" in nudge, "Move on" in nudge) == (True, False, True)
    assert bearings("I look around for a way to open the safe", table, "ana") is None
    do(table, "house_rules", set={"directed": False})
    with_a_gm = bearings("what should I do now?", table, "ana")
    assert ("anyone may act" in with_a_gm, "Margot Vane" in with_a_gm, "Pass among" in with_a_gm) == (True, True, False)


def test_only_someone_with_a_spy_in_play_moves_the_story_on(lobby):
    with pytest.raises(NotYours, match="spy in play"):
        do(directed(lobby, "own-funeral", scene=2), "move_on", by="onlooker")


def test_the_enemies_take_a_turn_that_a_correction_brings_on(lobby):
    table = directed(lobby, "last-puddle", scene=1)
    *others, last = table.state.spies
    for spy in others:
        do(table, "pass", by="ana", spy=spy)
    fumble = do(table, "attack", spy=last, enemy="parking-warden-1", dice={"attack": [1]})
    entry = do(table, "amend", step=fumble.steps[0].id, set={"dice": {"attack": [5]}})
    assert "run_enemies" in [step.command["type"] for step in entry.steps]


def test_earpiece_answers_for_the_enemy_while_a_correction_waits(lobby):
    table = directed(lobby, "own-funeral", scene=5)
    miss = {"talent": [1], "skill": [2], "enemy_talent": [4], "enemy_skill": [2], "enemy_gear": [3]}
    blow = do(table, "check", spy="robin-sayer", kind="attack", skill="marksmanship", dice=miss)
    do(table, "commit", by="ana")
    better = miss | {"talent": [5], "skill": [4], "enemy_talent": [2]}
    do(table, "amend", step=blow.steps[0].id, set={"dice": better})
    for _ in range(3):
        assert not (table.state.pending and table.state.pending.held)
        if table.state.pending:
            do(table, "commit", by="ana")


@pytest.mark.parametrize("name", STARTERS)
def test_a_team_always_has_a_move_through_deaths_absences_and_corrections(lobby, name):
    table, random, players = directed(lobby, name, seed=2), Random(name), ("ana", "bo")
    for place, spy in enumerate(table.state.spies):
        do(table, "override", target=spy, set={"owner": players[place % 2]})
    for move in range(1, 100):
        if table.state.mission.over:
            break
        offers = [(by, action) for by in players for action in table.view(by).actions]
        by, action = random.choice([offer for offer in offers if offer[1].group in ("turn", "answer", "mission")])
        entry = do(table, by=by, **random_command(random, action))
        with suppress(Refusal):  # a change may contradict itself, or have to wait for an answer
            if move % 5 == 0 and (found := forms(table.game, table.log, entry.steps[0].action)):
                do(table, **random_command(random, random.choice(found)))
            if move % 21 == 0 and len(standing := list(table.state.active_spies())) > 1:
                do(table, "override", target=standing[0], set={"away": True} if move % 2 else {"hp": 0})
    assert archive.first_difference(archive.archive_of(table.store, table.label)) is None


def test_a_player_is_reminded_of_the_mission_and_of_no_more_than_they_have_learnt(lobby):
    table = directed(lobby, "own-funeral", scene=2)
    assert "You are dead" in bearings("remind me what we're here for", table, "ana")
    assert bearings("what do we know so far?", table, "ana") == "Nothing yet."
    do(table, "reveal")
    learnt = bearings("what clues have we found", table, None)
    assert ("Oake's coat" in learnt, "lozenges" in learnt) == (True, False)


def test_a_stun_costs_one_attack_and_lasts_through_the_spys_next_move(lobby):
    table = directed(lobby, "own-funeral", scene=1)
    robin = {"spy": "robin-sayer", "kind": "attack", "skill": "cqc"}
    do(table, "check", **robin, dice={"talent": [5], "skill": [5], "mission": [3], "threat": [2]})
    do(table, "commit", by="ana")
    assert not any(enemy.can_attack for enemy in table.state.enemies.values())
    assert not table.state.spies["robin-sayer"].call
    do(table, "check", **robin, dice={"talent": [3], "skill": [2], "mission": [3], "threat": [2]})
    do(table, "commit", by="ana")
    assert len(table.state.spies["robin-sayer"].call.enemies) == 2
