"""Tokens, actors and sheets, kept in step with the table."""

import base64
import json
import re

from playwright.sync_api import expect

from tests.foundry.world import ID


def change(sheet, label, value):
    sheet.get_by_label(label, exact=True).fill(value)
    sheet.get_by_label(label, exact=True).blur()


def offered(world):
    start = next(action for action in world.table.view()["actions"] if action["command"]["type"] == "start_combat")
    names = {one["key"]: name for name, one in world.cast().items()}
    return [names[key] for blank in start["inputs"] for key in blank["options"]]


def test_five_tokens_of_one_actor_are_five_enemies_whose_secrets_stay_in_the_bridge(make_world):
    world = make_world()
    gm, _ = world.join("gm"), world.join("ann")
    gm.scene()
    gm.actor("Robot", "enemy")
    sheet = gm.sheet("Robot")
    change(sheet, "HP", "3")
    change(sheet, "GFY cost (empty: immune)", "")
    change(sheet, "Weakness", "fridge magnets")
    world.until(lambda: world.table.view()["dossiers"])
    gm.assert_accessible()
    gm.close_windows()
    gm.drop("Robot", 5)
    world.key("Robot (5)")
    robots = [(robot["hp"], robot["gfy_cost"], robot["weakness"]) for robot in world.cast().values()]
    assert robots == [(3, None, "fridge magnets")] * 5

    bar = gm.open_hud("Robot (2)").get_by_label("Bar 1")
    bar.fill("1")
    bar.blur()
    expect(gm.token("Robot (2)")).to_have_attribute("data-bars", "1/3")
    assert [robot["hp"] for robot in world.cast().values()] == [3, 1, 3, 3, 3]
    gm.run("await token('Robot (3)').actor.toggleStatusEffect('dead')")
    expect(gm.token("Robot (3)")).to_have_attribute("data-bars", "0/3")
    expect(gm.token("Robot (3)")).to_have_attribute("data-statuses", "dead")
    change(gm.sheet(token="Robot (4)"), "Persona", "a homesick toaster")
    world.until(lambda: world.cast()["Robot (4)"]["persona"])
    gm.run("await token('Robot (5)').delete()")
    world.until(lambda: len(world.cast()) == 4)

    kinds = [command["type"] for command in world.commands()]
    assert kinds == ["dossier", *["add_enemy"] * 5, *["override"] * 3, "withdraw"], "a mirrored write came back"
    assert "Robot (4)" in world.shown_to("ann")
    assert not any(secret in world.shown_to("ann") for secret in ("fridge", "toaster", world.bridge.token))


def test_only_the_active_scenes_visible_tokens_fight_and_under_their_own_names(fight):
    world, gm = fight()
    ann = world.join("ann")
    gm.actor("Doctor Sinister", "enemy")
    gm.drop("Doctor Sinister", name="Waiter")
    gm.drop("Doctor Sinister", name="Sniper", hidden=True)
    sniper, waiter = world.key("Sniper"), world.key("Waiter")
    assert offered(world) == ["Linda", "Keith", "Guard (1)", "Guard (2)", "Waiter"]
    world.table.do("override", target=sniper, set={"hp": 4})
    world.table.do("gfy", spy=world.key("Linda"), enemy=waiter)
    expect(ann.cards).to_contain_text("Waiter is defeated")
    seen = ann.page.locator("#interface").text_content() + str(world.server.all("ChatMessage"))
    assert "Sinister" not in seen
    assert "Sniper" not in seen + str(ann.run("return api.view"))

    gm.run("await token('Sniper').update({ hidden: false })")
    world.until(lambda: "Sniper" in offered(world))
    world.table.do("undo")
    expect(ann.token("Sniper")).to_be_hidden()
    assert "Sniper" not in offered(world)

    gm.scene("Roof", active=False)
    gm.drop("Linda")
    gm.drop("Guard", name="Pilot")
    expect(gm.dock).to_contain_text("These tokens are not in play")
    assert "Pilot" not in world.cast()
    gm.button("Play on this scene", gm.dock).click()
    world.key("Pilot")
    assert offered(gm.settled().world) == ["Linda", "Pilot"]
    gm.run("await game.scenes.getName('Lair').activate()")
    world.until(lambda: "Guard (2)" in str(world.table.view("ann")))
    assert offered(gm.settled().world) == ["Linda", "Keith", "Guard (1)", "Guard (2)"]


