"""Whatever part of Foundry is not as we read it, play goes on and the GM is told once."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.foundry.server import MANIFEST, ROOT

INTEGRATIONS = [Path(path).stem for path in MANIFEST["esmodules"] if "integrations/" in path]
BREAK = """const boom = () => { throw new Error("Foundry has changed"); };
    const { Actor, ChatMessage, Folder, JournalEntry, Scene, TokenDocument: Token } = foundry.documents;
    const { ApplicationV2 } = foundry.applications.api;
    const Placeable = Object.getPrototypeOf(token("Linda").object);
    const undos = [];
    const set = (object, name, value) => {
        const old = Object.getOwnPropertyDescriptor(object, name);
        undos.push(() => (old ? Object.defineProperty(object, name, old) : delete object[name]));
        Object.defineProperty(object, name, { value, configurable: true, writable: true });
    };
    const mute = (hook) => {
        for (const way of ["call", "callAll"]) {
            const fire = Hooks[way];
            set(Hooks, way, (name, ...details) => name === hook || fire(name, ...details));
        }
    };
    const spoil = (object, name, change) => {
        const real = object[name];
        set(object, name, async function (...given) { return change(await real.apply(this, given), ...given); });
    };
    const alter = (object, name, change) => {
        const real = object[name];
        set(object, name, function (...given) { return real.apply(this, change(...given)); });
    };"""
IN_USE = {
    "hud": "Hooks.callAll('renderTokenHUD', canvas.hud.token, null)",
    "tracker": "Hooks.callAll('renderCombatTracker', ui.combat, null)",
    "statuses": "set(Actor.prototype, 'toggleStatusEffect', boom)",
    "sheets": "set(Actor.prototype, 'pack', undefined); Object.defineProperty(Actor.prototype, 'pack', { get: boom });"
    "await token('Linda').actor.sheet.render({ force: true })",
    "bubbles": "set(canvas.hud.bubbles, 'say', boom)",
    "dice": "set(foundry.dice.Roll, 'fromData', boom)",
    "staging": "set(Actor, 'updateDocuments', boom)",
    "windows": "set(ApplicationV2.prototype, 'render', boom); await api.open('gm');"
    "document.querySelector('dialog').close()",
}
# The trials to run, and what makes each check of the last one fail.
CHECKS = {
    "version": {"game.release.generation": "set(game.release, 'generation', 15)"},
    "settings": {
        "settings scope": "set(game.settings.settings.get('earpiece.pairing'), 'scope', 'world')",
        "TYPES.Actor": "set(game.i18n, 'has', () => false)",
        "keybindings": "set(game.keybindings, 'actions', new Map())",
    },
    "actor": {
        "Actor.create": "set(Actor, 'create', () => {})",
        "keepId": "alter(Actor, 'create', (data) => [data])",
        "preCreateActor": "mute('preCreateActor')",
        "CONFIG.Actor.dataModels": "set(Actor.prototype, 'system', { hp: {} })",
    },
    "actor sheet": {
        "Actor#sheet": "set(Actor.prototype, 'sheet', null)",
        "_replaceHTML": "set(Object.values(CONFIG.Actor.sheetClasses)[0].prototype, '_replaceHTML', () => {})",
    },
    "token": {"Actor": ""},
    "actor token": {
        "no scene is open": "set(canvas, 'scene', null)",
        "TokenDocument#actor": "set(Actor.prototype, 'isToken', false)",
        "preUpdateActor": "mute('preUpdateActor')",
        "ActorDelta": "spoil(Actor.prototype, 'update', (made, data) => made.token.baseActor.updateSource(data))",
        "token bars": "set(Token.prototype, 'getBarAttribute', () => ({ type: 'value', value: 2, max: 3 }))",
    },
    "scene": {
        "Scene.create": "set(Scene, 'create', () => {})",
        "the scene's picture": "alter(Scene, 'create', ({ name }) => [{ name }])",
    },
    "actor token statuses": {"toggleStatusEffect": "set(Actor.prototype, 'toggleStatusEffect', () => {})"},
    "actor token canvas": {
        "canvas.tokens": "set(canvas.tokens, 'placeables', [])",
        "Token#control": "set(Placeable, 'control', () => false)",
        "Token#setTarget": "set(Placeable, 'setTarget', () => {})",
        "canvas.controls": "set(canvas, 'controls', null)",
        "ChatBubbles#say": "set(canvas.hud.bubbles, 'say', () => null)",
    },
    "actor token hud": {
        "canvas.hud.token": "set(canvas.hud, 'token', null)",
        "TokenDocument#object": "set(Token.prototype, 'object', null)",
        "renderTokenHUD": "mute('renderTokenHUD')",
    },
    "chat": {
        "ChatMessage.create": "set(ChatMessage, 'create', () => {})",
        "Roll.fromData": "set(ChatMessage.prototype, 'rolls', [{ total: 1 }])",
        "public message": "alter(ChatMessage, 'create', (data) => [data])",
        ".message-content": "set(ChatMessage.prototype, 'renderHTML', () => document.createElement('li'))",
        "ChatMessage#update": "set(ChatMessage.prototype, 'update', () => {})",
    },
    "journal": {
        "Folder.create": "set(Folder, 'create', () => {})",
        "JournalEntry.create": "set(JournalEntry, 'create', () => {})",
        "JournalEntryPage#text": "set(JournalEntry.prototype, 'pages', { contents: [{ text: {} }] })",
    },
    "places": {
        "#ui-bottom": "set(document, 'querySelector', () => null)",
        "renderCombatTracker": "set(ui.combat, 'element', document.createElement('p')); mute('renderCombatTracker')",
        "getSceneControlButtons": "set(ui.controls.controls.tokens, 'tools', {})",
    },
    "socket": {
        "nobody else is connected": "set(game.users.getName('Ann'), 'active', false)",
        "game.socket": "set(connection.network.channel, 'send', () => {})",
        "recipients": "alter(game.socket, 'emit', (...sent) => sent.slice(0, sent[1].kind === 'probe' ? 2 : 3))",
    },
}


def plays_on(world, gm, part):
    gm.press("Start the fight")
    gm.say("/ep Linda uses GFY on Guard (1)")
    expect(gm.messages.filter(has_text="Guard (1) is defeated")).to_have_count(1)
    expect(gm.dock.get_by_text("has stopped working")).to_have_count(1)
    gm.button("Copy a report", gm.dock).click()
    report = gm.run("return standIn.copied")
    assert f"\n{part}: " in report
    assert world.bridge.token not in report
    assert world.errors
    world.errors.clear()
    gm.page.close()
    world.errors.clear()


def test_every_integration_is_an_entry_of_the_manifest():
    assert sorted(path.stem for path in (ROOT / "foundry-module/foundry/integrations").iterdir()) == INTEGRATIONS


@pytest.mark.parametrize("part", INTEGRATIONS)
def test_an_integration_that_does_not_load(make_world, part):
    world = make_world()
    world.table.do("add_spy", name="Linda")
    for number in (1, 2):
        world.table.do("add_enemy", name=f"Guard ({number})")
    world.server.broken = f"/modules/earpiece/foundry/integrations/{part}.mjs"
    plays_on(world, world.join("gm"), part)


@pytest.mark.parametrize("part", IN_USE)
def test_an_integration_that_breaks_in_use(fight, part):
    world, gm = fight()
    gm.settled().run(f"{BREAK}; {IN_USE[part]}")
    gm.close_windows()
    if part == "dice":
        world.attack("Keith", "Guard (2)", 6)
        world.table.do("end_combat")
        expect(gm.cards.first).to_contain_text("Keith hits")
    plays_on(world, gm, part)


def test_set_up_and_the_self_test_by_chat_with_no_window(make_world):
    world = make_world(None)
    world.server.broken = "/modules/earpiece/foundry/integrations/windows.mjs"
    gm, ann = world.join("gm", paired=False), world.join("ann")
    gm.page.keyboard.press("Escape")
    gm.say("/ep")
    expect(gm.messages.last).to_contain_text("/ep pair LINK")
    ann.say(f"/ep pair {world.bridge.link}")
    expect(ann.notices).to_contain_text("Only the GM")
    gm.say(f"/ep pair {world.bridge.link}")
    expect(gm.messages.last).to_contain_text("/ep table last-puddle starts The Last Puddle")
    gm.say("/ep table nonsense")
    expect(gm.notices).to_contain_text("There is no table, mission or game")
    gm.say("/ep table last-puddle")
    expect(ann.page.locator(".token").first).to_be_visible()
    gm.say("/ep test")
    expect(gm.messages.filter(has_text="OK: Module socket")).to_contain_text("Failed at: windows")
    assert world.bridge.token not in world.shown_to("ann")
    world.errors.clear()


def test_set_up_by_the_api(make_world):
    world = make_world(None)
    gm = world.join("gm", paired=False)
    gm.run("await api.pair(it); await api.chooseTable('Spy or Die')", world.bridge.link)
    world.sit()
    assert world.game == "spy-or-die"
    assert world.table.id in gm.run("return (await api.tableChoices()).map(({ key }) => key)")


def test_every_check_of_the_self_test_can_fail(fight):
    world, gm = fight()
    world.join("ann").caught_up()
    source = (ROOT / "foundry-module/foundry/self-test.mjs").read_text(encoding="utf-8")
    texts = json.loads((ROOT / "foundry-module/lang/en.json").read_bytes())["EARPIECE"]["foundry"]["test"]
    needs = r'need\((?:(?!need\(|;).)*?,\s*(?:t\("foundry.test.(\w+)"\)|"([^"]+)"),?\s*\)'
    labels = re.findall(needs, source, re.DOTALL)
    assert {texts[key] if key else label for key, label in labels} <= {name for one in CHECKS.values() for name in one}
    assert len(labels) > 30
    for trials, checks in CHECKS.items():
        for what, fault in checks.items():
            run = f"{BREAK}; {fault}; return api.selfTest(it).finally(() => undos.reverse().forEach((undo) => undo()))"
            gm.run("standIn.view(game.scenes.active)")
            assert gm.run(run, trials.split())[-1]["message"] == f"Failed at: {what}"
    world.errors.clear()
