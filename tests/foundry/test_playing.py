"""Both games, played by clicking, by a GM and two remote players."""

import re

import pytest
from playwright.sync_api import expect

from tests.foundry.world import ID, events_of


def standing(side):
    return [one for one in side.values() if not one["defeated"]]


@pytest.mark.parametrize("generation", [13, 14])
def test_a_fight_of_mega_spies_to_its_end(fight, generation):
    world, gm = fight(generation=generation)
    players = {ID[name]: world.join(name) for name in ("ann", "bob")}
    reached = []
    for player in players.values():
        player.page.on("request", lambda request: reached.append(request.url))
    gm.press("Start the fight", gm.sidebar("combat"))
    gm.sidebar("chat")
    while (view := world.table.view())["phase"]:
        if pending := view["pending"]:
            player = players[view["spies"][pending["awaiting"]]["owner"]]
            player.press({"fumble": "Save the fumble", "dodge": "Take the hit"}[pending["kind"]], player.cards)
        elif view["phase"] == "spies":
            spy = next(spy for spy in standing(view["spies"]) if not spy["acted"])
            player = players[spy["owner"]]
            player.target(standing(view["enemies"])[-1]["name"])
            player.press("Attack", player.open_hud(spy["name"]))
        else:
            gm.press("Run all enemies")

    assert view["round"] == 0
    assert {"run_enemies", "attack"} <= {command["type"] for command in world.commands()}
    assert not [url for url in reached if str(world.bridge.port) in url]
    log = world.table.ask("GET", "/log?limit=1000")["entries"]
    events = [event for entry in log[4:] for event in entry["events"]]
    for client in (gm, *players.values()):
        expect(client.cards.last).to_contain_text("The spies win!")
        expect(client.cards).to_have_count(len({event["action"] for event in events}))
        expect(client.token("Guard (1)")).to_have_attribute("data-statuses", "dead")
        expect(client.token("Guard (1)")).to_have_attribute("data-bars", "0/2")
        expect(client.page.locator(".chat-message .ep-speech").first).to_be_attached()
        expect(client.page.locator(".chat-bubble").first).to_be_attached()
    rolls = [roll for message in world.server.all("ChatMessage") for roll in message["rolls"]]
    assert [roll["total"] for roll in rolls] == [die["face"] for event in events for die in event.get("rolls", [])]


@pytest.mark.parametrize("generation", [13, 14])
def test_a_fight_of_spy_or_die_to_its_end(make_world, generation):
    world = make_world("spy-or-die", generation)
    gm = world.join("gm")
    players = {"Vesper": world.join("ann"), "Felix": world.join("bob")}
    gm.scene()
    gm.actor("Guard", "enemy", hp={"value": 2, "max": 2})
    gm.drop("Guard")
    for name, owner in (("Vesper", "ann"), ("Felix", "bob")):
        gm.actor(name, "spy", owner)
        gm.drop(name)
        expect(gm.dock).to_contain_text(f"On the map but not at the table: {name}")
        players[name].press("Add a spy", players[name].sheet(name))
        players[name].close_windows()
    assert world.cast()["Felix"]["owner"] == ID["bob"]
    world.table.do("start_mission", difficulty="easy")
    world.table.do("override", target=world.key("Vesper"), set={"hp": 30, "conditions": ["bleeding", "soaking wet"]})
    expect(players["Felix"].token("Vesper")).to_have_attribute("data-statuses", re.compile("bleeding.*soaking"))
    tracker = gm.sidebar("combat")
    for heat in (2, 0):  # only pips change
        world.table.do("override", target=world.key("Vesper"), set={"heat": heat})
        expect(tracker.locator('[data-shape="flame"] [data-full="true"]')).to_have_count(heat)
    gm.sidebar("chat")

    def commit(player):
        player.caught_up().cards.get_by_role("button", name="Commit").first.click()
        world.until(lambda: not (pending := world.table.view()["pending"]) or pending["held"])
        if world.table.view()["pending"]:
            gm.press("Take the default", gm.cards.locator("..").locator(".ep-tools"))

    expect(gm.dock).to_contain_text("Select a token")
    expect(gm.bar.get_by_label("Who acts")).to_be_hidden()
    gm.token("Felix").click()
    expect(gm.bar.get_by_label("Who acts")).to_be_visible()
    gm.target("Vesper")
    gm.press("Enemy attack", gm.open_hud("Guard (1)"))
    expect(players["Vesper"].notices).to_contain_text("waiting for Vesper")
    players["Vesper"].press("Defend", players["Vesper"].open_hud("Vesper"))
    players["Vesper"].assert_accessible()
    commit(players["Vesper"])
    while standing(world.table.view()["enemies"]):
        player = players["Felix"]
        player.target("Guard (1)")
        player.press("Attack", player.open_hud("Felix"))
        commit(player)

    for client in (gm, *players.values()):
        expect(client.token("Guard (1)")).to_have_attribute("data-statuses", re.compile("dead"))
    for card in world.cards("check"):
        assert [event["kind"] for event in events_of(card)].count("outcome") == 1


