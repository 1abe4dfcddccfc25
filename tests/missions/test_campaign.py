"""A table's missions add up to a campaign."""

import asyncio
import json
import shutil
import time
from random import Random

import pytest

from earpiece.missions import chronicle, files
from earpiece.missions.campaign.previously import LONGEST, length, previously
from earpiece.missions.campaign.records import campaign_of
from earpiece.missions.campaign.wording import words
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Refusal
from earpiece.tables.table import Table
from tests.harness import Bridge, RemoteTable
from tests.missions.samples import DROP, HEIST, mission
from tests.mock_llm import MockLLM
from tests.sitting import do, random_command
from tests.tables.test_saved import SAVED

FIRST = mission(HEIST.replace("SECRET Vault", "The Vault").replace("hp: 2", "hp: 3\n        weakness: SECRET yeast"))
SECOND = {
    "title": "Second Helpings",
    "game": "mega-spies",
    "briefing": "Again.",
    "scenes": [{"title": "The Pantry", "enemies": [{"name": "the baker", "hp": 9}, {"name": "Guard", "count": 2}]}],
}


def first_mission(bridge, **options):
    """Guard 1 falls. Guard 2 and the wounded Baker get away."""
    table = bridge.table(seed=3, **options)
    table.do("open_mission", mission=FIRST)
    table.do("enter_scene")
    table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [6]}, description="I drop a <b>piano</b> on him")
    table.do("attack", spy="keith", enemy="guard-2", dice={"attack": [1]}, description="I swing from the chandelier")
    table.do("save_fumble", dice={"save": [1]})
    table.do("enemy_attack", enemy="guard-2", spy="keith", card="5H")
    table.do("dodge", simon="Brie")
    table.do("reveal")
    table.do("enter_scene")
    table.do("attack", spy="linda", enemy="baker", dice={"attack": [6]}, description="I hit him with a rake")
    table.do("close_mission", success=False)
    return table


def titles(table):
    return [debrief["title"] for debrief in table.ask("GET", "/debriefs", by="ann")["debriefs"]]


def said(table, cue, count=1):
    """Waits for that many."""
    while len(lines := [line for line in table.ask("GET", "/lines")["lines"] if line["cue"] == cue]) < count:
        time.sleep(0.01)
    return lines


def test_every_finished_mission_keeps_its_debrief(bridge):
    assert titles(bridge.table()) == []
    table = first_mission(bridge)
    [first] = table.ask("GET", "/debriefs")["debriefs"]
    table.do("open_mission", mission=SECOND | {"title": "Dropped"})
    table.do("enter_scene")
    table.do("open_mission", mission=SECOND)
    assert titles(table) == ["The Biscuit Job"]
    table.do("close_mission")
    assert titles(table) == ["The Biscuit Job", "Second Helpings"]
    assert table.ask("GET", "/debriefs")["debriefs"][0]["markdown"].startswith(first["markdown"].split("## Best")[0])
    assert [one["outcome"] for one in table.ask("GET", "/campaign")["missions"]] == ["failure", "dropped", "success"]
    assert table.ask("GET", "/debrief?number=2")["title"] == "Debrief: Dropped"
    assert bridge.call("GET", f"{table.path}/debrief?number=4")[0] == 404
    table.do("undo")
    assert titles(table) == ["The Biscuit Job"]
    table.do("rewind", to=3)
    assert titles(table) == []
    table.do("redo")
    table.do("redo")
    assert titles(table) == ["The Biscuit Job", "Second Helpings"]


def test_each_mission_keeps_the_models_telling(tmp_path):
    with MockLLM("First it was biscuits.") as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:
        table = bridge.table()
        table.ask("PATCH", "/banter", {"chattiness": "off"})
        for script, mock.reply in ((FIRST, "First it was biscuits."), (SECOND, "Then it was cake.")):
            table.do("open_mission", mission=script)
            table.do("close_mission")
            while table.ask("GET", "/debrief")["telling"]:
                time.sleep(0.01)
        told = [debrief["sections"][0]["paragraphs"][0] for debrief in table.ask("GET", "/debriefs")["debriefs"]]
    assert told == ["First it was biscuits.", "Then it was cake."]


def test_a_correction_reaches_back_into_the_mission_before(bridge):
    table = first_mission(bridge)
    table.do("open_mission", mission=SECOND)
    table.do("close_mission")
    assert "defeated Guard 1" in table.ask("GET", "/debriefs")["debriefs"][0]["markdown"]
    table.do("amend", step="3", set={"enemy": "guard-2"})
    first, second = table.ask("GET", "/debriefs")["debriefs"]
    assert (first["success"], second["success"]) == (False, True)
    assert "defeated Guard 2" in first["markdown"]
    assert "defeated Guard 1" not in first["markdown"]


