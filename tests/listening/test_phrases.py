"""Typed phrases, through a real bridge."""

import uuid

import pytest

from earpiece import schemas
from tests.harness import Bridge, Refused
from tests.listening.scenes import stage_remotely
from tests.mock_llm import MockLLM, failure


def say(table, text, by=None, **fields):
    reply = table.ask("POST", "/phrases", {"id": uuid.uuid4().hex, "text": text, **fields}, by)
    schemas.check(reply, "listening.json#/$defs/heard", "The reply")
    return reply


def test_a_phrase_is_played_as_its_speaker(bridge):
    table = stage_remotely(bridge, "fight")
    reply = say(table, "I attack with a mop", "d", targets=["y"])
    assert (reply["outcome"], reply["heard"]) == ("acted", "I attack with a mop")
    assert reply["message"] == "Keith: Attack, Short Guard"
    assert reply["view"]["player"] == "d"
    entry = table.ask("GET", "/log")["entries"][-1]
    assert (entry["by"], entry["command"]) == (
        "d",
        {"type": "attack", "spy": "d", "enemy": "y", "description": "I attack with a mop"},
    )


def test_a_whole_check_is_played_aloud(bridge):
    table = stage_remotely(bridge, "open")
    before = table.view()["pending"]["total"]
    assert say(table, "spend two Adrenaline on my skill die", "a")["view"]["pending"]["total"] == before + 2
    assert say(table, "commit", "a")["view"]["pending"] is None
    assert say(table, "undo that")["view"]["pending"]["total"] == before + 2


def test_buttons_and_table_talk_change_nothing(bridge):
    table = stage_remotely(bridge, "fight")
    seq = table.view()["seq"]
    assert say(table, "don't attack yet", "a", targets=["x"])["outcome"] == "nothing"
    assert "Linda attacks Tall Guard" in say(table, "purple monkey", "a")["examples"]
    assert [r["command"]["enemy"] for r in say(table, "attack the guard", "a")["readings"]] == ["x", "y"]
    assert table.view()["seq"] == seq


@pytest.mark.parametrize(
    ("words", "offered", "outcome"),
    [("yes please", True, "agreed"), ("yes please", False, "nothing"), ("yes, I pass", True, "acted")],
)
def test_a_plain_yes_agrees_only_to_something_on_offer(bridge, words, offered, outcome):
    assert say(stage_remotely(bridge, "fight"), words, "a", offered=offered)["outcome"] == outcome


def test_a_refusal_by_the_rules_still_shows_what_was_heard(bridge):
    table = stage_remotely(bridge, "threat")
    say(table, "Simon says I dodge, Cher", "a")
    table.do("enemy_attack", enemy="y", spy="d", card="6H")
    reply = say(table, "Cher says I dodge", "d")
    assert (reply["outcome"], reply["heard"]) == ("refused", "Cher says I dodge")
    assert "Linda has already used Cher" in reply["message"]


def test_a_resend_never_acts_twice_even_after_a_restart(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        table = stage_remotely(bridge, "foes")
        first = say(table, "undo", id="once")
        assert say(table, "undo", id="once") == first
        bridge.stop()
        bridge.start()
        assert say(table, "undo", id="once")["seq"] == first["seq"] == table.view()["seq"]


def test_a_retort_is_answered_once(bridge):
    table = stage_remotely(bridge, "calm")
    for _ in range(2):
        assert say(table, "tell the colonel his hat is silly", "a", id="jibe")["outcome"] == "acted"
    [line] = table.ask("GET", "/lines")["lines"]
    assert (line["enemy"], line["answers"]) == ("z", {"speaker": "Linda", "text": "his hat is silly"})


@pytest.mark.parametrize(
    ("scene", "player", "words", "meanwhile", "outcome"),
    [
        ("fight", "a", "attack the colonel", [("pass", {"spy": "d"})], "acted"),
        ("fight", None, "undo that", [("pass", {"spy": "d"})], "choose"),
        ("fight", "a", "attack the guard", [("remove", {"target": "y"})], "choose"),
        ("open", "a", "spend two on my skill die", [("boost", {"die": "skill", "amount": 2})], "choose"),
        ("open", "a", "commit", [("reroll", {"die": "talent", "dice": {"talent": [3]}})], "choose"),
        ("calm", None, "level up", [("level_up", {})], "choose"),
        (
            "threat",
            "a",
            "I take the hit",
            [("dodge", {}), ("enemy_attack", {"enemy": "y", "spy": "a", "card": "6H"})],
            "choose",
        ),
    ],
)
def test_a_phrase_that_was_overtaken_acts_only_if_it_still_means_the_same(
    bridge, scene, player, words, meanwhile, outcome
):
    table = stage_remotely(bridge, scene)
    began = table.view()["seq"]
    for kind, fields in meanwhile:
        table.do(kind, **fields)
    assert say(table, words, player, seq=began)["outcome"] == outcome
    assert table.view()["seq"] == began + len(meanwhile) + (outcome == "acted")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({}, "either text or audio"),
        ({"text": "undo", "audio": "AAAA"}, "either text or audio"),
        ({"text": "a" * 1001}, "at most 1000 characters"),
        ({"text": "undo", "seq": -1}, "at least 0"),
    ],
)
def test_a_malformed_phrase_is_refused(bridge, body, message):
    with pytest.raises(Refused, match=message) as refused:
        bridge.table().ask("POST", "/phrases", {"id": "1", **body})
    assert refused.value.status == 400


def test_the_language_model_only_suggests_and_only_what_is_legal(tmp_path):
    with MockLLM() as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:
        table = stage_remotely(bridge, "calm")
        table.do("add_enemy", name="Sniper", hidden=True, weakness="pollen")
        seq = table.view()["seq"]

        def suggested(reply, by="a"):
            mock.reply = reply
            readings = table.ask("POST", "/phrases/suggestions", {"text": "give the officer what for"}, by)["readings"]
            return [reading["label"] for reading in readings]

        assert say(table, "the officer has it coming", "a")["may_suggest"]
        assert suggested("I attack Colonel Grizzlewick") == ["Linda: Attack, Colonel Grizzlewick"]
        assert suggested("Keith attacks Colonel Grizzlewick") == []
        assert suggested("None?", by=None) == []
        assert suggested(failure(500, "down")) == []
        assert table.view()["seq"] == seq
        assert not any(secret in prompt for prompt in mock.prompts for secret in ("Sniper", "pollen"))


@pytest.mark.parametrize(("game", "mission"), [("mega-spies", "last-puddle"), ("spy-or-die", "night-train")])
def test_the_gm_runs_a_mission_aloud(bridge, game, mission):
    table = bridge.table(game)
    table.do("open_mission", mission=bridge.ask("GET", f"/api/missions/{mission}")["mission"])
    assert say(table, "begin the mission")["view"]["mission"]["scene"] == 1
    assert say(table, "okay, next scene")["view"]["mission"]["scene"] == 2
    assert say(table, "ok moving on")["outcome"] == "choose"
    assert say(table, "mission accomplished")["outcome"] == "choose"
