"""Whispers from a real bridge."""

import json
import time
import uuid
from types import SimpleNamespace

import pytest
from aiohttp import ClientSession

from earpiece.rules.games import GAMES
from earpiece.tables import archive
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.whispers.book import book_of
from earpiece.whispers.dealer import filled
from earpiece.whispers.service import Whispers
from tests.harness import Bridge, Refused, until
from tests.mock_llm import MockLLM
from tests.sitting import new_spy

MARK = "classified"


def seated(bridge, game="mega-spies", seed=1):
    table = bridge.table(game, seed=seed)
    table.do("add_spy", spy="vera", owner="ana", **new_spy(game))
    enemies = [{"name": "Guard", "hp": 9, "weakness": f"{MARK} knee"}, {"name": f"{MARK} sniper", "hidden": True}]
    gate = {"title": "Gate", "backdrop": "harbour", "notes": f"{MARK} notes", "intel": [f"{MARK} intel"]}
    scenes = [gate | {"enemies": enemies, "fight": False}, {"title": f"{MARK} vault"}]
    table.do("open_mission", mission={"title": "Job", "game": game, "briefing": "Go.", "scenes": scenes})
    table.do("enter_scene")
    return table


def fumble(table):
    table.do("attack", spy="vera", enemy="guard", description="I throw my hat", dice={"attack": [1]})
    table.do("save_fumble", dice={"save": [1]})


def task(table, verdict):
    table.do("check", spy="vera", kind="task", talent="finesse", skill="stealth", description="I crack the safe")
    if table.view()["pending"]:
        table.do("commit", verdict=verdict)


def say(table, text, by=None):
    return table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "text": text}, by)


def wish(table, kind, words=""):
    return table.ask("POST", "/whispers", {"kind": kind, "words": words})["whispers"][0]


def latest(table):
    return next(iter(table.ask("GET", "/whispers")["whispers"]), None)


def for_vera(lines):
    return [filled(line, {"spy": "Vera"}) for line in lines]


def test_a_failed_save_brings_three_that_fit_and_undo_takes_them_away(bridge):
    table, book = seated(bridge), book_of("mega-spies")
    fumble(table)
    deed, place, _ = (option["text"] for option in latest(table)["options"])
    assert deed in for_vera(book.deeds[0].complications)
    assert place in for_vera(book.places[0].complications)
    table.do("undo")
    assert latest(table) is None


@pytest.mark.parametrize(("verdict", "due"), [("setback", True), ("success_at_cost", True), ("success", False)])
def test_a_task_brings_complications_when_it_has_a_price(bridge, verdict, due):
    table = seated(bridge, "spy-or-die")
    task(table, verdict)
    assert bool(whisper := latest(table)) == due
    assert not due or whisper["options"][0]["text"] in for_vera(book_of("spy-or-die").deeds[0].complications)


@pytest.mark.parametrize("game", GAMES)
def test_each_kind_is_one_command_that_undo_takes_back(bridge, game):
    table = seated(bridge, game)
    for kind in ("complications", "person", "enemy", "scene", "oracle"):
        before = table.view()
        command = wish(table, kind, "is it raining?" if kind == "oracle" else "")["options"][0]["command"]
        assert table.view() == before
        table.do(**command)
        assert latest(table)["options"][0]["played"]
        table.do("undo")
        assert not latest(table)["options"][0]["played"]
        assert [table.view()[part] for part in ("mission", "enemies")] == [before["mission"], before["enemies"]]
    table.do(**wish(table, "missed")["options"][0]["command"])
    assert latest(table)["options"] == []


def test_nothing_repeats_in_an_evening_though_the_bridge_restarts(tmp_path):
    def evening(table):
        kinds = ["complications"] * 10 + ["person"] * 3 + ["scene", "enemy"] * 2
        whispers = [wish(table, kind) for kind in kinds] + [wish(table, "oracle", uuid.uuid4().hex) for _ in range(8)]
        return [part for each in whispers for option in each["options"] for part in option["text"].split("\n\n")]

    with Bridge(tmp_path / "data") as bridge:
        tables = [seated(bridge, game) for game in GAMES]
        heard = [text for table in tables for text in evening(table)]
        waiting = latest(tables[0])
        bridge.stop(kill=True)
        bridge.start()
        assert latest(tables[0]) == waiting
        heard += [text for table in tables for text in evening(table)]
    assert len(set(heard)) == len(heard) > 180