@pytest.mark.parametrize("shown", [True, False])
def test_defeats_that_the_gm_makes_count_if_the_table_saw_them(bridge, shown):
    table = bridge.table()
    table.do("open_mission", mission=mission(HEIST, house_rules={"show_overrides": shown}))
    table.do("enter_scene")
    table.do("override", target="secret-sniper", set={"defeated": True})
    table.do("override", target="guard-1", set={"hp": 0})
    table.do("override", target="keith", set={"defeated": True})
    table.do("override", target="guard-2", set={"defeated": True})
    table.do("override", target="guard-2", set={"defeated": False})
    table.do("close_mission", success=False)
    markdown = table.ask("GET", "/debrief")["markdown"]
    assert "defeated 1 enemy. Keith did not make it." in markdown
    assert "The spies defeated Guard 1. Keith went down." in markdown
    assert "SECRET" not in markdown


@pytest.mark.parametrize("release", sorted(SAVED.iterdir()), ids=lambda folder: folder.name)
def test_an_old_table_has_a_campaign(tmp_path, release):
    (tmp_path / "data").mkdir()
    shutil.copy(release / "earpiece.sqlite3", tmp_path / "data")
    with Bridge(tmp_path / "data") as bridge:
        for game, then in json.loads((release / "expected.json").read_bytes()).items():
            table = RemoteTable(bridge, then["view"]["id"])
            assert any(spy["finest"] for spy in table.ask("GET", "/campaign")["spies"])
            assert table.ask("GET", "/campaign/previously")["text"].startswith("Previously, on ")
            while table.view()["pending"]:
                table.do("take_default")
            if old := table.view()["mission"]:
                table.do("close_mission")
            table.do("open_mission", mission=(new := mission(HEIST if game == "mega-spies" else DROP)))
            table.do("close_mission")
            assert titles(table) == [*([old["title"]] if old else []), new["title"]]
            if old:
                assert f"Scene {old['scene']}: {old['scene_title']}" in json.dumps(table.ask("GET", "/debriefs"))


def test_each_spy_has_a_record_and_nothing_is_secret(bridge):
    table = first_mission(bridge)
    campaign = table.ask("GET", "/campaign", by="ann")
    linda, keith = campaign["spies"]
    assert (linda["missions"], linda["figures"]["Hits"], linda["worst"]) == ([1], 2, None)
    assert linda["finest"] == {
        "text": "Guard 1 meets Linda, briefly.",
        "words": "I drop a <b>piano</b> on him",
        "where": "The Biscuit Job · The Gate",
    }
    assert (keith["worst"]["words"], keith["keepsakes"]) == ("I swing from the chandelier", {"Simons": ["Brie"]})
    assert [enemy["name"] for enemy in campaign["at_large"]] == ["Baker", "Guard 2"]
    assert campaign == table.ask("GET", "/campaign")
    told = [campaign, table.ask("GET", "/debriefs"), table.ask("GET", "/campaign/previously")]
    assert "SECRET" not in json.dumps(told)


def test_a_game_session_opens_with_the_story_so_far_once(bridge):
    table = first_mission(bridge)
    text = table.ask("GET", "/campaign/previously")["text"]
    for known in ("Previously, on The Biscuit Job.", "piano", "The code is 1234.", "The mission fails.", "Baker"):
        assert known in text
    table.do("open_mission", mission=SECOND)
    lines = said(table, "reading")
    assert ({line["speaker"] for line in lines}, " ".join(line["text"] for line in lines)) == ({"Narrator"}, text)
    table.do("enter_scene")
    said(table, "returns")
    assert said(table, "reading") == lines
    table.do("new_session")
    again = " ".join(line["text"] for line in said(table, "reading", len(lines) + 1)[len(lines) :])
    assert "We left off at: The Pantry. Still standing: the baker and Guard, times 2." in again


def test_a_directed_table_hears_the_story_so_far_before_the_briefing(bridge):
    table = first_mission(bridge)
    table.do("open_mission", mission=SECOND | {"house_rules": {"directed": True}})
    [briefing] = said(table, "page")
    *_, before, last = table.ask("GET", "/lines")["lines"]
    assert (before["cue"], last) == ("reading", briefing)


def test_a_returning_enemy_goes_on_bringing_it_up(bridge):
    table = first_mission(bridge)
    table.do("open_mission", mission=SECOND | {"scenes": [{"title": "Again", "enemies": [{"name": "Baker"}]}]})
    table.do("enter_scene")
    [baker] = table.view()["enemies"]
    said(table, "returns")
    table.do("pass", spy="linda")
    table.do("pass", spy="keith")
    for count in range(2, 80):
        table.do("enemy_attack", enemy=baker, spy="linda", card="6H")
        text = said(table, "enemy_threatens", count)[-1]["text"]
        if "rake" in text:
            break
        table.do("undo")
    assert "rake" in text


def test_the_story_so_far_keeps_off_what_is_off_limits(bridge):
    table = first_mission(bridge)
    table.ask("PATCH", "/banter", {"off_limits": ["chandeliers"]})
    text = table.ask("GET", "/campaign/previously")["text"]
    assert "Keith has a plan" in text
    assert "chandelier" not in text


