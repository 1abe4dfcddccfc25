"""Who says what, and when."""

import asyncio
import re
import time
from collections import Counter

import pytest
from msgspec import convert

from benchmarks.banter_fights import session
from earpiece import schemas
from earpiece.banter.memory import Memory
from earpiece.rules.games import GAMES
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.banter.scene import Scene, eventually, until_still
from tests.harness import Bridge
from tests.mock_llm import chunk, failure, for_each_moment


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("fixture", "source"), [("bridge", "stock"), ("talker", "llm")])
def test_commands_sent_back_to_back_with_nobody_listening_all_get_their_lines(request, game, fixture, source):
    table = request.getfixturevalue(fixture).table(game, seed=5)
    results = [table.do(**command) for commands in session(game, 5, 30) for command in commands]
    memory = Memory(GAMES[game], Lobby(Store(None)).create(game).log)
    due = [
        (result["seq"], beat.kind)
        for result in results
        for events in [convert(result["events"], list[GAMES[game].event])]
        for beat in memory.hear(events, events)
    ]

    def moments():
        return Counter((line["seq"], line["cue"]) for line in table.ask("GET", "/lines")["lines"])

    eventually(lambda: moments() >= Counter(due))
    reply = table.ask("GET", "/lines", by="ann")
    schemas.check(reply, "banter.json#/$defs/lines", "The reply")
    assert len(due) > 20
    assert list(moments()) == list(dict.fromkeys(due))
    assert {line["source"] for line in reply["lines"]} == {source}
    assert len({line["text"] for line in reply["lines"]}) == len(reply["lines"])


def test_running_all_enemies_gives_each_attack_a_line(bridge):
    scene = Scene(bridge)
    for name in ("Cook", "Pilot", "Clerk"):
        scene.do("add_enemy", name=name, hp=9)
    scene.do("pass", spy="linda")
    results = [scene.do("run_enemies")]
    while results[-1]["view"]["pending"]:
        results.append(scene.do("dodge"))
    attacks = {(result["seq"], event["enemy"]) for result in results for event in result["events"] if "card" in event}
    assert len(attacks) >= 1
    eventually(lambda: attacks <= {(line["seq"], line["enemy"]) for line in scene.lines()})


def test_a_fumble_is_narrated_from_the_players_words_and_so_is_its_save(talker, mock):
    def write(moment):
        return mock.taunts({"messages": [{"content": ""}]}) + " Lamp!" * ("from the lamp" in moment)

    mock.reply = lambda body: for_each_moment(body, write)
    scene = Scene(talker)
    fumble = scene.line(scene.fumble())
    until_still(lambda: len(mock.requests))
    save = scene.line(scene.do("save_fumble", dice={"save": [1]}))
    assert [(line["speaker"], line["text"][-5:]) for line in (fumble, save)] == [("Narrator", "Lamp!")] * 2


def test_with_no_model_every_described_fumble_is_built_round_the_thing_or_the_deed(bridge):
    scene, lines = Scene(bridge), []
    for _ in range(20):
        lines.append(scene.line(scene.fumble())["text"])
        scene.do("undo")
    assert [line for line in lines if "I swing" in line or not re.search("lamp|swing", line, re.IGNORECASE)] == []
    assert len(set(lines)) == 20


async def _silence(_):
    await asyncio.sleep(60)
    yield ""


async def _keep_alives(_):
    yield chunk("You will nev")
    while True:
        yield ": ping\n\n"
        await asyncio.sleep(0.05)


async def _breaks_off(_):
    yield chunk("Ha! You will nev")
    yield 'data: {"error": {"message": "boom"}}\n\n'


async def _hangs_up(_):
    yield chunk("You will nev")


@pytest.mark.parametrize(
    ("reply", "hint"),
    [
        (_silence, "in time"),
        (_keep_alives, "in time"),
        (_breaks_off, "boom"),
        (_hangs_up, "nothing that can be said"),
        ("", "empty reply"),
        ("*laughs*", "nothing that can be said"),
        ("I'm sorry, but I can't help with that.", "refused"),
        (failure(429, "Quota", code="insufficient_quota"), "no credit"),
    ],
)
def test_whatever_the_model_does_a_stock_line_comes_and_the_gm_gets_a_hint(talker, mock, reply, hint):
    mock.reply = reply
    scene = Scene(talker)
    line = scene.line(scene.fumble())
    assert (line["source"], "nev " in f"{line['text']} ") == ("stock", False)
    assert hint in talker.ask("GET", "/api/llm")["fault"]["message"]


def test_a_hung_model_holds_up_neither_commands_nor_the_lines_behind_one_another(talker, mock):
    mock.reply = _silence
    scene = Scene(talker)
    results = [result for _ in range(12) for result in scene.round()]
    # One after another, their deadlines would add up to over a minute.
    assert scene.line(results[-1])["source"] == "stock"
    assert {result["seq"] for result in results} <= {line["seq"] for line in scene.lines()}