def test_a_card_asks_only_whoever_must_answer_and_grows_in_place(fight):
    world, gm = fight()
    ann, bob = world.join("ann").caught_up(), world.join("bob").caught_up()
    ann.target("Guard (1)")
    expect(ann.button("Attack", ann.open_hud("Linda"))).to_contain_text("75%")
    expect(ann.button("Attack")).to_contain_text("75%")
    world.attack("Linda", "Guard (1)", 1)
    expect(ann.button("Save the fumble", ann.cards)).to_be_visible()
    expect(bob.cards).to_contain_text("Waiting for Linda")
    expect(bob.messages.get_by_role("button")).to_have_count(0)
    expect(ann.notices).to_contain_text("Linda can save the fumble")
    assert bob.settled().run("return canvas.controls.pinged") == ["Linda"]
    expect(bob.notices).to_be_empty()
    expect(bob.messages.first).to_contain_text("Linda fumbles")
    gm.assert_accessible()

    tracker = bob.sidebar("combat")
    expect(tracker.get_by_role("button", name="Linda")).to_contain_text("Awaited")
    gm.press("Take the default", gm.cards)
    expect(tracker.get_by_role("button", name="Linda")).to_contain_text("Acted")
    expect(tracker.get_by_role("button", name="Keith")).not_to_contain_text("Acted")
    expect(tracker.locator("[aria-current=true]")).to_have_text("Spies")
    expect(ann.cards.locator(".ep-die")).to_have_count(2)
    expect(ann.cards).to_have_count(1)
    expect(ann.messages.get_by_role("button")).to_have_count(0)

    tracker.get_by_role("button", name="Guard (2)").click()
    expect(bob.token("Guard (2)")).to_have_attribute("data-targeted", "true")
    bob.assert_accessible()
    bob.press("GFY")
    assert world.cast()["Guard (2)"]["defeated"]
    gm.target("Keith")
    gm.press("Attack", gm.open_hud("Guard (1)"))
    assert world.commands()[-1] == {"type": "enemy_attack", "enemy": world.key("Guard (1)"), "spy": world.key("Keith")}


def test_undo_is_exact_and_survives_a_reload(fight):
    world, gm = fight()
    world.table.do("override", target=world.key("Guard (1)"), set={"hp": 1})
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "1/2")
    before = world.table.view()
    world.attack("Linda", "Guard (1)", 6)
    expect(gm.token("Guard (1)")).to_have_attribute("data-statuses", "dead")
    gm.reload()
    gm.press("Undo", gm.cards)
    expect(gm.cards.last.locator(".ep-card")).to_have_attribute("data-struck", "true")
    expect(gm.token("Guard (1)")).to_have_attribute("data-statuses", "")
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "1/2")
    after = world.table.view()
    assert all(after[key] == before[key] for key in ("spies", "enemies", "phase", "round", "decks"))

    gm.page.get_by_label("Earpiece GM panel").click()
    panel = gm.page.locator("#earpiece-gm")
    panel.get_by_role("tab", name="Timeline").click()
    gm.press("Redo", panel)
    expect(gm.cards.last.locator(".ep-card")).to_have_attribute("data-struck", "false")
    expect(gm.token("Guard (1)")).to_have_attribute("data-statuses", "dead")
    assert [command["type"] for command in world.commands()[-3:]] == ["attack", "undo", "redo"]


def test_the_gm_changes_a_result_from_its_card(fight):
    world, gm = fight()
    world.attack("Linda", "Guard (1)", 5)
    gm.button("Change the result", gm.cards).click()
    gm.dialog.get_by_label("Target").select_option(label="Guard (2)")
    gm.dialog.locator("button.ep-primary").click()
    expect(gm.cards.first).to_contain_text("Linda hits Guard (2)")
    expect(gm.cards.first).not_to_contain_text("Linda hits Guard (1)")
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "2/2")
    expect(gm.token("Guard (2)")).to_have_attribute("data-bars", "1/2")
    assert sum(len(message["rolls"]) for message in world.server.all("ChatMessage")) == 1


