"""Writing ahead."""

import time
from random import Random

import pytest
from msgspec import structs, to_builtins

from benchmarks.banter_fights import session
from earpiece.banter.briefs import STAND_IN, Brief
from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.cues import arc_of
from earpiece.banter.forecast import Odds, forecast
from earpiece.banter.memory import Callback, Memory
from earpiece.banter.shelf import Shelf
from earpiece.rules.cues import COMMON_CUES
from tests.banter.scene import Scene, eventually, until_still
from tests.mock_llm import failure
from tests.sitting import do

LINDA = Brief(game="", cue="dodge", declared=COMMON_CUES["dodge"], enemy="Guard 1", spy="Linda", look="a sheep")


async def test_the_forecast_finds_the_games_own_odds_and_leaves_the_table_alone(lobby, monkeypatch):
    monkeypatch.setattr("earpiece.banter.forecast._MOST_SECONDS", 60)
    table = lobby.create("mega-spies", seed=1)
    do(table, "add_spy", spy="linda", name="Linda")
    do(table, "add_enemy", enemy="guard", name="Guard", hp=9)
    do(table, "add_enemy", enemy="lurker", name="Lurker", hidden=True)
    do(table, "start_combat")
    do(table, "pass", spy="linda")
    before = to_builtins(table.state)
    odds = await forecast(table.game, table.state, Random(1), lambda beat: beat)
    following = {cue.kind: chance.next for cue, chance in odds.items() if chance.next}
    assert set(following) == {"enemy_threatens", "enemy_misses", "ace", "joker"}
    assert following["enemy_threatens"] / sum(following.values()) == pytest.approx(36 / 54, abs=0.08)
    assert {cue.enemy for cue in odds} == {"guard"}
    assert to_builtins(table.state) == before


async def test_the_forecast_briefs_an_open_checks_line_as_the_commit_will(lobby):
    """Its description, which can raise a minor line above another, and how the boss will be faring after it."""
    table, played = lobby.create("spy-or-die", seed=1), []
    lobby.on_played.append(played.append)
    memory, foreseen, checked = Memory(table.game, table.log), {}, 0
    for commands in session("spy-or-die", 1, 14):
        for command in commands:
            do(table, **command)
            beats = list(memory.hear(played[-1].entry.events, played[-1].news))
        if command["type"] == "commit":
            assert beats[0]._replace(event="", arc=arc_of(table.state, beats[0].enemy)) in foreseen
            checked += bool(beats[0].words)
        elif table.state.pending:
            foreseen = await forecast(table.game, table.state, Random(1), memory.worded)
    assert checked


def test_guesses_grow_dearer_until_lines_are_said():
    shelf, likely = Shelf(), {structs.replace(LINDA, spy=f"Spy {number}"): Odds(0.1, 0.1) for number in range(60)}
    written = 0
    while batch := shelf.wanted(likely, (), 5):
        for rung in batch:
            shelf.put(rung, f"Line {(written := written + 1)}.")
    assert 5 < written < 20
    shelf.earn(asked_for=False)
    assert 1 <= len(shelf.wanted(likely, (), 5)) <= 3


@pytest.mark.parametrize("card", ["5H", "KS"])
def test_a_line_is_ready_before_the_card_is_drawn(talker, mock, card):
    scene = Scene(talker)
    scene.do("pass", spy="linda")
    eventually(lambda: mock.requests)
    until_still(lambda: len(mock.requests), 0.5)
    assert "about to strike" in mock.prompts[0]  # the likeliest
    mock.reply = failure(500, "Too late to ask now")
    assert scene.line(scene.do("enemy_attack", enemy="guard", spy="linda", card=card))["source"] == "llm"


@pytest.mark.parametrize("reply", [None, "", "The same again."])
def test_an_idle_table_spends_nothing(talker, mock, reply):
    mock.reply = mock.taunts if reply is None else reply
    scene = Scene(talker)
    scene.table.view()
    time.sleep(0.5)
    assert not mock.requests
    scene.do("pass", spy="linda")
    eventually(lambda: mock.requests)
    assert until_still(lambda: len(mock.requests)) <= 12


def test_a_waiting_table_goes_before_lines_that_are_written_on_a_guess(talker, mock):
    mock.first_token = 60
    scene = Scene(talker)
    scene.do("shuffle")
    eventually(lambda: mock.requests)
    mock.first_token = 0
    assert scene.retort()["source"] == "llm"
    eventually(lambda: len(mock.requests) > 3, seconds=10)  # the stuck request gave way, and writing goes on


def test_a_line_is_kept_while_it_fits():
    linda = LINDA
    keith = structs.replace(linda, spy="Keith \\1", look="a vole", enemy="Guard 2")
    shelf = Shelf()
    shelf.put(linda.ladder()[0], "Baa, Linda.")
    shelf.put(linda.ladder()[1], f"Stand still, {STAND_IN}!")
    assert shelf.peek(structs.replace(linda, content_filter=ContentFilter("family"))) is None
    assert shelf.peek(structs.replace(linda, simon="Paul Simon")) is None
    assert shelf.peek(structs.replace(linda, callback=Callback("simon", "Paul Simon"))) == "Baa, Linda."
    assert [shelf.take(keith), shelf.take(keith), shelf.take(linda)] == ["Stand still, Keith \\1!", None, "Baa, Linda."]
