"""Whatever a GM does to tokens, actors and scenes, nobody is lost, healed or raised, and no turn is played."""

import json
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from tests.foundry.world import ID

COPY = "token(it).object.control({ releaseOthers: true }); canvas.tokens.copyObjects();"
PASTE = "await canvas.tokens.pasteObjects({ x: 700, y: 300 });"
DELETE = "await canvas.scene.deleteEmbeddedDocuments('Token', it.map((name) => token(name).id));"
UNDO = "await canvas.tokens.undoHistory();"


def table(world):
    return {**world.table.view(), "seq": 0, "actions": 0}


def test_deleting_a_missions_folder_or_all_actors_loses_nobody(heist):
    world, gm = heist
    world.table.do("level_up")
    world.table.do("add_enemy", name="Sniper", hidden=True)
    gm.caught_up().run("await api.setStage()")
    before = table(gm.settled().world)
    for _ in world.server.all("Folder"):
        gm.run("await game.folders.contents.at(-1).delete({ deleteContents: true })")
        assert table(gm.settled().world) == before
    assert not world.server.all("Actor")
    gm.run("await api.setStage()")
    expect(gm.token("Linda")).to_have_attribute("data-bars", "5/5 2/2")
    assert table(gm.settled().world) == before


@pytest.mark.parametrize("tokens", [[], ["Linda"], ["Guard"]], ids=str)
def test_showing_another_scene_leaves_the_fight_as_it_is(fight, tokens):
    world, gm = fight()
    world.attack("Linda", "Guard (1)", 1)
    before = table(world)
    gm.scene("Handout", active=False)
    for name in tokens:
        gm.drop(name)
    for scene in ("Handout", "Lair"):
        gm.run("await game.scenes.getName(it).activate()", scene)
        assert table(gm.settled().world) == before


def test_deleted_tokens_come_back_wounded_or_dead(fight):
    world, gm = fight()
    world.table.do("override", target=world.key("Guard (1)"), set={"hp": 1, "weakness": "cheese"})
    world.table.do("gfy", spy=world.key("Linda"), enemy=world.key("Guard (2)"))
    before = world.cast()
    gm.settled().run(DELETE, ["Guard (1)", "Guard (2)"])
    world.until(lambda: len(world.cast()) == 2)
    gm.run(UNDO)
    world.until(lambda: world.cast() == before)


def test_deleting_the_last_enemy_asks_and_is_no_victory(fight):
    world, gm = fight()
    world.table.do("start_combat")
    before = table(world)
    gm.settled().run(DELETE, ["Guard (1)", "Guard (2)"])
    expect(gm.dock).to_contain_text("still in the fight: Guard (1), Guard (2)")
    assert table(world) == before
    gm.press("Take them out", gm.dock)
    expect(gm.cards.last).to_contain_text("Nobody is left to fight")


@pytest.mark.parametrize("linked", [False, True])
def test_a_pasted_token_is_a_second_enemy_just_as_hurt(fight, linked):
    world, gm = fight()
    if linked:
        world.table.do("add_enemy", name="Boss", hp=2)
        gm.drop("Boss")
    name = "Boss" if linked else "Guard (1)"
    original = world.key(name)
    world.table.do("override", target=original, set={"hp": 1, "weakness": "cheese"})
    known = set(world.table.view()["enemies"])
    gm.settled().run(COPY + PASTE, name)
    [key] = world.until(lambda: set(world.table.view()["enemies"]) - known)
    copy = world.table.view()["enemies"][key]
    assert (copy["hp"], copy["max_hp"], copy["weakness"]) == (1, 2, "cheese")
    world.table.do("override", target=original, set={"defeated": True})
    pasted = gm.settled().page.locator(".token").last
    expect(pasted).to_have_attribute("data-bars", "1/2")
    expect(pasted).to_have_attribute("data-statuses", "")


