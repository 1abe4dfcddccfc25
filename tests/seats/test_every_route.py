"""Every route, as every kind of guest, on both listeners. It reads the route list, so a new one is tried too."""

import json
import re

import pytest

from earpiece.web.routes import ROUTES
from tests.harness import Bridge
from tests.seats.guests import call, knock, seat, share

SECRETS = ("Sniper", "ticklish", "987654321")


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("routes") / "data") as bridge:
        other = bridge.table()
        mission = bridge.ask("GET", "/api/missions/last-puddle")["mission"]
        table = bridge.table(mission["game"], seed=987654321)
        table.do("open_mission", mission=mission)
        table.do("add_enemy", name="Sniper", hidden=True)
        table.do("add_enemy", name="Boss", weakness="ticklish")
        tokens = {
            "a seat": seat(table, "ana"),
            "a withdrawn seat": seat(table, "bob"),
            "another table's seat": seat(other, "ana"),
            "the shared screen": table.ask("PUT", "/screen")["token"],
            "an invitation": table.ask("PUT", "/invitation")["token"],
            "a knock": knock(table, "cy")[1]["token"],
            "a stranger": "guess",
        }
        table.ask("DELETE", "/seats/bob")
        yield table, tokens, share(bridge)
    assert "Traceback" not in bridge.log.read_text()


def refusal(caller, route):
    """The status that must turn this caller away, or None."""
    at_the_table = route.path.startswith("/api/tables/{table}")
    opens = {
        "a seat": route.who in ("players", "guests"),
        "the shared screen": route.who in ("players", "guests") and route.method == "GET",
        "an invitation": route.who == "invited",
        "a knock": route.who == "guests",
        "another table's seat": False,
    }
    if route.who == "anyone" or (at_the_table and opens.get(caller)):
        return None
    return 403 if caller in opens else 401


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_a_guest_opens_only_what_is_theirs(house, route):
    table, tokens, shared = house
    path = re.sub("{.+?}", "x", route.path.replace("{table}", table.id))
    before = table.view()["seq"], table.ask("GET", "/seats")
    for port in (table.bridge.port, shared):
        for caller, token in tokens.items():
            status, reply = call(port, token, route.method, path, {})
            unknown = port == shared and caller in ("a stranger", "a withdrawn seat")
            if wanted := 401 if unknown else refusal(caller, route):
                assert status == wanted, caller
            else:
                assert status not in (401, 403), caller
                assert status < 500, caller
            assert not [secret for secret in SECRETS if secret in json.dumps(reply)], caller
    assert (table.view()["seq"], table.ask("GET", "/seats")) == before


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_on_the_shared_listener_the_gm_is_a_stranger_and_learns_nothing(house, route):
    table, _, shared = house
    answers = [
        call(shared, token, route.method, re.sub("{.+?}", table_id, route.path) + query, {}, Host="localhost")
        for token, table_id, query in [
            (table.bridge.token, table.id, ""),
            (table.bridge.token, table.id, "?as=ana"),
            ("guess", table.id, ""),
            ("guess", "no-such-table", ""),
        ]
    ]
    assert answers[0][0] == 401
    assert answers == answers[:1] * 4
