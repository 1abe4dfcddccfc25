"""Leaving the script, in the rules."""

import pytest

from earpiece.rules.games import GAMES
from earpiece.rules.mission.progress import script_of
from earpiece.rules.refusals import AgainstTheRules, Malformed, NotYours
from tests.sitting import do, new_spy

DOCKS = {"title": "Docks", "enemies": [{"name": "Stevedore", "per_spy": True}], "intel": ["A crate ticks."]}
PELL = {"name": "Mrs Pell", "hides": [{"about": "keys", "says": "The green one."}]}


@pytest.fixture(params=GAMES)
def table(lobby, request):
    table = lobby.create(request.param, seed=1)
    do(table, "add_spy", spy="vera", owner="ana", **new_spy(request.param))
    return table


def start(table):
    scenes = [{"title": "Gate", "intel": ["Under the mat."], "clues": ["Mud."]}, {"title": "Vault"}]
    do(table, "open_mission", mission={"title": "Job", "game": table.game.name, "briefing": "Go.", "scenes": scenes})


def titles(table):
    return [scene["title"] for scene in script_of(table.state.mission)["scenes"]]


def test_the_script_comes_back_after_a_detour_and_undo_takes_the_detour_out(table):
    start(table)
    do(table, "enter_scene")
    before = table.state
    do(table, "add_scene", scene=DOCKS)
    assert (titles(table), list(table.state.enemies)) == (["Gate", "Docks", "Vault"], ["stevedore"])
    do(table, "enter_scene")
    assert (table.view(None).mission.scene_title, table.state.enemies) == ("Vault", {})
    do(table, "undo")
    do(table, "undo")
    assert table.state == before


def test_a_detour_renumbers_nothing_that_was_played(table):
    start(table)
    do(table, "enter_scene", scene=2)
    do(table, "enter_scene", scene=1)
    do(table, "add_scene", scene=DOCKS)
    assert titles(table) == ["Gate", "Vault", "Docks"]


def test_missed_intel_can_be_told_later_but_only_once_and_never_early(table):
    start(table)
    do(table, "enter_scene")
    do(table, "add_scene", scene=DOCKS)
    assert do(table, "catch_up", scene=1, what="clues", piece=1).events[0]["text"] == "Clue: Mud."
    assert do(table, "catch_up", scene=2, what="intel", piece=1).events[0]["text"] == "Intel: A crate ticks."
    for scene, what in ((1, "clues"), (3, "intel"), (99, "intel")):
        with pytest.raises(AgainstTheRules, match="not missed"):
            do(table, "catch_up", scene=scene, what=what, piece=1)


@pytest.mark.parametrize("command", [{"type": "add_scene", "scene": DOCKS}, {"type": "add_person", "person": PELL}])
def test_with_no_mission_one_opens_and_nobody_is_healed(table, command):
    do(table, "add_scene", scene={"title": "Start"})
    do(table, "close_mission")
    do(table, "override", target="vera", set={"hp": 1})
    do(table, **command)
    assert (table.view("ana").mission.title, table.view("ana").mission.scene) == ("Off the Books", 1)
    assert table.state.spies["vera"].hp == 1


def test_a_person_walks_into_a_fight_without_ending_it(table):
    do(table, "add_scene", scene=DOCKS)
    do(table, "add_person", person=PELL)
    view = table.view("ana")
    assert view.fight
    assert [face.name for face in view.people] == ["Mrs Pell"]
    assert "green" not in str(view)
    with pytest.raises(AgainstTheRules, match="here already"):
        do(table, "add_person", person=PELL)


def test_a_person_at_the_briefing_leaves_the_first_scene_to_come(table):
    start(table)
    do(table, "add_person", person=PELL)
    do(table, "enter_scene")
    assert table.view(None).mission.scene_title == "Gate"


def test_announced_enemies_fight_and_leave_with_the_scene(table):
    start(table)
    do(table, "enter_scene")
    do(table, "announce", text="A van pulls up.", enemies=[{"name": "Ron", "hp": 3}])
    assert table.view("ana").fight
    do(table, "enter_scene")
    assert not table.state.enemies


def test_bad_improvisations_are_refused(table):
    with pytest.raises(Malformed, match="Title must be given"):
        do(table, "add_scene", scene={"notes": "?"})
    with pytest.raises(Malformed, match="HP must be a whole number"):
        do(table, "announce", text="Boo.", enemies=[{"name": "Ron", "hp": "lots"}])
    with pytest.raises(NotYours):
        do(table, "announce", by="ana", text="I win.")
    for number in range(40):
        do(table, "add_scene", scene={"title": f"Room {number}"})
    with pytest.raises(AgainstTheRules, match="at most 40 scenes"):
        do(table, "add_scene", scene=DOCKS)


def test_announced_enemies_outlast_a_correction_of_what_came_before(table):
    step = do(table, "announce", text="A noise.").steps[0].id
    do(table, "announce", text="Company.", enemies=[{"name": "Stevedore"}])
    do(table, "amend", step=step, drop=True)
    assert [enemy.name for enemy in table.state.enemies.values()] == ["Stevedore"]
