import re
import socket

import psutil
import pytest
from aiohttp import ClientSession, WSServerHandshakeError

from earpiece.web.app import ROUTES
from tests.harness import Bridge

FOUNDRY = {"Origin": "https://foundry.example"}
STRANGER = {"Origin": "https://stranger.example"}


def paths(who):
    return [(route.method, re.sub("{.+?}", "x", route.path)) for route in ROUTES if route.who in who]


def test_it_listens_only_on_loopback(bridge):
    listening = [c.laddr.ip for c in psutil.Process(bridge.process.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer wrong", "Bearer \xe9", "Basic test-token"])
def test_every_route_but_two_needs_the_token(bridge, authorization):
    headers = {"Authorization": authorization}
    assert {bridge.call(*route, headers=headers)[0] for route in paths({"gm", "players"})} == {401}
    assert sorted(path for _, path in paths({"anyone"})) == ["/api/health", "/api/openapi.json"]
    assert bridge.call("GET", "/api/health", headers=headers)[0] == 200


def test_a_player_is_kept_from_the_gms_routes(bridge):
    assert {bridge.call(method, f"{path}?as=ana", {})[0] for method, path in paths({"gm"})} == {403}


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
