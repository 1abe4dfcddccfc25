from random import Random

import pytest
from msgspec import json

from earpiece.missions import files
from earpiece.rules.mission import shown
from earpiece.rules.mission.progress import setting
from earpiece.rules.mission.steps import MOST_IN_A_SCENE
from earpiece.rules.refusals import AgainstTheRules, Malformed, NotYours
from tests.missions.samples import DROP, HEIST, mission
from tests.sitting import as_sent, do, random_command, seen


def opened(lobby, text, **changes):
    script = mission(text, **changes)
    table = lobby.create(script["game"], seed=1)
    do(table, "open_mission", mission=script)
    return table


def offered(table):
    return {action.label: action for action in seen(table, None)["actions"] if action.group == "mission"}


def test_a_scene_brings_its_enemies_and_starts_the_fight(lobby):
    table = opened(lobby, HEIST)
    assert list(table.state.spies) == ["linda", "keith"]
    do(table, "enter_scene")
    assert [enemy.name for enemy in table.state.active_enemies().values()] == ["Guard 1", "Guard 2"]
    assert (table.state.phase, table.state.simon_theme) == ("spies", "a cheese")


def test_the_next_scene_replaces_only_its_own_enemies(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    do(table, "add_enemy", name="Stray")
    do(table, "enter_scene")
    assert list(table.state.enemies) == ["stray", "baker"]
    with pytest.raises(AgainstTheRules, match="no scene 3"):
        do(table, "enter_scene")


def test_a_count_can_follow_the_size_of_the_team(lobby):
    table = opened(lobby, HEIST.replace("count: 2", "count: 2\n        per_spy: yes"))
    do(table, "add_spy", name="Third")
    do(table, "add_spy", name="Absent", away=True)
    do(table, "enter_scene")
    assert len(table.state.active_enemies()) == 6


def test_a_large_party_does_not_take_a_scene_past_its_limit(lobby):
    table = opened(lobby, HEIST.replace("count: 2", "count: 20\n        per_spy: yes"))
    for number in range(30):
        do(table, "add_spy", name=f"Extra {number}")
    do(table, "enter_scene")
    assert 20 < len(table.state.enemies) <= MOST_IN_A_SCENE


def test_a_peaceful_scene_starts_no_fight(lobby):
    table = opened(lobby, HEIST.replace("    enemies:", "    fight: no\n    enemies:"))
    do(table, "enter_scene")
    assert (table.state.phase, len(table.state.active_enemies())) == (None, 2)


def test_winning_prompts_for_intel_and_the_hidden_come_as_a_second_wave(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    assert offered(table)["Reveal intel"].cost is None
    do(table, "gfy", spy="linda", enemy="guard-1")
    do(table, "gfy", spy="keith", enemy="guard-2")
    assert offered(table)["Reveal intel"].cost == "2 due"
    do(table, "reinforce")
    assert (table.state.phase, list(table.state.active_enemies())) == ("spies", ["secret-sniper"])
    with pytest.raises(AgainstTheRules, match="still hidden"):
        do(table, "reinforce")


def test_a_milestone_gives_one_level_once(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    do(table, "award_milestone")
    assert [spy.level for spy in table.state.spies.values()] == [2, 2]
    do(table, "enter_scene", scene=1)
    with pytest.raises(AgainstTheRules, match="no milestone left"):
        do(table, "award_milestone")


def test_players_get_only_what_is_revealed(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    do(table, "reveal", piece=1)
    do(table, "award_milestone")
    do(table, "close_mission", success=False)
    for _ in range(4):
        sent = [
            seen(table, "ann"),
            as_sent(table.timeline("ann", 100)),
            shown.known(table.state.mission),
            setting(table.state),
        ]
        assert "secret" not in json.encode(sent).decode().lower()
        assert "The code is 1234." in json.encode(sent).decode()
        do(table, "undo")


def test_the_text_stays_out_of_views_and_later_patches(lobby):
    table = opened(lobby, HEIST)
    entry = do(table, "enter_scene")
    assert b"Steal the biscuit" not in json.encode([seen(table, None), entry])


def test_undo_takes_back_each_step_exactly(lobby):
    table = opened(lobby, HEIST)
    states = []
    for step in ("enter_scene", "reveal", "reinforce", "award_milestone", "enter_scene", "close_mission"):
        states.append(table.state)
        do(table, step)
    for state in reversed(states):
        do(table, "undo")
        assert table.state == state


@pytest.mark.parametrize("step", ["enter_scene", "reveal", "reinforce", "award_milestone", "close_mission"])
def test_the_steps_are_the_gms_and_need_a_mission(lobby, step):
    with pytest.raises(NotYours):
        do(opened(lobby, HEIST), step, by="ann")
    with pytest.raises(AgainstTheRules, match="No mission is under way"):
        do(lobby.create("mega-spies"), step)


def test_a_command_cannot_bring_in_an_invalid_mission(lobby):
    table = lobby.create("mega-spies")
    for script in (mission(DROP), mission(HEIST, scenes=[{"title": "x", "enemies": [{"name": "y", "hp": "z"}]}]), {}):
        with pytest.raises(Malformed):
            do(table, "open_mission", mission=script)


def test_spies_carry_on_into_the_next_mission(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    do(table, "award_milestone")
    do(table, "override", target="linda", set={"hp": 1})
    do(table, "close_mission")
    do(table, "open_mission", mission=files.starter("last-puddle").mission)
    do(table, "enter_scene")
    assert {key: (spy.level, spy.hp) for key, spy in table.state.spies.items()} == {"linda": (2, 5), "keith": (2, 5)}


def test_spies_who_are_away_are_not_replaced(lobby):
    table = opened(lobby, HEIST)
    for spy in ("linda", "keith"):
        do(table, "override", target=spy, set={"away": True})
    do(table, "open_mission", mission=files.starter("last-puddle").mission)
    assert list(table.state.spies) == ["linda", "keith"]
    with pytest.raises(AgainstTheRules, match="Bring back one who is away"):
        do(table, "enter_scene")


def test_nothing_is_offered_that_has_lost_its_point(lobby):
    table = opened(lobby, HEIST)
    do(table, "enter_scene")
    do(table, "override", target="table", set={"phase": "enemies"})
    do(table, "enemy_attack", enemy="guard-1", spy="linda", card="AH")
    do(table, "enter_scene", scene=1)
    assert "Describe the ace" not in [action.label for action in seen(table, None)["actions"]]
    for spy in ("linda", "keith"):
        do(table, "override", target=spy, set={"hp": 0})
    assert "Award the milestone" not in offered(table)


def test_the_mode_is_settled_when_the_briefing_ends(lobby):
    table = opened(lobby, DROP)
    do(table, "add_spy", **mission(DROP)["spies"][0])
    do(table, "enter_scene")
    state = table.state
    assert (state.mode, state.pool, state.mission_difficulty, state.scene_difficulty) == ("team", 6, "hard", "easy")
    do(table, "enter_scene")
    assert [spy.engaged for spy in table.state.spies.values()] == [["rival"], ["thug-1", "thug-2"]]


@pytest.mark.parametrize(
    ("verdict", "due"),
    [("success", {}), ("clean_success", {"intel": 2, "clues": 1}), ("masterstroke", {"intel": 3, "clues": 2})],
)
def test_a_task_earns_the_intel_of_its_row(lobby, verdict, due):
    table = opened(lobby, DROP)
    do(table, "enter_scene")
    (challenge,) = shown.behind_the_screen(table.game.playbook, table.state, table.state.mission)["challenges"]
    do(table, **challenge.command, spy="ash")
    do(table, "check", spy="ash", kind="task", skill="stealth", verdict=verdict)
    do(table, "commit")
    assert table.state.mission.due == due
    for what, count in due.items():
        for _ in range(count):
            do(table, "reveal", what=what)
    assert (table.state.mission.due, len(table.state.mission.revealed)) == ({}, sum(due.values()))


def test_a_milestone_cools_the_spies(lobby):
    table = opened(lobby, DROP)
    do(table, "enter_scene")
    do(table, "override", target="ash", set={"heat": 3})
    do(table, "award_milestone")
    assert table.state.spies["ash"].heat == 2


@pytest.mark.parametrize("name", files.starters())
def test_every_offered_step_can_be_taken_at_any_point_in_play(lobby, name):
    script, random, taken = files.starter(name).mission, Random(name), set()
    table = lobby.create(script["game"], seed=2)
    for _ in range(250):
        if not table.state.mission or table.state.mission.over:
            do(table, "open_mission", mission=script)
        steps = [
            step for step in offered(table).values() if step.command["type"] != "close_mission" or random.random() < 0.1
        ]
        turns = [action for action in seen(table, None)["actions"] if action.group in ("turn", "answer")]
        command = random_command(
            random, random.choice(steps if steps and random.random() < 0.4 else turns or list(offered(table).values()))
        )
        taken.add(command["type"])
        try:
            do(table, **command)
        except AgainstTheRules:
            assert command["type"] == "check"  # optional inputs picked at random need not go together
    assert taken >= {"enter_scene", "reveal", "award_milestone", "close_mission"}
