import subprocess
import sys

import pytest

from earpiece import schemas
from tests.harness import Refused
from tests.rules.spy_or_die.cast import SHEET

DRAW = {"type": "enemy_attack", "enemy": "guard", "spy": "linda"}
CHECK = {"type": "check", "spy": "ida", "kind": "task", "skill": "driving"}


def price(table, *commands, by=None):
    reply = table.ask("POST", "/odds", {"commands": commands}, by)
    schemas.check(reply, "odds.json#/$defs/answer", "The reply")
    return reply["odds"]


def spread(odds):
    return {chance["outcome"]: chance["probability"] for chance in odds["chances"]}


@pytest.fixture
def mega(bridge):
    table = bridge.table()
    table.do("add_spy", name="Linda")
    table.do("add_spy", name="Keith", away=True)
    table.do("add_enemy", name="Guard", hp=9)
    return table


@pytest.fixture
def spies(bridge):
    table = bridge.table("spy-or-die")
    table.do("add_spy", name="Ida", owner="ana", **SHEET)
    table.do("start_mission", difficulty="medium")
    return table


def test_an_attack_lands_three_times_in_four_and_a_save_depends_on_the_fumble(mega):
    attack = {"type": "attack", "spy": "linda", "enemy": "guard"}
    assert price(mega, attack)[0]["good"] == 0.75
    mega.do(**attack, dice={"attack": [1]})
    assert price(mega, {"type": "save_fumble"})[0]["good"] == 2 / 6


def test_a_cards_odds_come_from_what_is_left_in_that_spys_deck(mega):
    mega.do("house_rules", set={"deck_each": True})
    fresh = {"joker": 2 / 54, "ace": 4 / 54, "face": 12 / 54, "number": 36 / 54}
    assert spread(price(mega, DRAW)[0]) == fresh
    mega.do("start_combat")
    mega.do("pass", spy="linda")
    mega.do(**DRAW, card="joker")
    linda, keith = map(spread, price(mega, DRAW, DRAW | {"spy": "keith"}))
    assert (linda, keith) == ({"joker": 1 / 53, "ace": 4 / 53, "face": 12 / 53, "number": 36 / 53}, fresh)


def test_a_player_gets_a_checks_odds_and_nothing_is_played(spies):
    seq = spies.do("override", target="ida", set={"heat": 3})["seq"]
    (odds,) = price(spies, CHECK, by="ana")
    assert (round(odds["good"], 5), len(odds["chances"]), spies.view()["seq"]) == (0.66352, 7, seq)


def test_what_cannot_be_priced_is_null_and_a_hidden_enemy_is_like_none(spies):
    spies.do("add_enemy", name="Sniper", hidden=True)
    unpriced = [
        *(CHECK | {"kind": "attack", "enemies": [enemy]} for enemy in ("sniper", "nobody")),
        CHECK | {"skill": "juggling"},
        {"type": "check"},
        {"type": "reroll", "die": "talent"},
        {"type": "commit"},
        {"type": "dance"},
    ]
    *nulls, last = price(spies, *unpriced, CHECK, by="ana")
    assert nulls == [None] * len(unpriced)
    assert 0 < last["good"] < 1


def test_too_many_commands_are_refused(spies):
    with pytest.raises(Refused, match="at most 200"):
        price(spies, *[CHECK] * 201)


def test_playing_and_viewing_never_load_the_odds_library():
    script = (
        "import sys; from tests.rules.spy_or_die.cast import *;"
        "table = mission('ida'); table.view(None); roll(table); table.view(None); sys.exit('icepool' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
