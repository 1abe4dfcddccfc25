"""Pairing, choosing a table, the connection check and the self-test."""

import datetime
import json
import re

import pytest
from playwright.sync_api import expect

from tests.foundry.server import FoundryServer
from tests.foundry.world import World
from tests.harness import Bridge, launch_browser


def pair(gm, code):
    gm.set_up.get_by_label("Pairing code").fill(code)
    gm.button("Pair", gm.set_up).click()


def step(gm, name):
    return gm.set_up.locator(f"[data-step={name}]")


def check(gm):
    if not gm.set_up.count():
        gm.run("await new (game.settings.menus.get('earpiece.setup').type)().render({ force: true })")
    gm.button("Check the connection", gm.set_up).click()
    return step(gm, "check")


def test_from_a_fresh_world_to_a_table_with_the_key_and_token_kept_from_players(make_world, tmp_path):
    with Bridge(tmp_path / "data", OPENAI_API_KEY="sk-very-secret") as bridge:
        world = make_world(None, bridge=bridge)
        ann, gm = world.join("ann"), world.join("gm", paired=False)
        expect(ann.set_up).to_have_count(0)
        pair(gm, "12345")
        expect(step(gm, "pair")).to_contain_text("That is not a pairing code")
        pair(gm, f"{bridge.link}x")
        expect(step(gm, "pair")).to_contain_text("does not accept this pairing code")
        pair(gm, f" {bridge.link} ")
        gm.set_up.get_by_label("Game", exact=True).select_option(label="Spy or Die")
        expect(step(gm, "check")).to_contain_text(re.compile("Bridge.*Version.*Language model.*Voice"))
        gm.assert_accessible()
        gm.button("Start an empty table", gm.set_up).click()
        expect(step(gm, "table")).to_contain_text('This world plays at "Operation Stand-in"')
        expect(ann.bar).to_be_visible()
        assert ann.run("return api.view.game") == "spy-or-die"
        assert bridge.ask("GET", "/api/pairings")["origins"] == [world.origin]
        gm.reload()
        expect(gm.bar).to_be_visible()
        expect(gm.set_up).to_have_count(0)
        public = world.shown_to("ann") + json.dumps(world.server.settings) + bridge.log.read_text(encoding="utf-8")
        assert bridge.token not in public
        assert "sk-very-secret" not in public


def test_the_check_names_each_cause_and_its_cure(make_world, own_bridge):
    world = make_world(bridge=own_bridge)
    world.server.version = "0.0.9"
    gm = world.join("gm")
    expect(gm.dock).to_contain_text("the module is 0.0.9")
    expect(check(gm).locator("[data-ok=false]").first).to_contain_text("earpiece foundry install")
    own_bridge.ask("DELETE", "/api/pairings")
    expect(check(gm)).to_contain_text(f"has not admitted {world.origin}")
    gm.button("Pair", gm.set_up).click()
    world.until(lambda: own_bridge.ask("GET", "/api/pairings")["origins"])
    own_bridge.stop()
    expect(check(gm)).to_contain_text('Start the bridge with "earpiece serve"')
    own_bridge.settings |= {"EARPIECE_TOKEN": "another"}
    own_bridge.start()
    expect(check(gm)).to_contain_text("does not accept this pairing code")


def test_an_unknown_table_prompts_and_never_starts_blank(make_world):
    world = make_world()
    world.server.settings["earpiece.table"] = json.dumps("lost")
    tables = len(world.bridge.ask("GET", "/api/tables")["tables"])
    gm = world.join("gm")
    expect(step(gm, "table")).to_contain_text("does not know this world's table")
    assert len(world.bridge.ask("GET", "/api/tables")["tables"]) == tables
    gm.set_up.get_by_label("Saved table").select_option(json.dumps(world.table.id))
    gm.button("Use this table", gm.set_up).click()
    gm.caught_up()


def test_a_co_gm_whose_own_bridge_lacks_the_table_plays_through_the_gms(fight, own_bridge):
    world, _ = fight()
    own_bridge.call("POST", "/api/pair", headers={"Origin": world.origin})
    cogm = world.join("cogm", paired=own_bridge.link)
    cogm.press("Start the fight")
    expect(cogm.set_up).to_have_count(0)


def test_another_day_offers_a_new_game_session(fight):
    world, gm = fight()
    world.attack("Linda", "Guard (1)", 6)
    expect(gm.cards).to_have_count(1)
    expect(gm.button("New game session", gm.dock)).to_have_count(0)
    gm.page.clock.set_system_time(datetime.datetime.now() + datetime.timedelta(days=7))
    gm.reload()
    gm.drop("Guard")
    world.key("Guard (3)")
    gm.caught_up().button("New game session", gm.dock).click()
    gm.press("New game session", gm.dialog)
    assert world.table.view()["session"] == 2


@pytest.mark.parametrize("generation", [13, 14])
def test_the_self_test_reports_and_leaves_nothing_behind(fight, generation):
    world, gm = fight(generation=generation)
    world.join("ann").caught_up()
    world.server.obeys_recipients = generation == 14
    gm.settled()
    before = set(world.server.documents), world.table.view()
    gm.run("await api.open('setup')")
    gm.button("Run the self-test", gm.set_up).click()
    report = step(gm, "test")
    expect(report.locator("[data-ok]")).to_have_count(14)
    expect(report.locator("[data-ok=false]")).to_contain_text([] if generation == 14 else ["Failed at: recipients"])
    expect(report.locator("[data-ok=true]")).to_have_count(14 if generation == 14 else 13)
    assert (set(world.server.documents), world.table.view()) == before


@pytest.mark.parametrize("secure", [True, False])
def test_a_public_foundry_and_the_browsers_local_network_rule(playwright, bridge, secure):
    """Chromium is told that the stand-in is on the internet, and applies its real rule."""
    name = "foundry.localhost" if secure else "foundry.test"  # as trusted as HTTPS, with no certificate
    with FoundryServer() as server:
        origin = f"http://{name}:{server.port}"
        flags = [
            f"--host-resolver-rules=MAP {name} 127.0.0.1",
            "--no-proxy-server",
            f"--ip-address-space-overrides=127.0.0.1:{server.port}=public",
        ]
        with (
            launch_browser(playwright, *flags) as browser,
            World(browser, server, bridge, "mega-spies", f"http://{name}") as world,
        ):
            gm = world.join("gm")
            gm.context.grant_permissions([], origin=origin)
            gm.reload()
            expect(check(gm)).to_contain_text("Click the icon left of the address" if secure else "over HTTPS")
            if secure:
                gm.context.grant_permissions(["local-network-access"], origin=origin)
                gm.reload()
                gm.caught_up()