def test_a_duplicated_actor_has_its_originals_secrets(fight):
    world, gm = fight()
    world.table.do("dossier", actor=gm.run("return game.actors.getName('Guard').id"), set={"weakness": "cheese"})
    gm.settled().run("await game.actors.getName('Guard').clone({ name: 'Twin' }, { save: true })")
    gm.settled().drop("Twin", name="Twin")
    world.key("Twin")
    assert world.cast()["Twin"]["weakness"] == "cheese"


@pytest.mark.parametrize("user", ["gm", "ann"])
def test_an_import_is_applied_or_refused_aloud_and_heals_nobody(fight, user):
    world, gm = fight()
    client = gm if user == "gm" else world.join("ann").caught_up()
    file = gm.settled().run("return game.actors.getName('Linda').toObject()")
    file["system"]["sheet"] |= {"level": 4, "weapon": "a baguette"}
    world.table.do("override", target=world.key("Linda"), set={"hp": 2})
    gm.settled()
    client.run("await game.actors.getName('Linda').importFromJSON(it)", json.dumps(file))
    expect(client.notices).to_contain_text("sheet is imported" if user == "gm" else "Only the GM")
    linda = gm.settled().world.cast()["Linda"]
    assert (linda["level"], linda["weapon"], linda["hp"]) == (4 if user == "gm" else 1, "a baguette", 2)
    expect(gm.token("Linda")).to_have_attribute("data-bars", f"2/5 1/{linda['level']}")


def test_a_hidden_enemy_whose_token_is_deleted_stays_gone(heist):
    world, gm = heist
    world.table.do("override", target="guard-2", set={"hidden": True})
    gm.caught_up().run("await api.setStage()")
    gm.settled().run("await canvas.scene.tokens.find((one) => api.idOf(one) === 'guard-2').delete()")
    world.until(lambda: "Guard 2" not in world.cast())


def test_chat_goes_on_after_the_bridge_is_restored_from_a_backup(fight, own_bridge, tmp_path):
    world, gm = fight(bridge=own_bridge)
    gm.settled()
    own_bridge.stop()
    shutil.copytree(own_bridge.folder, tmp_path / "backup")
    own_bridge.start()
    world.attack("Linda", "Guard (1)", 6)
    world.attack("Keith", "Guard (1)", 6)
    expect(gm.cards).to_have_count(2)
    own_bridge.stop()
    shutil.rmtree(own_bridge.folder)
    shutil.copytree(tmp_path / "backup", own_bridge.folder)
    own_bridge.start()
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "2/2")
    world.attack("Keith", "Guard (2)", 6)
    expect(gm.cards.last).to_contain_text("Keith hits Guard (2)")


def test_a_world_restored_from_a_backup_catches_up_with_the_table(fight):
    world, gm = fight()
    backup = gm.settled().world.server.backup()
    world.attack("Linda", "Guard (1)", 6)
    before = table(gm.settled().world)
    gm.page.close()
    world.server.restore(backup)
    gm = world.join("gm")
    expect(gm.token("Guard (1)")).to_have_attribute("data-bars", "1/2")
    assert table(gm.settled().world) == before


def test_the_selected_spy_attacks_or_the_bar_says_why_not(fight):
    world, gm = fight()
    ann = world.join("ann").caught_up()
    gm.run("await game.actors.getName('Keith').update({ ownership: { [it]: 3 } })", ID["ann"])
    ann.settled().token("Keith").click()
    expect(ann.dock).to_contain_text("Someone else plays Keith")
    expect(ann.button("Attack")).to_be_hidden()
    world.table.do("override", target=world.key("Keith"), set={"owner": ID["ann"]})
    ann.press("Attack")
    assert world.commands()[-1]["spy"] == world.key("Keith")
    if world.table.view()["pending"]:
        world.table.do("accept_miss")
    expect(ann.dock).to_contain_text("Keith has had their turn")
    ann.button("Play Linda", ann.dock).click()
    expect(ann.token("Linda")).to_have_attribute("data-controlled", "true")


SOME = """const pick = (all) => all[it % all.length];
    const some = canvas.scene?.tokens.filter((_, place) => (it >> place) & 1) ?? [];
    const exported = (actor) => JSON.stringify(files[actor.id] ?? actor.toObject());"""
