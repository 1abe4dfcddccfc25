import socket
import time
from contextlib import ExitStack

import psutil
import pytest
from aiohttp import ClientSession

from earpiece.web.seating.adapters import ranked
from earpiece.web.seating.guests import MOST_UPLOADS
from earpiece.web.seating.sharing import Choice, Sharing, likely_causes
from tests.banter.scene import eventually
from tests.harness import Bridge
from tests.seats.guests import call, seat, share
from tests.seats.test_seats import closes
from tests.web.test_stream import next_of

TUNNEL = "https://spies.example"


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("sharing") / "data") as running:
        yield running


def listening(bridge):
    return {tuple(c.laddr) for c in psutil.Process(bridge.process.pid).net_connections() if c.status == "LISTEN"}


async def test_one_request_stops_sharing_and_only_its_streams(bridge):
    table = bridge.table()
    headers = {"Authorization": f"Bearer {seat(table, 'Ana')}"}
    table.ask("PUT", "/invitation")
    assert listening(bridge) == {("127.0.0.1", bridge.port)}
    port = share(bridge)
    assert listening(bridge) == {("127.0.0.1", bridge.port), ("127.0.0.1", port)}
    assert table.ask("PUT", "/invitation")["link"].startswith(f"http://127.0.0.1:{port}/join#")
    async with ClientSession(headers=headers) as session:
        far, near = [await session.ws_connect(f"http://127.0.0.1:{p}{table.path}/stream") for p in (port, bridge.port)]
        assert not bridge.ask("DELETE", "/api/sharing")["on"]
        assert await closes(far)
        table.do("shuffle")
        await next_of(near, "entry")
    assert listening(bridge) == {("127.0.0.1", bridge.port)}


def test_host_and_origin_are_checked_on_the_shared_listener(bridge):
    table, port = bridge.table(), share(bridge, public_url="Spies.Example/")
    token = seat(table, "Ana")
    bridge.call("POST", "/api/pair", headers={"Origin": "https://foundry.example"})

    def status(**headers):
        return call(port, token, "GET", table.path, **headers)[0]

    assert status(Host="stranger.example") == 403
    assert bridge.ask("GET", "/api/sharing")["causes"][0] == "host"
    assert status(Host="spies.example", Origin=TUNNEL) == status(Host="localhost", Origin=TUNNEL) == 200
    assert {status(Origin=site) for site in ("https://foundry.example", "null", "", "http://127.0.0.1:1")} == {403}
    assert table.ask("PUT", "/invitation")["link"].startswith(f"{TUNNEL}/join#")


def test_the_shared_listener_never_serves_the_page_that_takes_the_gms_token(bridge):
    port = share(bridge)
    for path in ("/", "/join", "/browser-table/index.html", "/browser-table/index.html/"):
        assert "guest.mjs" in call(port, "", "GET", path)[1]


def test_a_tunnel_aimed_at_the_gms_port_is_told_where_to_go(bridge):
    for path in ("/", "/api/tables"):
        status, reply = call(bridge.port, bridge.token, "GET", path, X_Forwarded_For="127.0.0.1")
        assert (status, "Point the tunnel" in reply["error"]["message"]) == (403, True)


@pytest.mark.parametrize("url", ["ftp://x", "https://x/path", "https://u:p@x", "https://", "a b", "https://x:y"])
def test_a_bad_public_url_is_refused(bridge, url):
    assert bridge.call("PUT", "/api/sharing", {"address": "127.0.0.1", "port": 0, "public_url": url})[0] == 400


def test_a_refused_move_leaves_sharing_as_it_was(bridge):
    port = share(bridge)
    assert bridge.call("PUT", "/api/sharing", {"address": "127.0.0.9"})[0] == 400
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, reply = bridge.call("PUT", "/api/sharing", {"address": "127.0.0.1", "port": taken.getsockname()[1]})
    assert (status, "in use" in reply["error"]["message"]) == (409, True)
    assert call(port, "", "GET", "/")[0] == 200


async def test_sharing_does_not_come_back_on_another_day(lobby):
    with lobby.store.saving():
        lobby.store.set_setting("sharing", Choice(port=0, since=time.time() - 24 * 3600))
    sharing = Sharing(lobby, pytest.fail)
    async for _ in sharing.running(None):
        assert (sharing.url, sharing.choice.since) == (None, 0)


# Made-up adapters: nothing here opens a socket.
FOUND = ranked(
    [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
        ("Ethernet 2", "169.254.3.4"),
        ("utun3", "100.64.0.7"),
        ("eth0", "10.0.0.5"),
        ("Intel(R) Wi-Fi 6", "192.168.1.20"),
    ]
)


def test_the_home_network_is_offered_first():
    assert [each.kind for each in FOUND] == ["home", "home", "virtual", "virtual", "virtual", "loopback"]
    assert FOUND[0].address == "192.168.1.20"


@pytest.mark.parametrize(
    ("address", "reached", "causes"),
    [
        ("192.168.1.20", False, ["firewall", "guest_network", "other_adapter"]),
        ("192.168.1.20", True, ["guest_network"]),
        ("172.17.0.1", False, ["adapter", "firewall", "guest_network"]),
        ("192.168.9.9", True, ["adapter", "firewall", "guest_network"]),  # the computer has changed networks
        ("127.0.0.1", True, ["loopback"]),
    ],
)
def test_the_likely_cause_follows_what_has_got_through(address, reached, causes):
    assert likely_causes(Choice(address), FOUND, reached=reached, misnamed=False) == causes


def test_a_seat_cannot_run_up_the_gms_bill_or_disk(bridge):
    table = bridge.table()
    token = seat(table, "Ana")

    def statuses(path, body):
        return {call(bridge.port, token, "POST", table.path + path, body)[0] for _ in range(12)}

    assert statuses("/phrases/suggestions", {"text": "get him"}) == {200, 429}
    assert 429 in statuses("/commands", {"id": "a", "type": "set_picture", "target": "nobody", "image": "x"})
    assert 429 not in statuses("/commands", {"id": "b", "type": "shuffle"})


def test_a_seats_stalled_uploads_are_few_and_hold_up_nobody_else(bridge):
    table = bridge.table()
    ana, bo = seat(table, "Ana"), seat(table, "Bo")
    head = f"POST {table.path}/commands HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ana}\r\n"

    def reply(token):
        return call(bridge.port, token, "POST", f"{table.path}/questions", {"text": "whose turn is it?"})[1]

    with ExitStack() as stalled:
        for _ in range(MOST_UPLOADS):
            line = stalled.enter_context(socket.create_connection(("127.0.0.1", bridge.port)))
            line.sendall(f"{head}Content-Length: 99\r\n\r\n{{".encode())
        eventually(lambda: "still arriving" in str(reply(ana)))
        assert "answer" in reply(bo)
    eventually(lambda: "answer" in reply(ana))


async def test_sharing_that_could_not_come_back_stays_off(lobby, monkeypatch):
    monkeypatch.setenv("EARPIECE_SHARE_ADDRESS", "127.0.0.1")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        with lobby.store.saving():
            lobby.store.set_setting("sharing", Choice(port=taken.getsockname()[1], since=time.time()))
        async for _ in Sharing(lobby, pytest.fail).running(None):
            pass
    assert Sharing(lobby, pytest.fail).choice.since == 0
