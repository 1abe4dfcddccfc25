"""From an empty world to a fight, and what a GM finds there on day one."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.screen import LAPTOP
from tests.foundry.test_words import SPEECH
from tests.foundry.world import ID

STARTERS = {"mega-spies": "The Last Puddle on Plimsoll", "spy-or-die": "Night Train to Varnholt"}
MOST_OF_THE_MAP = 0.15


@pytest.fixture
def staged(make_world):
    """Makes a world whose GM has paired and clicked once, on a starter."""

    def make(game="mega-spies", generation=14, **options):
        world = make_world(None, generation, **options)
        gm = world.join("gm", paired=False)
        gm.set_up.get_by_label("Pairing code").fill(world.bridge.link)
        gm.button("Pair", gm.set_up).click()
        gm.set_up.get_by_role("button", name=re.compile(f"Straight.*{STARTERS[game]}")).click()
        world.sit()
        world.until(lambda: gm.run("return canvas.tokens.placeables.length"))
        return world, gm.settled()

    return make


def share_of_map(client):
    dock, map_width = client.dock.bounding_box(), client.page.locator("#sidebar").bounding_box()["x"]
    return dock["width"] * dock["height"] / (map_width * LAPTOP["height"])


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("game", STARTERS)
def test_from_an_empty_world_to_an_attack_a_taunt_and_an_override(staged, game, generation):
    world, gm = staged(game, generation)
    expect(gm.set_up).to_have_count(0)
    ann, bob = world.join("ann").caught_up(), world.join("bob").caught_up()
    ann.page.evaluate(f"() => {{ {SPEECH} }}")
    spy = next(iter(world.table.view()["spies"].values()))["name"]
    ann.press(spy, ann.dock.locator(".ep-recruiting"))
    expect(bob.dock.locator(".ep-recruiting")).not_to_contain_text(spy)
    bob.button("Build your own", bob.dock).click()
    bob.dialog.get_by_label("Name", exact=True).fill("Bandit the raccoon")
    bob.press("Add a spy", bob.dialog)
    for player, name in ((ann, spy), (bob, "Bandit the raccoon")):
        world.until(lambda player=player, name=name: player.run("return token(it)?.actor.isOwner", name))
    gm.settled()

    ann.token(spy).click()
    expect(ann.bar.locator(".ep-odds").first).to_contain_text("%")
    for client in (ann, gm):
        client.token(spy).click()
        world.until(lambda client=client: share_of_map(client) <= MOST_OF_THE_MAP)
    world.table.ask("PATCH", "/banter", {"chattiness": "chatty"})  # or a line this soon after the opening is only shown
    before = world.table.view()["seq"]
    ann.bar.locator("form .ep-primary").click()
    world.until(lambda: [command for command in world.commands() if command["type"] in ("attack", "check")])
    while world.table.view()["pending"]:
        world.table.do("take_default")
    world.until(lambda: {line["text"] for line in world.lines(before)} & set(ann.page.evaluate("spoken")))

    hp = world.cast()[spy]["hp"]
    gm.caught_up().button("GM panel", gm.dock).click()
    gm.page.get_by_role("tab", name="Cast").click()
    gm.page.locator("#earpiece-gm").locator(".ep-cast-row", has_text=spy).get_by_text("\N{MINUS SIGN}").click()
    world.until(lambda: world.cast()[spy]["hp"] == hp - 1)
    expect(bob.token(spy)).to_have_attribute("data-bars", re.compile(f"^{hp - 1}/"))


def test_setting_the_stage_again_duplicates_nothing_and_hides_the_hidden(heist):
    world, gm = heist
    ann = world.join("ann")
    world.table.do("add_enemy", name="Cutthroat", hidden=True, hp=3, appearance="a cunning stoat")
    gm.button("Set the stage", gm.dock).click()
    expect(gm.page.locator(".token")).to_have_count(len(world.cast()))
    tokens = gm.settled().world.server.all("Token")
    assert len({(token["x"], token["y"]) for token in tokens}) == len(tokens)
    expect(ann.page.locator(".token:visible")).to_have_count(
        sum(not one.get("hidden") for one in world.cast().values())
    )
    assert not re.search("cutthroat|stoat", world.shown_to("ann"), re.IGNORECASE)

    before = json.dumps(world.server.documents), world.table.view()["seq"]
    gm.run("await Promise.all([api.setStage(), api.setStage()])")
    assert (json.dumps(gm.settled().world.server.documents), world.table.view()["seq"]) == before

    gm.run("await canvas.scene.tokens.contents.at(-1).update({ hidden: false })")
    expect(ann.token("Cutthroat")).to_have_attribute("data-bars", "3/3")
    assert "otter.svg" in gm.settled().run("return token('Cutthroat').texture.src")


def test_a_gms_own_map_serves_for_one_scene_after_another(heist):
    world, gm = heist
    for _ in range(2):
        gm.button("Use this map", gm.dock).click()
        world.until(lambda: len(world.server.all("Token")) == len(world.cast()))
        assert [scene["name"] for scene in gm.settled().world.server.all("Scene")] == ["Lair"]
        assert not any(spy["away"] for spy in world.table.view()["spies"].values())
        world.table.do("enter_scene", scene=2)


def test_twenty_tokens_are_a_handful_of_writes(heist):
    world, gm = heist
    for number in range(20 - len(world.cast())):
        world.table.do("add_enemy", name=f"Lurker {number}", hidden=True)
    writes = gm.settled().world.server.database.writes
    writes.clear()
    gm.run("await api.setStage()")
    assert len(gm.settled().world.server.all("Token")) == 20
    assert len(writes) <= 7, writes


def test_a_sheet_rolls_and_can_be_read_with_the_bridge_off(staged, own_bridge):
    world, gm = staged("spy-or-die", bridge=own_bridge)
    key, spy = next(iter(world.table.view()["spies"].items()))
    world.table.do("claim", "ann0000000000000", target=key)
    ann = world.join("ann").caught_up()
    sheet = ann.sheet(spy["name"])
    ann.assert_accessible()
    ann.button("Hacking", sheet).click()
    ann.press("Try a task", ann.dialog)
    assert world.commands()[-1]["skill"] == "hacking"
    gm.settled()
    own_bridge.stop()
    ann.reload()
    sheet = ann.sheet(spy["name"])
    expect(sheet).to_contain_text("can only be read")
    for fact in ("Hacking", spy["gear"][0]["name"], spy["archetypes"][0], "Heat"):
        expect(sheet).to_contain_text(fact)
    own_bridge.start()


def test_the_rules_are_a_journal_until_the_gm_deletes_it(make_world):
    world = make_world("spy-or-die")
    gm = world.join("gm")
    [rules] = world.until(lambda: world.server.all("JournalEntry"))
    assert "<td>" in next(page for page in rules["pages"] if page["name"] == "Outcomes")["text"]["content"]
    gm.settled().run("await game.journal.contents[0].delete()")
    gm.reload()
    assert not gm.settled().world.server.all("JournalEntry")


@pytest.mark.parametrize("generation", [13, 14])
@pytest.mark.parametrize("ours", [True, False])
def test_our_system_offers_only_what_the_game_uses_and_another_keeps_its_own(make_world, generation, ours):
    world = make_world("spy-or-die", generation)
    world.server.system = "earpiece-system" if ours else "dnd5e"
    gm = world.join("gm").caught_up()
    gm.scene()
    gm.actor("Guard", "enemy")
    gm.drop("Guard")
    world.key("Guard (1)")
    statuses = gm.run("return CONFIG.statusEffects.map(({ id }) => id)")
    assert ("earpiece-stunned" in statuses, "dead" in statuses, "stun" in statuses) == (True, True, not ours)
    offer = gm.run("return CONFIG.Actor.documentClass.createDialog()")
    assert (offer["type"] == "earpiece.spy-or-die-enemy", "mega" not in str(offer)) == (ours, ours)
    expect(gm.open_hud("Guard (1)").get_by_label("Toggle Combat State")).to_have_count(0 if ours else 1)
    expect(gm.sidebar("combat").get_by_text("No encounter")).to_be_visible(visible=not ours)


def test_a_popped_out_tracker_keeps_its_title_bar(fight):
    _, gm = fight()
    gm.run("await ui.combat.renderPopout()")
    popout = gm.page.locator("#combat-popout")
    expect(popout.locator(".ep-combatant")).to_have_count(4)
    expect(popout.locator(".window-header")).to_be_visible()
    expect(popout.get_by_text("No encounter")).to_be_hidden()


def test_rolling_an_encounters_initiative_works_and_plays_nothing(fight):
    world, gm = fight(dice3d=True)
    before = gm.settled().run("return api.view.seq")
    gm.sidebar("combat").get_by_text("Roll All").dispatch_event("click")  # hidden, but a macro can still reach it
    totals = "return game.messages.filter((one) => one.isRoll).map((one) => one.rolls[0].total)"
    assert world.until(lambda: gm.run(totals)) == [1, 1, 1, 1]
    assert gm.settled().run("return api.view.seq") == before


def test_a_token_is_staged_on_a_level_of_the_gms_own_map(heist):
    world, gm = heist
    gm.run("""const levels = [{ _id: "cellar0000000000", name: "Cellar" }];
        await api.setStage(await foundry.documents.Scene.create({ name: "House", levels }))""")
    assert {token["level"] for token in world.server.all("Token")} == {"cellar0000000000"}
    assert [check["message"] for check in gm.run("return api.selfTest(['actor', 'token'])")] == ["", ""]


def test_lines_carry_their_speaker_and_dice_their_players_colours(fight):
    world, gm = fight(dice3d=True)
    world.attack("Linda", "Guard (1)", 6)
    world.until(lambda: gm.run("return game.dice3d.throwers") == ["Ann"])
    gm.run("game.dice3d.land()")
    expect(gm.messages.locator(".ep-portrait").last).to_have_attribute("src", re.compile("portraits/"))
    assert world.server.all("ChatMessage")[-1]["speaker"]["token"] == gm.run("return token('Guard (1)').id")


def test_a_card_that_the_gm_makes_private_shows_players_nothing(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    world.attack("Linda", "Guard (1)", 6)
    expect(ann.cards).to_have_count(1)
    gm.run("await game.messages.find((one) => one.isRoll).update({ whisper: [it] })", ID["gm"])
    expect(ann.cards).to_have_count(0)


def test_the_light_theme_and_foundrys_volume(staged):
    world, gm = staged("spy-or-die")
    gm.page.evaluate(f"() => {{ {SPEECH}; speechSynthesis.speak = (said) => spoken.push(said.volume); }}")
    dark = gm.dock.evaluate("dock => getComputedStyle(dock).backgroundColor")
    gm.run("document.body.className = 'theme-light'; await game.settings.set('core', 'globalInterfaceVolume', 0.25)")
    assert gm.dock.evaluate("dock => getComputedStyle(dock).backgroundColor") != dark
    gm.run("await api.open('table')")
    expect(gm.page.locator("#earpiece-table .ep-tile").first).to_be_visible()
    gm.assert_accessible()
    expect(gm.dock.get_by_role("slider")).to_have_count(0)
    world.table.ask("POST", "/lines", {"text": "Halt."})
    world.until(lambda: 0.25 in gm.page.evaluate("spoken"))


def test_a_detached_window_keeps_its_dialogs_and_stays_live(fight):
    world, gm = fight()
    gm.run("await api.open('gm')")
    with gm.page.expect_popup() as opened:
        gm.run("await foundry.applications.instances.get('earpiece-gm').detachWindow()")
    detached = opened.value
    detached.get_by_role("button", name="Add an enemy").click()
    detached.get_by_role("dialog").get_by_label("Name").fill("Janitor")
    detached.keyboard.press("Enter")
    world.key("Janitor")
    expect(detached.get_by_role("button", name="Janitor", exact=True)).to_be_visible()