def test_the_oracle_is_seeded_keeps_its_word_and_rolls_no_die_of_the_game(bridge):
    asked, twin, silent = (seated(bridge, seed=5) for _ in range(3))
    questions = [f"is door {number} locked?" for number in range(12)]
    answers = [[wish(table, "oracle", each)["options"][0]["text"] for each in questions] for table in (asked, twin)]
    assert answers[0] == answers[1]
    assert {answer[:2] for answer in answers[0]} == {"Ye", "No"}
    assert wish(asked, "oracle", "Is door 0 LOCKED")["options"][0]["text"] == answers[0][0]
    rolls = [table.do("attack", spy="vera", enemy="guard")["events"] for table in (asked, silent)]
    assert rolls[0] == rolls[1]


def test_a_scene_has_its_danger_even_in_mid_question_and_with_no_mission(bridge):
    table = bridge.table()
    table.do("add_spy", name="Vera")
    table.do("add_enemy", name="Guard")
    table.do("attack", spy="vera", enemy="guard", dice={"attack": [1]})
    path = f"/whispers/danger?whisper={wish(table, 'enemy', 'a boss')['number']}"
    assert table.ask("GET", path)["figures"]["Rounds"]["value"] > 5
    with pytest.raises(Refused, match="has gone"):
        table.ask("GET", f"{path}&option=3")


async def test_the_box_takes_requests_and_no_screen_is_told_what_they_brought(bridge):
    table, headers = seated(bridge), {"Authorization": f"Bearer {bridge.token}"}
    said = {
        "I need a customs officer": "person",
        "they went to the docks instead": "scene",
        "is the door locked?": "oracle",
        "what have they missed?": "missed",
    }
    async with ClientSession() as session:
        url = f"{bridge.url}{table.path}/stream"
        gm, ana = [await session.ws_connect(url + query, headers=headers) for query in ("", "?as=ana")]
        for text, kind in said.items():
            say(table, text, by="ana")
            assert (latest(table) or {}).get("kind") != kind
            assert say(table, text)["message"].endswith("is waiting under Whispers, in the GM panel.")
            assert latest(table)["kind"] == kind
        fumble(table)
        options = latest(table)["options"]
        assert say(table, "use the second complication")["message"] == "Done."
        table.ask("DELETE")
        to_gm, to_ana = [[json.loads(message.data) async for message in stream] for stream in (gm, ana)]
    news = [message for message in to_gm if message["type"] == "whispers"]
    assert {tuple(message) for message in news} == {("type", "waiting")}
    heard = json.dumps(to_ana)
    assert [json.dumps(option["text"]) in heard for option in options] == [False, True, False]
    assert MARK not in heard
    assert "whispers" not in heard


def test_table_talk_and_questions_to_a_person_are_not_for_the_oracle(bridge):
    table = seated(bridge)
    say(table, "does anybody know the wifi password?")
    table.do(**wish(table, "person", "a customs officer")["options"][0]["command"])
    say(table, "ask the customs officer about papers")
    assert any("Anything to declare?" in line["text"] for line in until(lambda: table.ask("GET", "/lines")["lines"]))
    say(table, "is there a swimming pool?")
    assert [whisper["kind"] for whisper in table.ask("GET", "/whispers")["whispers"]] == ["person"]
    say(table, "oracle, is there a swimming pool?")
    assert latest(table)["kind"] == "oracle"


def test_limits_and_muddles_get_a_plain_refusal(bridge):
    table = seated(bridge)
    for body, message in (
        ({"words": "x" * 201}, "at most 200"),
        ({"kind": "oracle"}, "has a yes or a no"),
        ({"words": "marmalade"}, "Press its button"),
    ):
        with pytest.raises(Refused, match=message):
            table.ask("POST", "/whispers", body)
    with pytest.raises(Refused, match="Only the GM"):
        table.ask("GET", "/whispers", by="ana")
    with pytest.raises(Refused, match="No language model"):
        table.ask("PUT", "/whispers/settings", {"notes": True})
    with pytest.raises(Refused, match="great many whispers"):
        list(map(wish, [table] * 2000, ["missed"] * 2000))


