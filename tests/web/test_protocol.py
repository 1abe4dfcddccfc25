import json
import uuid

import pytest

from earpiece.web.throttle import BURST
from tests.harness import Refused


@pytest.fixture
def table(bridge):
    table = bridge.table(seed=7)
    table.do("add_spy", name="Linda", owner="ana")
    table.do("add_enemy", name="Guard", hp=99)
    return table


def command(**fields):
    return json.dumps({"id": uuid.uuid4().hex, **fields}).encode()


def test_a_repeated_id_returns_the_first_result_and_the_current_view(table):
    attack = {"id": "once", "type": "attack", "spy": "linda", "enemy": "guard", "dice": {"attack": [6]}}
    first = table.ask("POST", "/commands", attack)
    table.do("pass", enemy="guard")
    again = table.ask("POST", "/commands", attack)
    assert (again["seq"], again["events"]) == (first["seq"], first["events"])
    assert (again["view"]["seq"], again["view"]["enemies"]["guard"]["hp"]) == (first["seq"] + 1, 98)


def test_the_same_seed_gives_the_same_dice(bridge):
    def faces(**seed):
        table = bridge.table(**seed)
        table.do("add_spy", name="Linda")
        table.do("add_enemy", name="Guard")
        rolls = []
        for _ in range(16):
            rolls.append(table.do("attack", spy="linda", enemy="guard")["events"][1]["rolls"])
            table.do("undo")
        return rolls

    assert faces(seed=0) == faces(seed=0) != faces(seed=2**70)
    assert faces() != faces()


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b"[]", 400, "named fields"),
        (b'{"id": "a", "type": "add_spy", "name": "\xff"}', 400, "not valid JSON"),
        (b'{"id": "a", "type": "add_spy", "name": "\\ud800"}', 400, "not valid JSON"),
        (b'{"id": "a", "type": "add_enemy", "name": "G", "hp": NaN}', 400, "not valid JSON"),
        (b'{"id": "a", "type": "add_enemy", "name": "G", "hp": 1e999}', 400, "not valid JSON"),
        (b'{"id": "a", "type": "pass", "spy": ' + b"[" * 200_000, 400, "nested"),
        (b'{"type": "undo"}', 400, "Id must be given"),
        (command(type="dance"), 400, "no command called dance"),
        (command(type="pass"), 400, "either a spy or an enemy"),
        (command(type="add_enemy", name="G", hp=2.0), 400, "HP must be a whole number"),
        (command(type="add_enemy", name="G", hp=True), 400, "HP must be a whole number"),
        (command(type="add_enemy", name="G", colour="red"), 400, "no field called colour"),
        (command(type="add_spy", name="  "), 400, "must not be blank"),
        (command(type="add_spy", name="x" * 81), 400, "at most 80"),
        (command(type="override", target="linda", set={"hp": -1}), 400, "at least 0"),
        (command(type="override", target="linda", set={"hidden": True}), 400, "no field called hidden"),
        (command(type="undo", **{"as": "ana"}), 403, "Only the GM"),
        (command(type="override", target="guard", set={"probe": 1}, **{"as": "ana"}), 403, "Only the GM"),
        (command(type="override", target="nobody", set={"hp": 1}), 409, "nobody called"),
        (command(type="attack", spy="nobody", enemy="guard"), 409, "no spy called"),
        (command(type="take_hit"), 409, "no dodge"),
        (command(type="add_spy", name="x" * 2**20), 413, "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause_and_changes_nothing(bridge, table, body, status, cause):
    before = table.view()
    answered, reply = bridge.call("POST", f"{table.path}/commands", body)
    assert (answered, set(reply["error"])) == (status, {"code", "message"})
    assert cause in reply["error"]["message"]
    assert table.view() == before


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("GET", "/api/tables/none", 404), ("GET", "/api/none", 404), ("PUT", "/api/tables", 405)],
)
def test_wrong_addresses_are_refused_in_the_same_shape(bridge, method, path, status):
    answered, reply = bridge.call(method, path)
    assert (answered, set(reply["error"])) == (status, {"code", "message"})


def test_a_player_cannot_name_another_or_nobody(bridge, table):
    path = f"{table.path}/commands"
    assert bridge.call("POST", f"{path}?as=bo", command(type="shuffle", **{"as": "ana"}))[0] == 403
    assert bridge.call("POST", f"{path}?as=bo", command(type="undo", **{"as": None}))[0] == 400
    assert bridge.call("GET", f"{table.path}?as=")[0] == 400
    assert bridge.call("GET", f"{table.path}?as=bo&as=ana")[0] == 403


def test_a_player_is_throttled_and_the_gm_is_not(bridge, table):
    statuses = []
    while 429 not in statuses and len(statuses) < 10 * BURST:
        statuses.append(bridge.call("GET", f"{table.path}?as=ana")[0])
    assert set(statuses) == {200, 429}
    assert {bridge.call("GET", table.path)[0] for _ in range(2 * len(statuses))} == {200}


def test_a_table_has_room_for_only_so_many(table):
    for _ in range(99):
        table.do("add_spy", name="Clone")
    with pytest.raises(Refused, match="at most 100 spies"):
        table.do("add_spy", name="Clone")


def test_tables_are_listed_renamed_and_deleted(bridge, table):
    table.ask("PATCH", body={"name": "Friday night"})
    newest = bridge.ask("GET", "/api/tables")["tables"][0]
    assert (newest["id"], newest["name"], table.view()["name"]) == (table.id, "Friday night", "Friday night")
    table.ask("DELETE")
    assert bridge.call("GET", table.path)[0] == 404


def test_the_log_comes_in_pages(table):
    for _ in range(5):
        table.do("shuffle")
    assert [entry["seq"] for entry in table.ask("GET", "/log?limit=3&before=6")["entries"]] == [3, 4, 5]
