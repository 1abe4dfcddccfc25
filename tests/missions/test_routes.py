import base64
import json
import time

import pytest

from tests.harness import Bridge, Refused
from tests.missions.samples import HEIST, mission
from tests.mock_llm import MockLLM, failure


def at_the_gate(bridge, text=HEIST):
    table = bridge.table(seed=3)
    table.ask("PATCH", "/banter", {"chattiness": "off"})
    table.do("open_mission", mission=mission(text))
    table.do("enter_scene")
    return table


def fought(bridge):
    table = at_the_gate(bridge)
    table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [6]}, description="with a <b>*rake*</b> | twice")
    table.do("attack", spy="keith", enemy="guard-2", dice={"attack": [6]})
    table.do("undo")
    table.do("attack", spy="keith", enemy="guard-2", dice={"attack": [1]})
    table.do("accept_miss")
    table.do("enemy_attack", enemy="guard-2", spy="keith", card="5H")
    table.do("dodge", simon="Brie")
    table.do("reveal")
    return table


def sections(table, by=None):
    return {section["heading"]: section for section in table.ask("GET", "/debrief", by=by)["sections"]}


def told(table):
    while (debrief := table.ask("GET", "/debrief"))["telling"]:
        time.sleep(0.02)
    return debrief


def test_a_file_goes_as_its_bytes(bridge):
    def read(data):
        return bridge.ask("POST", "/api/mission-files", {"file": base64.b64encode(data).decode()})

    assert read(HEIST.encode("utf-16")) == {"text": HEIST, "mission": mission(HEIST), "notices": []}
    with pytest.raises(Refused, match="Line 29"):
        read(HEIST.replace("hp: 2", "hp: x").encode())
    assert bridge.call("POST", "/api/mission-files", {"file": "é"})[0] == 400


def test_the_script_is_the_gms(bridge):
    table = at_the_gate(bridge)
    assert table.ask("GET", "/mission")["script"] == mission(HEIST)
    assert "SECRET" not in json.dumps(table.ask("GET", "/mission", by="ann"))
    for path in ("/api/missions/last-puddle", f"{table.path}/mission/danger"):
        assert bridge.call("GET", f"{path}?as=ann")[0] == 403


def test_danger_follows_the_team_and_changes_nothing(bridge):
    table = at_the_gate(bridge, HEIST.replace("hp: 2", "count: 5"))
    before = table.view()
    healthy = table.ask("GET", "/mission/danger")
    assert table.view() == before
    table.do("remove", target="keith")
    table.do("override", target="linda", set={"hp": 1})
    alone = table.ask("GET", "/mission/danger?scene=2")
    assert (healthy["title"], alone["level"]) == ("SECRET Vault", "deadly")
    assert healthy["won"]["low"] > 0.9 > 0.5 > alone["won"]["high"]
    with pytest.raises(Refused, match="no scene 3"):
        table.ask("GET", "/mission/danger?scene=3")


def test_the_debrief_counts_what_stands_and_keeps_secrets(bridge):
    table = fought(bridge)
    table.ask("POST", "/lines", {"enemy": "guard-2", "text": "Mind the begonias."})
    table.do("close_mission", success=False)
    found = sections(table, by="ann")
    assert found["The spies"]["table"] == [
        ["Spy", "Hits", "Fumbles", "Fumbles saved", "Enemies defeated", "Dodges", "HP lost"],
        ["Linda", "1", "0", "0", "1", "0", "0"],
        ["Keith", "0", "1", "0", "0", "1", "0"],
    ]
    assert found["Simons"]["items"] == ["Brie (Keith)"]
    assert found["Best lines"]["items"] == ["Guard 2: “Mind the begonias.”"]
    assert found["Scene 1: The Gate"]["paragraphs"] == ["The spies defeated Guard 1."]
    markdown = table.ask("GET", "/debrief")["markdown"]
    assert r"- Linda: with a \<b\>\*rake\*\</b\> \| twice" in markdown
    assert "The mission failed." in markdown
    assert "SECRET" not in markdown


def test_a_changed_result_counts_once_as_changed(bridge):
    table = at_the_gate(bridge)
    hit = table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [6]})
    table.do("attack", spy="keith", enemy="guard-2", dice={"attack": [6]})
    table.do("close_mission")
    table.do("amend", step=str(hit["seq"]), set={"verdict": "miss"})
    found = sections(table)
    assert [row[1] for row in found["The spies"]["table"]] == ["Hits", "0", "1"]
    assert found["Scene 1: The Gate"]["paragraphs"] == ["The spies defeated Guard 2."]


def test_a_result_changed_scenes_later_keeps_the_names_and_lines_in_between(bridge):
    table = at_the_gate(bridge)
    hit = table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [6]})
    table.do("enter_scene")
    table.ask("PATCH", "/banter", {"chattiness": "normal"})
    table.do("gfy", spy="keith", enemy="baker")
    table.do("close_mission")
    before = sections(table)
    table.do("amend", step=str(hit["seq"]), set={"dice": {"attack": [5]}})
    table.ask("PATCH", "/banter", {"chattiness": "off"})
    assert sections(table)["Scene 2: SECRET Vault"]["paragraphs"] == ["The spies defeated Baker."]
    assert before["Best lines"]["items"][0] in sections(table)["Best lines"]["items"]

    table.do("open_mission", mission=mission(HEIST))
    table.ask("PATCH", "/banter", {"chattiness": "normal"})
    assert table.do("amend", step=str(hit["seq"]), set={"enemy": "guard-2"})
    assert list(sections(table)) == ["What happened"]


def test_a_restarted_scene_is_still_one_scene(bridge):
    table = at_the_gate(bridge)
    table.do("enter_scene", scene=1)
    table.do("enter_scene")
    assert [name for name in sections(table) if "Scene" in name] == ["Scene 1: The Gate", "Scene 2: SECRET Vault"]


def test_the_next_debrief_starts_afresh(bridge):
    table = fought(bridge)
    table.do("close_mission")
    assert "It was delicious." in sections(table)["What happened"]["paragraphs"][-1]
    table.do("open_mission", mission=mission(HEIST))
    table.do("close_mission", success=False)
    assert list(sections(table)) == ["What happened"]


def test_a_model_tells_it_and_the_plain_debrief_covers_for_it(tmp_path):
    story = "# Debrief\nLinda found a **rake**.\n\nKeith said Brie. And then half a"
    with MockLLM(story) as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:
        table = fought(bridge)
        table.do("close_mission", success=False)
        assert told(table)["source"] == "llm"
        assert sections(table, by="ann")["What happened"]["paragraphs"][:2] == [
            "Linda found a rake.",
            "Keith said Brie.",
        ]
        assert "rake" in mock.prompts[-1]
        assert "SECRET" not in "".join(mock.prompts)

        for mock.reply in ("I'm sorry, but I can't help with that.", failure(500, "down")):
            table.do("undo")
            table.do("close_mission")
            debrief = told(table)
            assert debrief["source"] == "plain"
            assert "Linda and Keith went through 1 scene and defeated 1 enemy." in debrief["markdown"]
