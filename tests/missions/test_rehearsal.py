"""What the editor asks about a mission that is still being written."""

import asyncio
import json

import pytest

from earpiece.missions.balancing import proposals
from earpiece.missions.danger import Run, Trial
from earpiece.missions.rehearsal import rehearsal
from earpiece.rules.play_out import Outcome
from tests.harness import Bridge, Refused
from tests.missions.samples import DROP, HEIST, mission
from tests.mock_llm import MockLLM


def ambush(count):
    return mission(HEIST, scenes=[{"title": "Ambush", "enemies": [{"name": "Guard", "count": count, "hp": 2}]}])


def lab(bridge, what, script, scene=1, **more):
    return bridge.ask("POST", f"/api/mission-lab/{what}", {"mission": script, "scene": scene, **more})


def test_the_spies_come_with_what_earlier_scenes_gave_them():
    levels = [[spy.level for spy in rehearsal(mission(HEIST), scene).state.spies.values()] for scene in (1, 2)]
    assert levels == [[1, 1], [2, 2]]


def test_danger_is_for_the_party_that_will_play_even_before_anything_is_named(bridge):
    begun = {"game": "mega-spies", "scenes": [{"enemies": [{"count": 4, "hp": 2}], "intel": [""]}]}
    table = bridge.table()
    table.do("add_spy", name="Solo")
    usual, alone = lab(bridge, "danger", begun), lab(bridge, "danger", begun, party=table.id)
    assert (len(usual["team"]), alone["team"]) == (4, ["Solo"])
    assert usual["toll"]["value"] < 0.4 < alone["toll"]["value"]
    with pytest.raises(Refused, match="another game"):
        lab(bridge, "danger", mission(DROP), party=table.id)


@pytest.mark.parametrize(("way", "sign"), [("easier", -1), ("harder", 1)])
def test_a_proposal_does_what_it_says(bridge, way, sign):
    script = ambush(3)
    offered = lab(bridge, way, script)["proposals"]
    before = lab(bridge, "danger", script)["toll"]["value"]
    assert [proposal["changes"][0]["field"] for proposal in offered][:2] == ["count", "hp"]
    for proposal in offered:
        [change], [enemy] = proposal["changes"], proposal["scene"]["enemies"]
        assert enemy == script["scenes"][0]["enemies"][0] | {change["field"]: change["now"]}
        assert sign * (change["now"] - change["was"]) > 0
        assert sign * (proposal["danger"]["toll"]["value"] - before) > 0


@pytest.mark.parametrize(("toll", "offered", "needed"), [(0.5, 0, {20: 24, 19: 24, 7: 24}), (0.1, 1, {20: 72, 19: 72})])
def test_the_bots_stop_once_a_change_is_plainly_useless_or_plainly_felt(toll, offered, needed):
    tried = {}

    async def attempt(scene, runs):
        hp, trial = scene["enemies"][0]["hp"], Trial("Ambush", 2, b"")
        tried[hp], trial.runs = runs, [Run(Outcome(True, 0, {}), 0.5 if hp == 20 else toll)] * runs
        return trial

    enemy = {"properties": {"hp": {"minimum": 1, "maximum": 99, "x-harder": True}}}
    schema = {"properties": {"enemies": {"items": enemy}}}
    assert len(asyncio.run(proposals({"enemies": [{"hp": 20}]}, schema, attempt, harder=False))) == offered
    assert tried == needed


def test_a_small_change_shows_through_the_luck_and_hopeless_steps_are_skipped():
    tried = []

    async def attempt(scene, runs):
        hp, trial = scene["enemies"][0]["hp"], Trial("Ambush", 2, b"")
        tried.append(hp)
        trial.runs = [Run(Outcome(True, 0, {}), 0.9 * (number % 8 == 0) + 0.006 * hp) for number in range(runs)]
        return trial

    enemy = {"properties": {"hp": {"minimum": 1, "maximum": 99, "x-harder": True}}}
    schema = {"properties": {"enemies": {"items": enemy}}}
    [proposal] = asyncio.run(proposals({"enemies": [{"hp": 1}]}, schema, attempt, harder=True))
    assert (proposal.changes[0].now, sorted(set(tried))) == (14, [1, 2, 4, 9, 14])


def test_a_reward_that_heals_does_not_hide_the_cost(bridge):
    script = ambush(4)
    script["scenes"][0]["milestone"] = "Win."
    assert lab(bridge, "danger", script)["toll"]["value"] > 0.1


def test_an_empty_scene_cannot_be_made_easier(bridge):
    assert lab(bridge, "easier", mission(HEIST, scenes=[{}])) == {"proposals": []}


def test_a_scratch_table_is_unlisted_and_leaves_the_real_one_alone(bridge):
    table = bridge.table()
    table.do("add_spy", name="Vera", level=3)
    before = table.view()
    scratch = lab(bridge, "tables", mission(HEIST), 2, party=table.id)["id"]
    view = bridge.ask("GET", f"/api/tables/{scratch}")
    assert (view["spies"]["vera"]["level"], list(view["enemies"]), view["phase"]) == (4, ["baker"], "spies")
    assert table.view() == before
    assert scratch not in [each["id"] for each in bridge.ask("GET", "/api/tables")["tables"]]


def test_a_line_is_heard_in_its_speakers_voice(bridge):
    def heard(**asked):
        return bridge.ask("POST", "/api/mission-voices", {"game": "mega-spies", **asked})

    assert heard(text="A gate.")["speech"]["voice"]["kind"] == "narrator"
    robot = heard(speaker={"name": "Barrier", "persona": "robot"})
    assert robot["speech"]["voice"]["effect"] == "robot"
    assert robot["text"] != heard(speaker={"persona": "granny"})["text"]


def test_a_model_suggests_words_and_leaves_the_enemies_alone(tmp_path):
    scene = {"title": "Moat", "read_aloud": "It is custard.", "enemies": [{"name": "Eel"}], "hat": "no field"}
    with MockLLM(json.dumps(scene)) as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:

        def suggested(**asked):
            return bridge.ask("POST", "/api/mission-suggestions", {"mission": mission(HEIST), "scene": 1, **asked})

        assert suggested(wish="add a moat")["suggestion"] == {"title": "Moat", "read_aloud": "It is custard."}
        assert "add a moat" in mock.prompts[-1]
        assert "A gate, with guards." in mock.prompts[-1]
        with pytest.raises(Refused, match="nothing usable"):
            suggested(person=1)
        person = {"name": "Doreen", "tells": [{"about": "the gate", "says": "It sticks."}]}
        mock.reply = json.dumps(person)
        assert suggested(person=1)["suggestion"] == person