def test_an_enemy_whom_a_later_mission_names_remembers(bridge):
    table = first_mission(bridge)
    table.do("open_mission", mission=SECOND)
    table.do("enter_scene")
    [line] = said(table, "returns")  # and not the new Guard 2
    assert line["speaker"] == "the baker"
    assert "Linda" in line["text"]
    assert "rake" in line["text"]
    table.do("enter_scene", scene=1)
    table.do("override", target=next(key for key in table.view()["enemies"] if "baker" in key), set={"hp": 0})
    table.do("close_mission")
    assert said(table, "returns") == [line]
    assert [enemy["name"] for enemy in table.ask("GET", "/campaign")["at_large"]] == ["Guard 2"]


@pytest.mark.parametrize("game", ["mega-spies", "spy-or-die"])
@pytest.mark.parametrize("fought", [False, True])
def test_someone_whom_the_spies_only_met_has_not_got_away(bridge, game, fought):
    queue = {"title": "Lost Property", "fight": False, "enemies": [{"name": "Doreen"}]}
    if fought:
        queue["enemies"].append({"name": "Porter", "hidden": True})
    table = bridge.table(game)
    table.do("open_mission", mission=mission(HEIST if game == "mega-spies" else DROP, scenes=[queue]))
    table.do("enter_scene")
    if fought:
        table.do("reinforce")
    table.do("close_mission")
    for path in ("/campaign", "/campaign/previously", "/debrief"):
        told = table.ask("GET", path)
        told = [part for part in told["sections"] if part["heading"] == "Got away"] if "sections" in told else told
        assert ("Doreen" in json.dumps(told)) == fought, path


def test_one_command_brings_an_enemy_back_as_it_was(bridge):
    table = first_mission(bridge)
    table.do("add_scene", scene={"title": "Made up on the spot"})
    assert bridge.call("GET", f"{table.path}/campaign/at-large?as=ann")[0] == 403
    for count, fugitive in enumerate(table.ask("GET", "/campaign/at-large")["enemies"], 1):
        table.do(**fugitive["command"])
        lines = said(table, "returns", count)
    baker, guard = table.view()["enemies"].values()
    assert (baker["hp"], baker["weakness"], guard["name"]) == (3, "SECRET yeast", "Guard 2")
    assert "rake" in lines[0]["text"]
    assert "Brie" in lines[1]["text"]
    assert table.ask("GET", "/campaign/at-large")["enemies"] == []
    table.do("undo")
    assert [one["enemy"]["name"] for one in table.ask("GET", "/campaign/at-large")["enemies"]] == ["Guard 2"]
    table.do("close_mission")
    assert table.view()["enemies"] == {}
    assert titles(table) == ["The Biscuit Job", "Off the Books"]


def test_a_thrillers_enemy_comes_back_with_its_dice(bridge):
    table = bridge.table("spy-or-die")
    table.do("open_mission", mission=mission(DROP))
    table.do("enter_scene", scene=2)
    table.do("close_mission")
    table.do("open_mission", mission=mission(DROP))
    table.do("enter_scene")
    [rival] = table.ask("GET", "/campaign/at-large")["enemies"]  # no thug crossed a spy
    [(key, enemy)] = table.do(**rival["command"])["view"]["enemies"].items()
    assert (enemy["hp"], enemy["talent_die"], table.view()["spies"]["ash"]["engaged"]) == (3, 8, [key])
    assert said(table, "returns")[0]["speaker"] == "Rival"


def test_each_tone_has_entrances_that_need_no_more_than_a_name():
    for tone in {game.tone for game in GAMES.values()}:
        for kind, lines in words("entrances")[tone].items():
            assert any(
                not any(slot in line for slot in ("{thing}", "{words}", "{invoked}", "{place}")) for line in lines
            ), kind


@pytest.mark.parametrize("name", ["last-puddle", "night-train"])
def test_reading_as_play_goes_on_gives_what_a_fresh_reading_does(lobby, name):
    """Under random play, undo, redo and correction, over several missions. And "Previously" stays within its minute."""
    script, random = files.starter(name).mission, Random(1)
    table = lobby.create(script["game"], seed=1)

    def read(table):
        recaps = asyncio.run(chronicle.recaps_of(table))
        return campaign_of(table, recaps), previously(recaps, "Us", lambda _: True)

    for turn in range(120):
        actions = [one for one in table.view(None).actions if one.group != "setup" or not table.state.active_spies()]
        steps = [step.id for entry in table.log.latest_plays(12) for step in entry.steps]
        if not actions or not table.state.mission or turn % 25 == 0:
            command = {"type": "open_mission", "mission": script}
        elif steps and random.random() < 0.1:
            command = {"type": "amend", "step": random.choice(steps), "reroll": True, "unpaid": "stand"}
        else:
            command = random_command(random, random.choice(actions))
        try:
            do(table, **command)
        except Refusal:
            continue
        kept = read(table)
        assert length(kept[1]) <= LONGEST
        if turn % 10 == 9:
            assert kept == read(Table(table.store, table.label, print))
    assert len(kept[0].missions) > 1
