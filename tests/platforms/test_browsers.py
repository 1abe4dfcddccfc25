"""The browser table, a seat and the Foundry stand-in, in Firefox and in WebKit."""

import json

import pytest

from tests.foundry.server import FoundryServer
from tests.harness import Bridge, RemoteTable, until
from tests.platforms.evening import ROOT
from tests.platforms.window import Window, firefox, webkit
from tests.seats.guests import share

pytestmark = [pytest.mark.platforms, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

STARTERS = {"mega-spies": "The Last Puddle on Plimsoll", "spy-or-die": "Night Train to Varnholt"}
ATTACK = "earpiece-action-bar form .ep-primary"
BROKEN_ART = "return [...document.images].filter((art) => art.complete && !art.naturalWidth).map((art) => art.src)"


@pytest.fixture(scope="module", params=[firefox, webkit])
def windows(request):
    with request.param() as first, request.param() as second:
        yield Window(first), Window(second)


@pytest.fixture
def bridge(tmp_path, windows):
    with Bridge(tmp_path / "data") as running:
        yield running
        for window in windows:
            window.leave()


def play(window, table, selector, text=""):
    before = table.view()["seq"]
    window.click(selector, text)
    window.until(lambda: table.view()["seq"] > before, f"the command of {selector} {text}")


@pytest.mark.parametrize("game", STARTERS)
def test_from_the_lobby_to_an_attack_a_taunt_and_a_question(windows, bridge, game):
    gm, _ = windows
    gm.open(bridge.link)
    gm.click("button", f"Straight to a fight {STARTERS[game]}")
    gm.see("earpiece-table")
    table = RemoteTable(bridge, bridge.ask("GET", "/api/tables")["tables"][0]["id"])
    gm.caught_up(table)
    gm.see("earpiece-action-bar .ep-odds", "%")
    play(gm, table, ATTACK)
    gm.caught_up(table)
    gm.see("earpiece-feed .ep-speech")
    gm.type("[name=phrase]", "How does an attack work?")
    gm.see(".ep-answer", "ttack")
    gm.click("button", "GM panel")
    for tab in gm.run("return [...document.querySelectorAll('[role=tab]')].map((tab) => tab.textContent)"):
        gm.click("[role=tab]", tab)
        gm.see("[role=tabpanel] :is(button, input, p)")
    assert gm.run(BROKEN_ART) == []


@pytest.mark.parametrize("windows", [firefox], indirect=True)  # WebKitGTK has voices of its own
def test_with_no_voices_the_table_says_so(windows, bridge):
    gm, table = windows[0], bridge.table()
    table.do("add_enemy", name="Guard")
    gm.open(f"{bridge.link}&table={table.id}")
    gm.click(".ep-headline h2")
    assert gm.run("return speechSynthesis.getVoices().length") == 0
    table.ask("POST", "/lines", {"enemy": "guard", "text": "Can you hear me?"})
    gm.see(".ep-voice-note", "No speech voice on this computer")


def test_the_lobby_is_drawn_with_its_missions_and_opens_the_editor(windows, bridge):
    gm, _ = windows
    gm.open(bridge.link)
    gm.see(".ep-page")
    assert gm.run("return document.querySelectorAll('.ep-cover').length") == len(list(ROOT.glob("missions/*.yaml")))
    gm.click("button", f"Edit {STARTERS['mega-spies']}")
    gm.see("dialog[open] textarea")


def test_a_player_knocks_takes_a_spy_and_attacks(windows, bridge):
    (gm, player), table = windows, bridge.table(seed=1)
    table.do("open_mission", mission=bridge.ask("GET", "/api/missions/last-puddle")["mission"])
    table.do("enter_scene")
    share(bridge)
    gm.open(f"{bridge.link}&table={table.id}")
    player.open(table.ask("PUT", "/invitation")["link"])
    player.type("[name=name]", "Zoë")
    gm.click("button", "Let in")
    play(player, table, "earpiece-casting .ep-primary")
    player.caught_up(table)
    play(player, table, ATTACK)
    assert table.ask("GET", "/log")["entries"][-1]["command"]["type"] == "attack"
    for window in windows:
        window.caught_up(table)
        window.see("earpiece-feed .ep-dice")


def test_foundry_from_pairing_to_a_players_attack_and_the_self_test(windows, bridge):
    gm, ann = windows
    with FoundryServer() as server:
        gm.open(f"http://127.0.0.1:{server.port}/game?user=gm")
        gm.type("#earpiece-setup input", bridge.link)
        gm.click("#earpiece-setup button", f"Straight to a fight {STARTERS['mega-spies']}")
        table = RemoteTable(bridge, until(lambda: json.loads(server.settings.get("earpiece.table", "null"))))
        gm.see(".token")
        ann.open(f"http://127.0.0.1:{server.port}/game?user=ann")
        spy = next(iter(table.view()["spies"].values()))["name"]
        play(ann, table, ".ep-recruiting button", spy)
        ann.see(".ep-dock .ep-odds", "%")
        play(ann, table, ATTACK)
        for window in windows:
            window.see(".chat-message .ep-dice")
        report = gm.run("return game.modules.get('earpiece').api.selfTest()")
        assert len(report) > 10
        assert [check for check in report if not check["ok"]] == []
        for window in windows:
            window.leave()