def test_with_no_gm_a_complication_is_told_and_a_player_may_ask_the_oracle(bridge):
    table, book = seated(bridge), book_of("mega-spies")
    table.do("house_rules", set={"directed": True})
    fumble(table)
    fitting = set(for_vera(book.deeds[0].complications + book.places[0].complications))
    assert len(fitting & {line["text"] for line in table.ask("GET", "/lines")["lines"]}) == 1
    assert latest(table) is None
    answer = say(table, "is the gate rusty?", by="ana")["message"]
    assert answer in book.yes + book.no
    assert answer in [line["text"] for line in table.ask("GET", "/lines")["lines"]]
    assert "spy in play" in say(table, "is the gate rusty?", by="onlooker")["message"]
    assert MARK not in str(say(table, "what have they missed?", by="ana"))
    assert any("few seconds" in say(table, "is the gate rusty?", by="ana")["message"] for _ in range(50))


def test_a_model_writes_ahead_and_reads_the_notes_only_with_leave(tmp_path):
    def reply(body):
        if "response_format" in body:
            person = {"appearance": "a wet hat", "wants": "A dry hat.", "tells": "It rains."}
            return json.dumps(person | {"hides_about": "the hat", "hides": "It is not mine."})
        return f"Here you go:\n1. **AGENT** slips on kipper number {uuid.uuid4().int % 9999}.\n2. And then the"

    def asked():
        return [prompt for prompt in mock.prompts if "You whisper" in prompt]

    def written():
        time.sleep(0.1)  # within the limit on requests
        return [option for option in wish(table, "complications")["options"] if option["source"] != "tables"]

    with MockLLM(reply) as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:
        table = seated(bridge)
        table.ask("POST", "/whispers/seen")
        until(asked)
        [option] = until(written)
        assert (option["source"], option["text"][:21]) == ("model", "Vera slips on kipper ")
        wish(table, "person", "a customs officer")
        until(lambda: len(latest(table)["options"]) == 2)
        table.do(**latest(table)["options"][1]["command"])
        assert table.view("ana")["people"][0]["appearance"] == "a wet hat"
        assert MARK not in str(mock.prompts)

        assert table.ask("PUT", "/whispers/settings", {"notes": True})["notes"]
        assert until(written)[0]["source"] == "notes"
        assert f"{MARK} notes" in asked()[-1]
        fumble(table)
        assert all("You whisper" in prompt for prompt in mock.prompts if MARK in prompt)

        with MockLLM(reply) as other:
            bridge.ask("PATCH", "/api/llm", {"url": other.url, "model": "mock"})
            assert not table.ask("GET", "/whispers")["notes"]
            wish(table, "person")
            until(lambda: len(latest(table)["options"]) == 2)
            assert MARK not in str(other.prompts)


def test_surprise_me_gives_a_mission_that_opens(bridge):
    mission = bridge.ask("POST", "/api/missions/surprise", {"game": "spy-or-die", "seed": 3})["mission"]
    assert len(bridge.table("spy-or-die").do("open_mission", mission=mission)["view"]["spies"]) == 4
    with pytest.raises(Refused, match="game must be"):
        bridge.ask("POST", "/api/missions/surprise", {"game": "chess"})


def test_with_no_gm_a_complication_goes_when_its_cause_is_undone(bridge):
    def told():
        return [line for line in table.ask("GET", "/lines")["lines"] if line["cue"] == "typed"]

    table = seated(bridge)
    table.do("house_rules", set={"directed": True})
    fumble(table)
    [line] = until(told)
    table.do("rewind", to=line["seq"] - 2)
    assert ("retired" in line, ["retired" in line for line in told()]) == (False, [True])


def test_leave_to_read_the_notes_stays_behind_when_a_table_is_exported(tmp_path):
    model = SimpleNamespace(chosen=True, provider=SimpleNamespace(url="http://127.0.0.1:1"), on_urgent=[])
    with open_store(tmp_path / "mine") as mine, open_store(tmp_path / "theirs") as theirs:
        table, elsewhere = Lobby(mine).create("mega-spies"), Lobby(theirs)
        Whispers(Lobby(mine), model, None).allow_notes(table, allowed=True)
        copy = elsewhere.table(archive.restore(theirs, archive.archive_of(mine, table.label)).id)
        assert [Whispers(elsewhere, model, None).reads_notes(each) for each in (table, copy)] == [True, False]
