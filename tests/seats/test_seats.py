import asyncio
from urllib.parse import quote

import pytest
from aiohttp import ClientSession, WSMsgType

from earpiece.web.seating.guests import MOST_WINDOWS
from earpiece.web.seating.knocks import MOST_WAITING
from earpiece.web.throttle import BURST
from tests.harness import Bridge, earpiece
from tests.seats.guests import call, knock, seat, share
from tests.web.test_stream import next_of


@pytest.fixture
def table(bridge):
    table = bridge.table()
    table.do("add_spy", spy="linda", name="Linda", owner="Ana")
    table.do("add_spy", spy="keith", name="Keith", owner="Bob")
    table.do("add_enemy", enemy="guard", name="Guard", hp=99)
    return table


@pytest.fixture
async def listen(bridge):
    async with ClientSession(bridge.url) as session:
        yield lambda table, token: session.ws_connect(
            f"{table.path}/stream", protocols=["earpiece", f"token.{token.encode().hex()}"]
        )


def look(table, token, path=""):
    return call(table.bridge.port, token, "GET", table.path + path)


async def closes(stream):
    while (message := await stream.receive(timeout=30)).type == WSMsgType.TEXT:
        pass
    return message.type == WSMsgType.CLOSE


def test_a_seat_is_that_player_whatever_it_says(table):
    status, made = table.bridge.call("POST", f"{table.path}/seats", {"player": "Ana"})
    assert status == 201
    assert made["link"] == f"{table.bridge.url}/join#table={table.id}&seat={made['token']}"
    assert [look(table, made["token"], query)[1]["player"] for query in ("", "?as=Bob", "?as=")] == ["Ana"] * 3

    def attack(spy):
        command = {"id": spy, "type": "attack", "spy": spy, "enemy": "guard", "as": "Bob"}
        return call(table.bridge.port, made["token"], "POST", f"{table.path}/commands", command)[0]

    assert (attack("keith"), attack("linda")) == (403, 200)


@pytest.mark.parametrize("name", ["Zoë", "a/b?c#d", "{x}", "100%", "gm"])
def test_any_name_can_have_a_seat_and_lose_it(table, name):
    token = seat(table, name)
    assert look(table, token)[1]["player"] == name
    table.ask("DELETE", f"/seats/{quote(name, safe='')}")
    assert look(table, token)[0] == 401


@pytest.mark.parametrize("name", ["", " ", "..", "a\0", "\tscreen", "x" * 129, None])
def test_what_is_no_name_gets_no_seat(table, name):
    assert table.bridge.call("POST", f"{table.path}/seats", {"player": name})[0] == 400


async def test_streams_close_with_their_token_and_the_gm_sees_who_is_there(table, listen):
    ana, bob = seat(table, "Ana"), seat(table, "Bob")
    async with listen(table, ana) as hers, listen(table, bob) as his, listen(table, table.bridge.token) as gm:
        assert "roll" not in await next_of(hers, "hello")
        assert [each["connected"] for each in (await next_of(gm, "hello"))["roll"]["seats"]] == [True, True]
        table.ask("DELETE", "/seats/Ana")
        assert await closes(hers)
        assert (await next_of(gm, "roll"))["roll"]["seats"] == [{"player": "Bob", "connected": True}]
        table.do("shuffle")
        await next_of(his, "entry")
        again = seat(table, "Bob")
        assert await closes(his)
    assert [look(table, token)[0] for token in (ana, bob, again)] == [401, 401, 200]
    assert table.ask("GET", "/seats")["seats"] == [{"player": "Bob", "connected": False}]


async def test_one_seat_holds_only_so_many_connections(table, listen):
    token = seat(table, "Ana")
    streams = [await listen(table, token) for _ in range(MOST_WINDOWS + 1)]
    assert await closes(streams[0])
    await next_of(streams[1], "hello")
    await streams[1].send_str("ping")
    await next_of(streams[1], "pong")
    await asyncio.gather(*(stream.close() for stream in streams))


def test_the_shared_screen_is_offered_nothing(table):
    view = look(table, table.ask("PUT", "/screen")["token"])[1]
    assert (view["player"], view["actions"], list(view["spies"])) == ("", [], ["linda", "keith"])


def test_a_knock_opens_nothing_until_the_gm_lets_it_in(table):
    old = seat(table, "Ana")
    ana, eve = (knock(table, name)[1]["token"] for name in (" ana ", "Eve"))
    first, second = table.ask("GET", "/seats")["knocks"]
    assert [(each["name"], each["replaces"]) for each in (first, second)] == [("Ana", True), ("Eve", False)]
    assert [look(table, token)[0] for token in (old, ana, eve)] == [200, 403, 403]
    table.ask("POST", f"/knocks/{first['id']}")
    table.ask("DELETE", f"/knocks/{second['id']}")
    assert [look(table, token)[0] for token in (old, ana, eve)] == [401, 200, 401]
    assert table.bridge.call("POST", f"{table.path}/knocks/{second['id']}")[0] == 404


def test_a_knock_in_a_players_name_cannot_spend_their_requests(table):
    ana, impostor = seat(table, "Ana"), knock(table, "Ana")[1]["token"]
    asking = {"Authorization": f"Bearer {impostor}"}
    assert any(table.bridge.call("GET", f"{table.path}/seat", None, asking)[0] == 429 for _ in range(10 * BURST))
    assert {look(table, ana)[0] for _ in range(20)} == {200}


def test_a_new_invitation_ends_the_old_one_and_keeps_the_seats(table):
    ana, old, waiting = seat(table, "Ana"), table.ask("PUT", "/invitation"), knock(table, "Eve")[1]["token"]
    assert table.ask("PUT", "/invitation") == old
    table.ask("DELETE", "/invitation")
    assert table.ask("PUT", "/invitation")["token"] != old["token"]
    assert [look(table, token, "/seat")[0] for token in (old["token"], waiting, ana)] == [401, 401, 200]


def test_knocking_is_limited_however_fast_the_gm_turns_them_away(table):
    assert [knock(table, "Eve")[0] for _ in range(MOST_WAITING + 1)] == [201] * MOST_WAITING + [429]
    table.ask("DELETE", "/invitation")
    assert 429 in [knock(table, "Eve")[0] for _ in range(MOST_WAITING)]


def test_seats_outlast_a_restart_are_written_nowhere_and_go_with_their_table(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        table, port = bridge.table(), share(bridge)
        invitation = table.ask("PUT", "/invitation")
        tokens = [seat(table, "Ana"), table.ask("PUT", "/screen")["token"]]
        bridge.stop(kill=True)
        bridge.start()
        assert [call(port, token, "GET", table.path)[0] for token in tokens] == [200, 200]
        assert table.ask("PUT", "/invitation") == invitation

        export = tmp_path / "export.json"
        assert earpiece("export", table.id, export, "--data", bridge.folder).returncode == 0
        assert "Ana" not in export.read_text()
        written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size)
        assert not [token for token in (*tokens, invitation["token"]) if token.encode() in written]

        table.ask("DELETE")
        assert [call(port, token, "GET", table.path)[0] for token in tokens] == [401, 401]
