"""What enemies carry from one moment to the next."""

from pathlib import Path
from random import Random

import pytest

from earpiece.banter.briefing import Briefing, Heard
from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.cues import Beat
from earpiece.banter.memory import Memory
from earpiece.banter.personas import persona_of
from earpiece.banter.prompts import Prompts
from earpiece.banter.stock import Moment, Stock
from tests.banter.scene import CUES, eventually
from tests.sitting import do, new_spy

STOCK, PROMPTS = Stock(), Prompts()


@pytest.fixture
def table(lobby):
    made = lobby.create("mega-spies")
    do(made, "add_spy", spy="linda", name="Linda")
    do(made, "add_enemy", enemy="boss", name="Baron", hp=3)
    do(made, "add_enemy", enemy="cook", name="Cook")
    return made


def brief(table, enemy="boss", cue="enemy_threatens", heard=()):
    memory = Memory(table.game, table.log)
    briefing = Briefing(table.game, table.state, memory, ContentFilter(), Path("nowhere"), table.state, heard)
    return briefing.brief(Beat(cue, CUES[cue], enemy, "linda"))


def stock_lines(brief):
    return " ".join(STOCK.pick(brief.moment(), ContentFilter(), {}, Random(seed)) for seed in range(40))


def hit(table, **described):
    do(table, "attack", spy="linda", enemy="boss", dice={"attack": [6]}, **described)
    do(table, "end_combat")


def test_a_boss_goes_from_boast_to_bargain_and_holds_a_grudge(table):
    assert (brief(table).situations, brief(table, "cook").arc) == ({"boss", "boast", "crowd"}, "")
    hit(table)
    assert {"rattled", "grudge"} <= brief(table).situations
    assert "grudge" not in brief(table, "cook").situations
    hit(table)
    assert "wants a deal" in PROMPTS.messages(brief(table))[-1]["content"]


def test_a_stunt_becomes_a_running_joke_unless_it_is_undone(table):
    hit(table, description="I throw the tuba")
    assert "the tuba" in stock_lines(brief(table, "cook"))
    assert "earlier stunt with the tuba" in PROMPTS.messages(brief(table, "cook"))[-1]["content"]
    do(table, "undo")
    do(table, "undo")
    assert "tuba" not in stock_lines(brief(table, "cook"))


def test_an_enemy_mocks_an_allys_miss_and_is_answered_once(table):
    do(table, "start_combat")
    do(table, "pass", spy="linda")
    do(table, "enemy_attack", enemy="cook", spy="linda", card="KS")
    assert ", Cook" in stock_lines(brief(table))
    jibe = Heard("1", "boss", "Watch closely, Cook.")
    assert ", Baron" in stock_lines(brief(table, "cook", heard=[jibe]))
    assert brief(table, "cook", heard=[jibe, Heard("2", "cook", "Hush.")]).heckler == ""


def test_a_save_goes_on_from_its_slip():
    moment = Moment("mega-spies", "fumble_saved", "", {"spy": "Kit", "enemy": "Cook", "slip": "Kit is now airborne."})
    told = [STOCK.pick(moment, ContentFilter(), {}, Random(seed)) for seed in range(20)]
    assert sum("comes down" in line or "cleared to land" in line for line in told) > 15


def test_spy_or_die_has_its_own_cast_prompt_and_lines():
    cast = [persona_of(chosen, name="Kit", game="spy-or-die") for chosen in ("granny", "Lethal granny")]
    assert [(persona.id, persona.title) for persona in cast] == [("granny", "Old poisoner")] * 2
    own = {line.template for line in STOCK.lines["spy-or-die", "last_words"]}
    assert {STOCK.pick(Moment("spy-or-die", "last_words"), ContentFilter(), {}, Random(n)) for n in range(30)} <= own


def test_an_attack_that_is_called_and_then_rolled_has_one_threat(bridge):
    table = bridge.table("spy-or-die")
    table.do("add_spy", spy="vera", **new_spy("spy-or-die"))
    table.do("start_mission", difficulty="medium")
    table.do("add_enemy", enemy="guard", name="Guard")
    table.do("call_check", spy="vera", kind="defend", talent="finesse", enemies=["guard"])
    table.do("check", spy="vera", kind="defend", skill="agility")
    seq = table.do("commit")["seq"]
    lines = eventually(lambda: (said := table.ask("GET", "/lines")["lines"])[-1]["seq"] == seq and said)
    assert [line["cue"] for line in lines].count("enemy_threatens") == 1
