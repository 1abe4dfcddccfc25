import re
import socket

import psutil
import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from earpiece.rules.refusals import NoToken
from earpiece.web.principal import Principal
from earpiece.web.routes import ROUTES
from tests.harness import TOKEN, Bridge

FOUNDRY = {"Origin": "https://foundry.example"}
STRANGER = {"Origin": "https://stranger.example"}


# What each kind of principal sends, and the routes that let it in.
CALLERS = {
    "no token": ({"Authorization": ""}, "", {"anyone"}),
    "an empty token": ({"Authorization": "Bearer"}, "", {"anyone"}),
    "a wrong token": ({"Authorization": "Bearer \xe9"}, "", {"anyone"}),
    "another scheme": ({"Authorization": f"Basic {TOKEN}"}, "", {"anyone"}),
    "a name without a token": ({"Authorization": ""}, "?as=ana", {"anyone"}),
    "a relayed player": ({}, "?as=ana", {"anyone", "players"}),
    "a player called gm": ({}, "?as=gm", {"anyone", "players"}),
    "the GM": ({}, "", {"anyone", "players", "gm"}),
}


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """Its own, since the GM tries every route on it."""
    with Bridge(tmp_path_factory.mktemp("door") / "data") as running:
        yield running


def test_it_listens_only_on_loopback(bridge):
    listening = [c.laddr.ip for c in psutil.Process(bridge.process.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: f"{route.method} {route.path}")
def test_a_route_admits_whom_it_states_and_nobody_else(bridge, route):
    path = re.sub("{.+?}", "x", route.path)
    for caller, (headers, query, admitted) in CALLERS.items():
        status, _ = bridge.call(route.method, path + query, {}, headers)
        if route.who in admitted:
            assert status not in (401, 403), caller
            assert status < 500, caller
        else:
            assert status == (401 if headers else 403), caller


def test_only_two_routes_need_no_token():
    assert sorted(route.path for route in ROUTES if route.who == "anyone") == ["/api/health", "/api/openapi.json"]


@pytest.mark.parametrize("nobody", [None, "", 0, False, [], {}])
def test_a_name_that_is_lost_on_the_way_does_not_make_the_gm(bridge, nobody):
    table = bridge.table()
    command = {"id": "1", "type": "add_enemy", "name": "Guard", "as": nobody}
    assert bridge.call("POST", f"{table.path}/commands", command)[0] == 400
    assert bridge.call("GET", f"{table.path}?as=")[0] == 400


def test_a_player_is_that_player_whatever_they_say():
    ana = Principal("player", "ana")
    assert ana.relaying([]) == ana.relaying(["bob"]) == ana
    with pytest.raises(NoToken):
        _ = Principal("visitor").relaying(["ana"]).player


@pytest.mark.parametrize("host", ["stranger.example", "127.0.0.1.stranger.example:80", "localhost.:1@x", ""])
def test_a_rebound_domain_name_is_turned_away(bridge, host):
    assert {bridge.call("GET", path, headers={"Host": host})[0] for path in ("/", "/api/tables")} == {403}


@pytest.mark.parametrize("origin", ["https://stranger.example", "null", "http://127.0.0.1:1"])
def test_a_strangers_page_is_turned_away_even_with_the_token(bridge, origin):
    assert bridge.call("POST", "/api/tables", {"game": "mega-spies"}, {"Origin": origin})[0] == 403
    assert bridge.call("OPTIONS", "/api/tables", headers={"Origin": origin})[0] == 403


def test_pairing_admits_one_origin_until_it_is_forgotten(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        assert bridge.call("POST", "/api/pair", headers={**STRANGER, "Authorization": "Bearer guess"})[0] == 401
        assert bridge.call("POST", "/api/pair", headers={"Origin": "null"})[0] == 400
        assert bridge.call("POST", "/api/pair", headers=FOUNDRY)[0] == 200
        bridge.stop()
        bridge.start()
        assert [bridge.call("GET", "/api/tables", headers=site)[0] for site in (FOUNDRY, STRANGER)] == [200, 403]
        bridge.ask("DELETE", "/api/pairings")
        assert bridge.call("GET", "/api/tables", headers=FOUNDRY)[0] == 403


def test_a_generated_token_is_kept_and_never_logged(tmp_path):
    with Bridge(tmp_path / "data", EARPIECE_TOKEN="") as bridge:
        token = bridge.token
        bridge.table()
        bridge.stop()
        assert bridge.start().token == token
    assert len(token) >= 32
    assert token not in bridge.log.read_text()


async def test_the_stream_checks_token_and_origin(bridge):
    url, good = f"{bridge.url}{bridge.table().path}/stream", f"token.{bridge.token.encode().hex()}"
    async with ClientSession() as session:
        for protocol, headers, status in [("token.00", {}, 401), (good, STRANGER, 403)]:
            with pytest.raises(WSServerHandshakeError) as refused:
                await session.ws_connect(url, protocols=["earpiece", protocol], headers=headers)
            assert refused.value.status == status
        async with session.ws_connect(url, protocols=["earpiece", good]) as stream:
            assert (await stream.receive_json())["type"] == "hello"


def test_only_the_pages_are_served(bridge):
    with socket.create_connection(("127.0.0.1", bridge.port)) as raw:
        raw.sendall(b"GET /foundry-module/../pyproject.toml HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert raw.recv(12).endswith((b"403", b"404"))