def test_nothing_gives_a_result_away_before_the_dice_land(fight):
    world, gm = fight(dice3d=True)
    ann = world.join("ann", dice3d=True).caught_up()
    ann.page.clock.install()
    ann.page.clock.pause_at(ann.page.evaluate("Date.now() / 1000 + 60"))
    before = world.table.view()["seq"]
    world.attack("Linda", "Guard (1)", 2)
    world.until(lambda: '\\"type\\":\\"line\\"' in world.shown_to("ann"))
    world.until(lambda: ann.run("return game.dice3d.thrown") == [[6, 2]])
    gm.run("game.dice3d.land()")
    expect(gm.bar).to_contain_text("can save the fumble")
    assert ann.run("return api.view.seq") == before
    assert "fumble" not in ann.page.locator("body").inner_text()
    expect(ann.page.locator(".chat-bubble, .ep-speech")).to_have_count(0)
    ann.run("game.dice3d.land()")
    expect(ann.cards).to_contain_text("Linda fumbles")

    world.table.do("save_fumble", dice={"save": [6]})
    world.until(lambda: ann.run("return game.dice3d.thrown") == [[6, 2], [6, 6]])
    assert "saves it" not in ann.cards.inner_text()
    assert ann.token("Guard (1)").get_attribute("data-bars") == "2/2"
    ann.page.clock.resume()  # and nobody's dice ever land
    expect(ann.cards).to_contain_text("Linda saves it")
    expect(ann.token("Guard (1)")).to_have_attribute("data-bars", "1/2")


def test_a_turn_by_keyboard_alone(fight):
    world, gm = fight()
    gm.page.keyboard.press("Shift+B")
    expect(gm.button("Attack")).to_be_focused()
    gm.page.keyboard.press("Space")
    world.until(lambda: world.commands()[-1]["type"] == "attack")
    gm.settled().button("Table", gm.dock).focus()
    gm.page.keyboard.press("Tab")
    expect(gm.button("GM panel", gm.dock)).to_be_focused()
    gm.page.keyboard.press("Space")
    expect(gm.page.get_by_role("tab", name="Cast")).to_be_focused()


def test_keybindings_work_after_a_click_on_the_action_bar(fight):
    _, gm = fight()
    gm.dock.get_by_role("button", name="What can I say?").click()
    gm.page.keyboard.press("Shift+G")
    expect(gm.page.locator("#earpiece-gm")).to_be_visible()


def test_the_dock_keeps_clear_of_the_sidebar_and_the_floating_chat_box(fight):
    world, gm = fight()

    def is_clear_of(selector):
        dock = gm.dock.bounding_box()
        return dock["x"] + dock["width"] <= gm.page.locator(selector).bounding_box()["x"]

    world.until(lambda: is_clear_of("#sidebar"))
    wide = gm.dock.bounding_box()["width"]
    gm.sidebar("combat")
    world.until(lambda: is_clear_of("#chat-message"))
    gm.sidebar("chat")
    world.until(lambda: gm.dock.bounding_box()["width"] == wide)


def test_macros(fight):
    world, _ = fight()
    ann = world.join("ann").caught_up()
    ann.token("Linda").click()
    ann.target("Guard (2)")
    spy, enemy = ann.run("return [api.idOf(game.actors.getName('Linda')), api.idOf(token('Guard (2)').object)]")
    assert (spy, enemy) == (world.key("Linda"), world.key("Guard (2)"))
    assert ann.run("return (await api.odds(it)).good", {"type": "attack", "spy": spy, "enemy": enemy}) == 0.75
    ann.run("window.heard = []; Hooks.on('earpiece.entry', (entry) => heard.push(entry.seq))")
    seq = ann.run("return (await api.act('Attack', { description: 'a flying kick' })).seq")
    assert world.commands()[-1] == {"type": "attack", "spy": spy, "enemy": enemy, "description": "a flying kick"}
    world.until(lambda: ann.run("return heard") == [seq])
    assert ann.run("return api.act('Attack').catch((refusal) => refusal.code)") == "not_offered"
    assert ann.run("return api.play({ type: 'undo' }).catch((refusal) => refusal.code)") == "not_yours"


def test_a_line_stands_when_a_changed_result_leaves_its_action_as_it_was(fight):
    world, gm = fight()
    first = world.attack("Linda", "Guard (1)", 6)
    world.attack("Keith", "Guard (2)", 6)
    said = gm.messages.locator("[data-struck]:has(> .ep-speech)")
    keith = said.filter(has_text=world.lines(first["seq"])[-1]["text"])
    expect(said).to_have_count(len(world.lines()))
    world.table.do("amend", step=str(first["seq"]), set={"verdict": "miss"})
    expect(gm.cards.last).to_contain_text("The GM changes a result")
    expect(keith).to_have_attribute("data-struck", "false")
    world.table.do("rewind", to=first["seq"])
    expect(keith).to_have_attribute("data-struck", "true")
