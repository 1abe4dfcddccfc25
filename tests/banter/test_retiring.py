"""A correction retires exactly the lines whose events went."""

import time

from earpiece.banter.memory import Memory
from earpiece.rules.events import Event


def lines(table, count):
    deadline = time.monotonic() + 10
    while len(said := table.ask("GET", "/lines")["lines"]) < count and time.monotonic() < deadline:
        time.sleep(0.02)
    return [(line["speaker"], line["cue"], "retired" in line) for line in said]


def test_lines_go_and_come_back_with_their_events(bridge):
    table = bridge.table()
    for name in ("Ann", "Bob"):
        table.do("add_spy", name=name)
    for name, hp in (("Guard", 1), ("Cook", 3), ("Tank", 5)):
        table.do("add_enemy", name=name, hp=hp)
    table.do("start_combat")
    step = str(table.do("attack", spy="ann", enemy="guard", dice={"attack": [6]})["seq"])
    table.do("attack", spy="bob", enemy="tank", dice={"attack": [1]})
    lines(table, 3)
    table.do("amend", step=step, set={"enemy": "cook"})
    assert lines(table, 4)[1:] == [
        ("Guard", "last_words", True),
        ("Narrator", "fumble", False),
        ("Cook", "enemy_hurt", False),
    ]
    table.do("amend", step=step, set={"enemy": "guard"})
    assert [retired for *_, retired in lines(table, 4)] == [False, False, False, True]
    table.do("undo")
    assert [retired for *_, retired in lines(table, 4)] == [False, True, False, False]


def test_a_line_that_mourns_someone_relies_on_their_fall(lobby):
    table = lobby.create("mega-spies")
    memory = Memory(table.game, table.log)
    fall = [Event("enemy_defeated", "", id="7:fall", cue="last_words", enemy="g1", spy="ann")]
    list(memory.hear(fall, fall))
    assert memory.recalled_by("This is for G1!", {"g1": "G1"}) == ["7:fall"]
    assert memory.recalled_by("Stand still.", {"g1": "G1"}) == []