def test_a_model_that_comes_back_is_used_without_a_restart(talker, mock):
    scene = Scene(talker)
    mock.stop()
    try:
        lines = [scene.retort() for _ in range(8)]
    finally:
        mock.start()
    assert ({line["source"] for line in lines}, len({line["text"] for line in lines})) == ({"stock"}, 8)
    eventually(lambda: time.sleep(0.3) or scene.retort()["source"] == "llm")


def test_a_model_that_repeats_itself_is_heard_once(talker, mock):
    mock.reply = "I can't believe you missed."
    scene = Scene(talker)
    assert [scene.retort()["source"] for _ in range(3)] == ["llm", "stock", "stock"]


@pytest.mark.parametrize(
    ("reply", "settings"),
    [
        ("What a fucking shambles.", {}),
        ("You smell like a spider.", {"off_limits": ["spiders"]}),
        ("Try garlic next time.", {}),
        ("Wait until the Sniper sees this.", {}),
        ("Hold still, Pemberly.", {}),
    ],
)
def test_a_line_that_is_rude_off_limits_a_secret_or_copied_is_not_used(talker, mock, reply, settings):
    scene = Scene(talker, **settings)
    scene.do("override", target="guard", set={"weakness": "garlic"})
    scene.do("add_enemy", name="Sniper", hidden=True)
    mock.reply = reply
    assert scene.retort()["source"] == "stock"
    mock.reply = "A perfectly polite remark."
    assert scene.retort()["source"] == "llm"


def test_a_line_that_contradicts_the_result_is_not_used(talker, mock):
    mock.reply = "You missed me, Linda."
    scene = Scene(talker)
    assert scene.line(scene.do("attack", spy="linda", enemy="guard", dice={"attack": [6]}))["source"] == "stock"
    assert scene.retort()["text"] == "You missed me, Linda."


def test_no_secret_reaches_the_model_and_a_hidden_enemy_is_not_heard(talker, mock):
    scene = Scene(talker)
    secrets = {"weakness": "WEAKNESS", "invincible": "REASON", "persona": "Speaks in riddles"}
    scene.do("override", target="guard", set=secrets)
    scene.do("add_enemy", enemy="lurker", name="LURKER", persona="LURKING", hidden=True)
    scene.do("attack", spy="linda", enemy="guard", dice={"attack": [6]})
    assert scene.line(scene.do("rule", circumvents=False))["cue"] == "invincible"
    until_still(lambda: len(mock.requests))
    asked = "\n".join(mock.prompts)
    assert all(fact in asked for fact in ("Linda", "a sheep", "a spoon", "Speaks in riddles"))
    assert not [secret for secret in ("WEAKNESS", "REASON", "LURK") if secret in asked]
    for path in ("/retort", "/lines"):
        assert talker.call("POST", scene.table.path + path, {"enemy": "lurker", "text": "Boo."})[0] == 409


def test_the_line_of_an_action_that_is_undone_first_is_never_said(talker, mock):
    mock.first_token = 1
    scene = Scene(talker)
    undone = scene.fumble()
    scene.do("undo")
    scene.line(scene.fumble("I try again"))
    assert not scene.lines(undone)


def test_a_changed_result_gets_a_line_and_what_followed_keeps_its_own(bridge):
    scene = Scene(bridge)
    fumble, threat = scene.round()
    scene.line(threat)
    changed = scene.do("amend", step=str(fumble["seq"]), set={"verdict": "hit"})
    scene.line(changed)
    assert [line["cue"] for line in scene.lines(changed)] == ["enemy_hurt"]


def test_a_changed_result_leaves_a_later_line_waiting_for_approval(bridge):
    scene = Scene(bridge, approve=True)
    fumble, _ = scene.round()
    waiting = scene.ask("GET", "/banter")["held"][-1]
    scene.do("amend", step=str(fumble["seq"]), set={"verdict": "hit"})
    assert [line["cue"] for line in scene.ask("GET", "/banter")["held"]] == [waiting["cue"], "enemy_hurt"]


def test_a_redo_brings_back_a_line_that_the_undo_cut_off(talker, mock):
    mock.first_token = 1
    scene = Scene(talker)
    fumble = scene.fumble("I trip")
    scene.do("undo")
    scene.do("redo")
    assert scene.line(fumble)["cue"] == "fumble"


def test_lines_and_settings_outlast_a_restart_and_are_not_repeated_after_it(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        scene = Scene(bridge, tone="family")
        before = [scene.retort() for _ in range(10)]
        bridge.stop()
        bridge.start()
        after = [scene.retort() for _ in range(10)]
        assert scene.lines() == before + after
        assert len({line["text"] for line in before + after}) == 20
        assert scene.ask("GET", "/banter")["settings"]["tone"] == "family"