def test_undo_leaves_tokens_alone_and_stays_undone(fight):
    world, gm = fight()
    world.table.do("undo")
    expect(gm.dock).to_contain_text("On the map but not at the table: Guard (2)")
    gm.reload()
    expect(gm.dock).to_contain_text("On the map but not at the table: Guard (2)")
    gm.drop("Guard", name="Latecomer")
    world.key("Latecomer")
    assert "Guard (2)" not in world.cast()
    gm.press("Bring them in", gm.dock)
    assert world.cast()["Guard (2)"]["hp"] == 2

    gm.run("await token('Latecomer').delete()")
    world.until(lambda: "Latecomer" not in world.cast())
    documents = len(world.server.all("Actor")), len(world.server.all("Token"))
    world.table.do("undo")
    world.attack("Linda", "Guard (1)", 6)
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "1/2")
    assert "Latecomer" in world.cast()
    assert (len(world.server.all("Actor")), len(world.server.all("Token"))) == documents


def test_a_player_describes_their_spy_but_cannot_heal_it(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    sheet = ann.sheet("Linda")
    expect(sheet.get_by_label("Level")).to_have_count(0)
    change(sheet, "Weapon", "a rubber chicken")
    change(sheet, "Name", "Agent Linda")
    world.until(lambda: world.cast().get("Agent Linda", {}).get("weapon") == "a rubber chicken")
    sheet.get_by_label("Change the picture").click()
    ann.dialog.get_by_role("button", name="sloth").click()
    expect(sheet.locator(".ep-head img")).to_have_attribute("src", re.compile("sloth.svg"))
    world.until(lambda: "sloth" in gm.run("return token('Agent Linda').texture.src"))
    ann.run("await token('Agent Linda').actor.update({ 'system.hp.value': 9, 'system.sheet.level': 7 })")
    expect(ann.notices).to_contain_text("Only the GM can do that")
    expect(gm.token("Agent Linda")).to_have_attribute("data-bars", "5/5 1/1")

    sheet = gm.sheet("Keith")
    change(sheet, "GFY", "0")
    expect(gm.token("Keith")).to_have_attribute("data-bars", "5/5 0/1")
    change(sheet, "Good at", "x" * 300)
    expect(gm.notices).to_contain_text("Good at, item 1 must be at most 200")
    expect(sheet.get_by_label("Good at")).to_have_value("")
    gm.button("Level up", sheet).click()
    gm.press("Level up", gm.dialog)
    assert [world.cast()[name]["level"] for name in ("Agent Linda", "Keith")] == [1, 2]

    world.table.do("override", target=world.key("Keith"), set={"name": "Sir Keith", "owner": ID["ann"]})
    expect(ann.token("Sir Keith")).to_be_visible()
    world.until(lambda: ann.run("return game.actors.getName('Sir Keith')?.isOwner"))
    expect(gm.token("Sir Keith")).to_be_visible()
    gm.run("await token('Sir Keith').actor.update({ ownership: { [it]: 0 } })", ID["ann"])
    world.until(lambda: world.cast()["Sir Keith"]["owner"] == ID["bob"])


def test_a_player_cannot_give_their_spy_archetypes(make_world):
    world = make_world("spy-or-die")
    gm, ann = world.join("gm"), world.join("ann")
    gm.scene()
    talents = {"leverage": 2, "finesse": 3, "composure": 2, "subterfuge": 3}
    gm.actor("Vesper", "spy", "ann", sheet={"career": "rookie", "talents": talents})
    gm.drop("Vesper")
    world.until(lambda: "appearance" in world.server.all("Actor")[0]["system"]["sheet"])  # its sheet is filled in
    edit = {"archetypes": ["Savant", "Ghost"], "appearance": "tall"}
    ann.caught_up().run("await token('Vesper').actor.update({ system: { sheet: it } })", edit)
    world.until(lambda: world.cast()["Vesper"]["appearance"] == "tall")
    assert world.cast()["Vesper"]["archetypes"] == []
    expect(ann.sheet("Vesper").get_by_label("Appearance")).to_have_value("tall")
    expect(ann.page.get_by_label("Archetypes")).to_have_count(0)


def test_a_spy_carries_on_at_a_new_table(make_world):
    world = make_world("spy-or-die")
    gm = world.join("gm")
    gm.scene()
    talents = {"leverage": 2, "finesse": 3, "composure": 2, "subterfuge": 3}
    gear = [{"name": "Pen", "kind": "gadget", "die": 8, "proficient": True}]
    gm.actor("Vesper", "spy", "ann", sheet={"career": "rookie", "talents": talents})
    gm.drop("Vesper")
    world.table.do("override", target=world.key("Vesper"), set={"gear": gear})
    world.until(lambda: world.server.all("Actor")[0]["system"]["sheet"].get("gear"))
    before = world.cast()
    world.table = world.bridge.table("spy-or-die")
    gm.run("await game.settings.set('earpiece', 'table', it)", world.table.id)
    assert world.until(world.cast) == before


def test_a_mission_brings_actors_ready_to_drop_and_leaves_a_journal_entry(make_world):
    world = make_world()
    gm, ann = world.join("gm"), world.join("ann")
    gm.scene()
    enemies = [{"name": "Chef", "hp": 3, "weakness": "burnt toast"}, {"name": "Lurker", "hidden": True}]
    scene = {"title": "Kitchen", "read_aloud": "It smells of onions.", "enemies": enemies}
    mission = {"title": "Soup", "game": "mega-spies", "briefing": "Steal the soup.", "scenes": [scene]}
    file = base64.b64encode(json.dumps(mission).encode()).decode()
    mission = world.bridge.ask("POST", "/api/mission-files", {"file": file})["mission"]
    world.table.do("open_mission", mission=mission)
    ann.button("Read", ann.dock).click()
    table = ann.page.locator("#earpiece-table")
    expect(table).to_contain_text("Steal the soup.")
    ann.button("Add a spy", table).click()
    ann.dialog.get_by_label("Name").fill("Dennis")
    ann.press("Add a spy", ann.dialog)
    gm.page.get_by_label("Earpiece table").click()
    gm.press("Begin the mission", gm.page.locator("earpiece-mission"))
    world.until(lambda: len(world.server.all("Actor")) == 2)
    assert [folder["name"] for folder in world.server.all("Folder")] == ["Spies", "Soup"]
    world.until(lambda: ann.run("return game.actors.getName('Dennis')?.isOwner"))

    seq = gm.settled().world.table.view()["seq"]
    gm.drop("Dennis")
    gm.drop("Chef")
    expect(ann.token("Chef")).to_have_attribute("data-bars", "3/3")
    assert world.attack("Dennis", "Chef", 6)["seq"] == seq + 1, "the tokens were not taken for the mission's own"
    expect(ann.token("Chef")).to_have_attribute("data-bars", "2/3")
    assert not any(secret in world.shown_to("ann") for secret in ("Lurker", "burnt toast"))
    world.table.do("reinforce")
    world.until(lambda: len(world.server.all("Actor")) == 3)

    world.table.do("close_mission", success=True)
    for _ in range(2):
        gm.page.locator("earpiece-debrief").get_by_role("button", name="journal").click()
        expect(gm.notices).to_contain_text("is in the journal")
    _, entry = world.server.all("JournalEntry")
    assert "Dennis" in entry["pages"][0]["text"]["content"]


def test_a_missions_fight_outlasts_a_change_of_map(heist):
    world, gm = heist
    world.until(lambda: len(world.server.all("Actor")) == 4)
    seq = gm.settled().world.table.view()["seq"]
    for name in ("Linda", "Keith"):
        gm.drop(name)
    gm.scene("Gate", active=False)
    for name in ("Guard 1", "Guard 2"):
        gm.drop(name)
    gm.button("Play on this scene", gm.dock).click()
    gm.drop("Linda")
    gm.run("await token('Guard 2').update({ hidden: true })")
    world.until(lambda: world.cast()["Guard 2"]["hidden"])
    assert (world.table.view()["seq"], world.table.view()["phase"]) == (seq + 1, "spies")

    world.table.do("enter_scene")
    expect(gm.caught_up().dock).to_contain_text("Baker")
    expect(gm.dock).not_to_contain_text("not at the table")

    gm.run("await token('Guard 1').delete()")
    world.table.do("override", target="linda", set={"hp": 3})
    expect(gm.token("Linda")).to_have_attribute("data-bars", "3/5 1/1")  # so the module has seen the token go
    world.table.do("enter_scene", scene=1)
    gm.caught_up()
    world.table.do("override", target="linda", set={"hp": 4})
    expect(gm.token("Linda")).to_have_attribute("data-bars", "4/5 1/1")
    assert not world.cast()["Guard 1"]["hidden"]


def test_whom_the_gm_took_out_stays_out_when_the_map_changes(heist):
    world, gm = heist
    for name in ("Linda", "Keith"):
        gm.drop(name)
    world.table.do("override", target="keith", set={"hp": 4})
    expect(gm.token("Keith")).to_have_attribute("data-bars", "4/5 1/1")  # so the module has seen both tokens
    gm.scene("Gate", active=False)
    gm.drop("Guard 2")
    world.table.do("override", target="keith", set={"away": True})
    world.table.do("override", target="guard-2", set={"hidden": True})
    world.until(lambda: gm.run("return token('Guard 2').hidden"))
    for hp, scene in ((4, "Gate"), (3, "Lair")):
        gm.run("await game.scenes.getName(it).activate()", scene)
        world.table.do("override", target="linda", set={"hp": hp})
        world.until(lambda hp=hp: gm.run("return game.actors.getName('Linda').system.hp.value") == hp)
    assert (world.cast()["Keith"]["away"], world.cast()["Guard 2"]["hidden"]) == (True, True)

    world.table.do("close_mission")
    gm.scene("Title page")
    world.table.do("override", target="linda", set={"hp": 2})
    world.until(lambda: gm.run("return game.actors.getName('Linda').system.hp.value") == 2)
    assert not world.cast()["Linda"]["away"]


def test_ownership_that_came_with_a_spy_goes_with_it(make_world):
    world = make_world()
    gm = world.join("gm")
    world.table.do("add_spy", name="Gloop", owner=ID["ann"])

    def owners():
        levels = next((actor["ownership"] for actor in world.server.all("Actor")), {})
        return [name for name in ("ann", "bob") if levels.get(ID[name]) == 3]

    world.until(lambda: owners() == ["ann"] and gm.run("return Boolean(game.actors.getName('Gloop'))"))
    gm.run("await game.actors.getName('Gloop').update({ ownership: { [it]: 2 } })", ID["bob"])
    world.table.do("override", target="gloop", set={"owner": ID["bob"]})
    world.until(lambda: owners() == ["bob"])
    world.until(lambda: gm.run("return game.users.filter((user) => user.character).map(({ id }) => id)") == [ID["bob"]])
    expect(gm.cards.last).to_contain_text("The GM changes Gloop: a new player.")
    world.table.do("undo")
    world.until(lambda: owners() == ["ann"])
    assert world.server.all("Actor")[0]["ownership"][ID["bob"]] == 2