GESTURES = {
    "paste": f"""if (some.length) {{
        some[0].object.control({{ releaseOthers: true }}); canvas.tokens.copyObjects(); {PASTE} }}""",
    "delete many": "await canvas.scene?.deleteEmbeddedDocuments('Token', some.map(({ id }) => id))",
    "hide many": """const flipped = some.map((one) => ({ _id: one.id, hidden: !one.hidden }));
        await canvas.scene?.updateEmbeddedDocuments('Token', flipped)""",
    "undo": "await canvas.tokens.undoHistory().catch(() => {})",
    "duplicate an actor": "await pick(game.actors.contents)?.clone({}, { save: true })",
    "import": "const actor = pick(game.actors.contents); await actor?.importFromJSON(exported(actor))",
    "delete an actor": "await pick(game.actors.contents)?.delete()",
    "delete a folder": "await pick(game.folders.contents)?.delete({ deleteContents: true })",
    "duplicate a scene": "await pick(game.scenes.contents)?.clone({ active: false }, { save: true })",
    "show a scene": "await pick(game.scenes.contents)?.activate()",
    "delete a scene": "if (game.scenes.size > 1) await pick(game.scenes.contents).delete()",
    "set the stage": "await api.setStage()",
}
VITALS = ("hp", "max_hp", "defeated", "weakness", "level", "gfy", "heat", "conditions", "acted")


@pytest.mark.parametrize("seed", range(4))
def test_random_gestures_in_a_fight(make_world, seed):
    game, starter = (("mega-spies", "last-puddle"), ("spy-or-die", "night-train"))[seed % 2]
    world, random = make_world(game, 13 + seed // 2), Random(seed)
    gm = world.join("gm")
    gm.scene("Handout")
    world.table.do("open_mission", mission=world.bridge.ask("GET", f"/api/missions/{starter}")["mission"])
    world.table.do("enter_scene")
    gm.caught_up().run("await api.setStage()")
    gm.actor("Extra", "enemy", hp={"value": 3, "max": 3})
    gm.drop("Extra", 2)
    gm.settled().run("window.files = Object.fromEntries(game.actors.contents.map((a) => [a.id, a.toObject()]))")
    spy = next(iter(world.table.view()["spies"]))
    for key, change in ((spy, {"hp": 2}), ("Extra (1)", {"hp": 1, "weakness": "tea"}), ("Extra (2)", {"hp": 0})):
        world.table.do("override", target=key if key == spy else world.key(key), set=change)
    foe = world.key("Extra (1)")
    if game == "mega-spies":
        world.table.do("attack", spy=spy, enemy=foe, dice={"attack": [1]})
    else:
        world.table.do("check", spy=spy, kind="attack", skill="cqc", enemies=[foe])

    def vitals(view):
        return {key: [one.get(name) for name in VITALS] for key, one in (view["spies"] | view["enemies"]).items()}

    start, done = gm.settled().world.table.view(), []
    known = vitals(start)
    for _ in range(25):
        done.append(random.choice(list(GESTURES)))
        before = world.table.view()
        gm.run(SOME + GESTURES[done[-1]], random.getrandbits(20))
        view = gm.settled().world.table.view()
        assert [view.get(key) for key in ("pending", "phase", "round", "pool")] == [
            start.get(key) for key in ("pending", "phase", "round", "pool")
        ], str(done)
        assert start["spies"].keys() <= view["spies"].keys(), done
        for key, now in vitals(view).items():
            assert now == known.setdefault(key, now), (key, done)
            assert key in view["spies"] or now[0] in [one[0] for one in vitals(start).values()], (key, done)
        if lost := before["enemies"].keys() - view["enemies"].keys():
            tokens = {f"{scene['_id']}-{one['_id']}" for scene in world.server.all("Scene") for one in scene["tokens"]}
            assert lost.isdisjoint(tokens), done
            assert {"delete many", "undo", "delete a scene"} & set(done), done
