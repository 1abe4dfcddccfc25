"""Several lines in one request."""

import time

import pytest

from earpiece.banter.cleanup import numbered
from tests.banter.scene import Scene, eventually, until_still
from tests.harness import Bridge
from tests.mock_llm import MockLLM, failure
from tests.sitting import new_spy


@pytest.mark.parametrize(
    "reply",
    [
        "1. Ha.\n2. Ho.",
        "Here you go:\n\n1) Ha.\n\n2) Ho.\n",
        "**1.** Ha.\n**2.** Ho.",
        "Moment 1\nHa.\n\nMoment 2:\nHo.",
        "- Line 1 - Ha.\n- Line 2 - Ho.",
        "3.\n1. Ha.\n2: Ho.\n40 guards saw that.",
    ],
)
def test_rows_are_read_however_they_are_numbered(reply):
    assert numbered(reply) == [(1, "Ha."), (2, "Ho.")]


@pytest.fixture
def fresh(tmp_path):
    """A bridge that has learnt nothing about its model yet."""
    with MockLLM() as mock, Bridge(tmp_path / "data", **mock.environment) as bridge:
        assert bridge.ask("POST", "/api/llm/test")["ok"]
        mock.requests.clear()
        yield Scene(bridge), mock


def test_a_fight_makes_no_more_requests_than_it_has_lines_besides_the_three_that_fill_its_shelf(fresh):
    scene, mock = fresh
    for _ in range(6):
        for command in (
            {"type": "attack", "dice": {"attack": [6]}},
            {"type": "enemy_attack", "card": "KS"},
        ):
            scene.line(scene.do(spy="linda", enemy="guard", **command))
            time.sleep(0.5)
        scene.do("shuffle")
    assert {line["source"] for line in scene.lines()} == {"llm"}
    assert until_still(lambda: len(mock.requests)) <= len(scene.lines()) + 3


def test_a_model_that_gives_one_plain_line_is_asked_for_one_at_a_time(fresh):
    scene, mock = fresh
    mock.reply = lambda _: f"Plain taunt {len(mock.requests)}."
    scene.do("pass", spy="linda")
    eventually(lambda: len(mock.requests) > 3)
    until_still(lambda: len(mock.requests))
    assert ["Moment 1" in body["messages"][-1]["content"] for body in mock.requests[:3]] == [True, False, False]
    mock.reply = failure(500, "Too late to ask now")
    line = scene.line(scene.do("enemy_attack", enemy="guard", spy="linda", card="5H"))
    assert (line["source"], line["text"] != "Plain taunt 1.") == ("llm", True)


@pytest.mark.parametrize("face", [1, 6])
def test_a_description_has_its_line_before_the_click_whatever_is_rolled(fresh, face):
    scene, mock = fresh
    attack = {"type": "attack", "spy": "linda", "enemy": "guard", "description": "I swing from the lamp"}
    seq = scene.table.view()["seq"]
    scene.ask("POST", "/typing", {"command": attack}, "ann")
    eventually(lambda: "lamp" in str(mock.prompts))
    until_still(lambda: len(mock.requests))
    assert scene.table.view()["seq"] == seq
    mock.reply = failure(500, "Too late to ask now")
    result = scene.do(**attack, dice={"attack": [face]})
    until_still(lambda: len(scene.lines(result)))
    assert [line["source"] for line in scene.lines(result)] == ["llm"]


def test_a_line_on_a_draft_does_for_words_that_go_on_about_the_same_thing(fresh):
    scene, mock = fresh
    scene.ask("POST", "/typing", {"retort": {"enemy": "guard", "text": "Nice hat"}}, "ann")
    eventually(lambda: "Nice hat" in str(mock.prompts))
    until_still(lambda: len(mock.requests))
    mock.reply = failure(500, "Too late to ask now")
    assert [scene.retort(text)["source"] for text in ("Nice hat stand", "Nice hat, by the way")] == ["stock", "llm"]


def test_a_simon_has_its_line_before_the_click(fresh):
    scene, mock = fresh
    scene.do("pass", spy="linda")
    scene.do("enemy_attack", enemy="guard", spy="linda", card="5H")
    dodge = {"type": "dodge", "simon": "Paul Simon"}
    scene.ask("POST", "/typing", {"command": dodge}, "ann")
    eventually(lambda: "Paul Simon" in str(mock.prompts))
    until_still(lambda: len(mock.requests))
    mock.reply = failure(500, "Too late to ask now")
    assert scene.line(scene.do(**dodge))["source"] == "llm"


def test_typing_costs_only_so_much_and_only_for_ones_own_spy(fresh):
    scene, mock = fresh
    for by, thing in [("bob", "piano"), *(("ann", thing) for thing in ("lamp", "mop", "urn", "tuba"))]:
        attack = {"type": "attack", "spy": "linda", "enemy": "guard", "description": f"I throw the {thing}"}
        scene.ask("POST", "/typing", {"command": attack}, by)
        eventually(lambda thing=thing: thing in ("piano", "tuba") or f"the {thing}" in str(mock.prompts))
    until_still(lambda: len(mock.requests))
    asked = str(mock.prompts)
    assert [thing in asked for thing in ("piano", "the lamp", "tuba")] == [False, True, False]


def test_an_open_checks_description_gets_its_line_though_the_budget_is_spent(fresh):
    scene, mock = fresh
    table = scene.table.bridge.table("spy-or-die", seed=57)  # the roll brings Flow too, which is as likely a line
    table.do("add_spy", spy="vera", **new_spy("spy-or-die"))
    table.do("add_enemy", enemy="guard", name="Guard", hp=9)
    table.do("start_mission", difficulty="medium")
    for number in range(40):  # each is asked for, which costs more than it earns
        table.ask("POST", "/retort", {"enemy": "guard", "text": f"Nice hat, number {number}."})
    table.do("check", spy="vera", kind="task", skill="stealth", description="I use the dumbwaiter")
    eventually(lambda: "dumbwaiter" in str(mock.prompts))


def test_a_slow_model_is_not_waited_for_and_writes_ahead_a_line_at_a_time_until_it_is_quick_again(fresh):
    scene, mock = fresh
    mock.first_token = 60
    assert [scene.retort(f"Nice {thing}.")["source"] for thing in ("hat", "coat", "cane")] == ["stock"] * 3
    assert [thing in str(mock.prompts) for thing in ("Nice coat", "Nice cane")] == [True, False]
    mock.first_token = 0
    mock.requests.clear()
    scene.do("pass", spy="linda")
    eventually(lambda: len(mock.requests) > 1)
    assert ["Moment 1" in body["messages"][-1]["content"] for body in mock.requests[:2]] == [False, True]
    assert scene.retort("Nice boots.")["source"] == "llm"
