"""Nothing that was acknowledged is lost or played twice, with real processes and real files."""

import http.client
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import copy
from itertools import count
from random import Random

import psutil
import pytest

from earpiece.tables.store import FILE_NAME, FORMAT
from tests.harness import Bridge, RemoteTable, earpiece


@pytest.fixture
def own(tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        yield bridge


def second_client(table):
    bridge = copy(table.bridge)
    bridge.connection = http.client.HTTPConnection("127.0.0.1", bridge.port, timeout=60)
    return RemoteTable(bridge, table.id)


def shuffle(table, command_id):
    return table.ask("POST", "/commands", {"id": command_id, "type": "shuffle"})["seq"]


def serve(folder, port=0):
    return earpiece("serve", "--no-browser", "--port", port, "--data", folder)


def test_a_fight_goes_on_where_it_was(own):
    table = own.table()
    table.do("add_spy", name="Linda")
    table.do("add_enemy", name="Guard")
    before = table.do("attack", spy="linda", enemy="guard", dice={"attack": [2]})["view"]
    own.stop(kill=True)
    own.start()
    assert table.view() == before
    assert table.do("save_fumble", dice={"save": [4]})["view"]["enemies"]["guard"]["defeated"]


def test_killed_at_random_moments_under_load(own):
    table, random, acknowledged, ids = own.table(), Random(8), {}, count()

    def hammer(client):
        with closing(client.bridge.connection), suppress(OSError, http.client.HTTPException):
            while True:
                sent = str(next(ids))
                acknowledged[sent] = shuffle(client, sent)
        return sent

    for _ in range(6):
        with ThreadPoolExecutor() as pool:
            in_flight = [pool.submit(hammer, second_client(table)) for _ in range(3)]
            time.sleep(random.uniform(0.05, 0.3))
            own.stop(kill=True)
        own.start()
        acknowledged |= {sent.result(): shuffle(table, sent.result()) for sent in in_flight}

    assert sorted(acknowledged.values()) == list(range(1, table.view()["seq"] + 1))
    assert all(shuffle(table, sent) == seq for sent, seq in acknowledged.items())
    assert "replay exactly" in earpiece("replay", table.id, "--data", own.folder).stdout


def test_racing_commands_play_one_turn_once(own):
    table = own.table()
    table.do("add_spy", name="Linda")
    table.do("add_enemy", name="Guard", hp=9)

    def race(command_id):
        client = second_client(table)
        attack = {"id": command_id, "type": "attack", "spy": "linda", "enemy": "guard", "dice": {"attack": [6]}}
        with closing(client.bridge.connection):
            return command_id, client.bridge.call("POST", f"{table.path}/commands", attack)[0]

    with ThreadPoolExecutor(12) as pool:
        results = set(pool.map(race, "abcd" * 3))
    assert sorted(status for _, status in results) == [200, 409, 409, 409]
    assert table.view()["enemies"]["guard"]["hp"] == 8


def test_commits_are_synced(lobby):
    with lobby.store.jotting():
        lobby.store.set_setting("unsynced", True)
    assert [lobby.store._one(f"PRAGMA {name}") for name in ("synchronous", "fullfsync")] == [2, 1]


def test_a_full_database_refuses_and_recovers(lobby):
    table = lobby.create("mega-spies")
    lobby.store._one("PRAGMA max_page_count = 1")  # SQLite's own "disk is full", on any system

    def fill():
        for n in count():
            table.run(str(n), {"type": "add_enemy", "name": "Guard", "appearance": "x" * 1000})

    with pytest.raises(Exception, match=r"Nothing was changed.*full"):
        fill()
    assert len(table.state.enemies) == table.log.seq == lobby.store.last_seq(table.label.key)
    lobby.store._one("PRAGMA max_page_count = 100000")
    assert table.run("after", {"type": "shuffle"}).seq == len(table.state.enemies) + 1


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's file size")
def test_a_bridge_that_cannot_write_refuses_and_recovers(own):
    table, process = own.table(), psutil.Process(own.process.pid)
    shuffle(table, "before")
    process.rlimit(psutil.RLIMIT_FSIZE, (1, psutil.RLIM_INFINITY))
    status, reply = own.call("POST", f"{table.path}/commands", {"id": "during", "type": "shuffle"})
    assert (status, reply["error"]["code"], table.view()["seq"]) == (507, "not_saved", 1)
    process.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    assert shuffle(table, "during") == 2
    own.stop(kill=True)
    own.start()
    assert table.view()["seq"] == 2


def test_a_second_bridge_on_the_folder_is_refused(own):
    second = serve(own.folder)
    assert (second.returncode, "already running" in second.stderr) == (1, True)
    assert own.table().view()["seq"] == 0


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in serve(tmp_path, port).stderr


@pytest.mark.parametrize(
    "damage",
    [lambda good: b"not a database" * 99, lambda good: good[: len(good) // 2], lambda good: good[:-8192] + b"x" * 8192],
    ids=["overwritten", "cut short", "scribbled on"],
)
def test_a_damaged_database_is_named_and_left_alone(tmp_path, damage):
    with Bridge(tmp_path / "data") as bridge:
        table = bridge.table()
        for n in range(100):
            shuffle(table, str(n))
    file = bridge.folder / FILE_NAME
    with closing(sqlite3.connect(file)) as db:  # on Windows a stop is a kill, which leaves the pages in the WAL
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    damaged = damage(file.read_bytes())
    file.write_bytes(damaged)
    refused = serve(bridge.folder)
    assert (refused.returncode, f"{file} is damaged" in refused.stderr) == (1, True)
    assert file.read_bytes() == damaged


def test_a_newer_format_is_refused(lobby):
    lobby.store.close()
    with closing(sqlite3.connect(lobby.store.path)) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    assert "newer Earpiece" in serve(lobby.store.path.parent).stderr
