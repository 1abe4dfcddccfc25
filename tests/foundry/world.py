"""A world on the stand-in, and its users as they sit at their browsers."""

import json

from playwright.sync_api import expect

from tests.browser.axe import assert_no_violations
from tests.browser.screen import LAPTOP, button_in
from tests.foundry.server import USERS
from tests.harness import RemoteTable, until

ID = {name: user["_id"] for name, user in USERS.items()}


class World:
    def __init__(self, browser, server, bridge, game=None, host="http://localhost"):
        self.browser, self.server, self.bridge = browser, server, bridge
        self.origin = f"{host}:{server.port}"
        self.errors = []
        self.contexts = []
        self.table = game and bridge.table(game, seed=7)
        if game:
            self.game = game
            server.settings["earpiece.table"] = json.dumps(self.table.id)
            bridge.call("POST", "/api/pair", headers={"Origin": self.origin})

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for context in self.contexts:
            context.close()
        assert failure or not self.errors, self.errors

    def join(self, name, paired=None, dice3d=False, origin=None):
        """A user at a browser of their own. By default only the GM's is paired."""
        origin = origin or self.origin
        context = self.browser.new_context(viewport=LAPTOP, ignore_https_errors=True)
        self.contexts.append(context)
        if name == "gm" if paired is None else paired:
            code = json.dumps(json.dumps(paired if isinstance(paired, str) else self.bridge.link))
            context.add_init_script(f'if (location.port) localStorage["earpiece.pairing"] ??= {code}')
        return Client(self, context, f"{origin}/game?user={name}{'&dice3d' * dice3d}")

    def sit(self):
        """Take up the table that the GM has chosen in Foundry."""
        table = self.until(lambda: json.loads(self.server.settings.get("earpiece.table", "null")))
        self.table = RemoteTable(self.bridge, table)
        self.game = self.table.view()["game"]

    def until(self, test):
        """Wait for something to be true, of the bridge or of Foundry's server, and return it."""
        return until(test, why=lambda: (self.errors, self.table and self.table.view()))

    def cast(self):
        """Every character at the table, by name, each with its `key`."""
        view = self.table.view()
        return {one["name"]: {**one, "key": key} for key, one in (view["spies"] | view["enemies"]).items()}

    def key(self, name):
        return self.until(lambda: self.cast().get(name))["key"]

    def attack(self, spy, enemy, face):
        """With a real die, so that the test decides the result."""
        return self.table.do("attack", spy=self.key(spy), enemy=self.key(enemy), dice={"attack": [face]})

    def shown_to(self, name):
        """Everything that Foundry's server has sent to a user."""
        return "\n".join(self.server.sent[ID[name]])

    def commands(self):
        return [entry["command"] for entry in self.table.ask("GET", "/log?limit=1000")["entries"]]

    def lines(self, after=0):
        """What has been said, once there is a line for a command later than that `seq`."""
        return self.until(lambda: [line for line in self.table.ask("GET", "/lines")["lines"] if line["seq"] > after])

    def cards(self, kind=None):
        """The stored chat cards, of one kind of event if given. Spoken lines are not among them."""
        cards = [message["flags"].get("earpiece", {}).get("card") for message in self.server.all("ChatMessage")]
        return [card for card in cards if card and any(kind in (None, event["kind"]) for event in events_of(card))]


def events_of(card):
    return [event for part in card["parts"] for event in part["events"]]


class Client:
    def __init__(self, world, context, url):
        self.world, self.context, self.url = world, context, url
        self.page = page = context.new_page()
        page.on("pageerror", lambda error: world.errors.append(error.stack or error))
        self.dock = page.locator(".ep-dock")
        self.bar = self.dock.locator("earpiece-action-bar")
        self.hud = page.locator("#token-hud")
        self.messages = page.locator(".chat-message")
        self.cards = self.messages.filter(has=page.locator(".ep-card"))
        self.notices = page.locator("#notifications")
        self.set_up = page.locator("#earpiece-setup")
        self.dialog = page.get_by_role("dialog")
        page.goto(url)
        self.loaded()

    def loaded(self):
        expect(self.page.locator("body"), str(self.world.errors)).to_have_attribute("data-ready", "true")

    def reload(self):
        self.page.reload()
        self.loaded()

    def second_tab(self):
        return Client(self.world, self.context, self.url)

    def run(self, script, argument=None):
        """As a macro would. `api` is the module's, `it` the argument, and `token(name)` finds a token's document."""
        helpers = """const api = game.modules.get("earpiece").api;
            const token = (name) => canvas.scene.tokens.getName(name);
            const { connection } = await import("/modules/earpiece/foundry/connection.mjs");"""
        return self.page.evaluate(f"async (it) => {{ {helpers} {script} }}", argument)

    def caught_up(self):
        """Wait until this user has the table's latest command, and a GM's tab has taken the lead: chat begins then."""
        latest = """const { rulebook, seat, network } = connection;
            return rulebook && !seat.down && network.rollCall.leader && api.view.seq"""
        self.world.until(lambda: self.run(latest) == self.world.table.view()["seq"])
        return self

    def settled(self):
        """Wait until the module has nothing left to write, to the table or to the world."""
        state = None
        while state != (state := (self.world.table.view()["seq"], len(self.world.server.database.writes))):
            self.caught_up()
            for page in (page for context in self.world.contexts for page in context.pages):
                page.evaluate("window.standIn?.idle()")
        return self

    def scene(self, name="Lair", active=True):
        self.run(
            """const scene = await foundry.documents.Scene.create({ name: it.name });
            await (it.active ? scene.activate() : standIn.view(scene));""",
            {"name": name, "active": active},
        )

    def actor(self, name, side, owner=None, **system):
        ownership = {ID[owner]: 3} if owner else {}
        data = {"name": name, "type": f"earpiece.{self.world.game}-{side}", "ownership": ownership, "system": system}
        return self.run("return (await foundry.documents.Actor.create(it)).id", data)

    def drop(self, actor, count=1, **token):
        """Drag an actor from the sidebar onto the scene in view."""
        self.world.until(lambda: self.run("return Boolean(game.actors.getName(it))", actor))
        self.run(
            """for (let left = it.count; left; left--) {
                const place = canvas.scene.tokens.contents.length;
                const at = { x: 130 + (place % 7) * 130, y: 90 + Math.floor(place / 7) * 100 };
                const made = await game.actors.getName(it.actor).getTokenDocument({ ...at, ...it.token });
                await canvas.scene.createEmbeddedDocuments("Token", [made.toObject()]);
            }""",
            {"actor": actor, "count": count, "token": token},
        )

    def token(self, name):
        return self.page.locator(f".token[data-name={json.dumps(name)}]")

    def target(self, name):
        self.token(name).click(modifiers=["Alt"])

    def open_hud(self, name):
        self.token(name).click(button="right")
        return self.hud

    def sheet(self, actor=None, token=None):
        self.close_windows()
        found = "(it.token ? token(it.token).actor : game.actors.getName(it.actor))"
        self.run(f"await {found}.sheet.render({{ force: true }})", {"actor": actor, "token": token})
        return self.page.locator(".ep-sheet")

    def close_windows(self):
        self.run("for (const shown of foundry.applications.instances.values()) await shown.close()")

    def sidebar(self, tab):
        self.page.locator("#sidebar > nav").get_by_text(tab).click()
        return self.page.locator(f"#{tab}")

    def say(self, text):
        self.page.locator("#chat-message").fill(text)
        self.page.keyboard.press("Enter")

    def button(self, label, within=None):
        return button_in(self.page, within or self.bar, label)

    def press(self, label, within=None):
        """Click a button that plays a command, and wait until this user has the result."""
        before = self.world.table.view()["seq"]
        self.caught_up().button(label, within).click()
        self.world.until(lambda: self.world.table.view()["seq"] > before)
        self.caught_up()

    def assert_accessible(self):
        self.page.emulate_media(reduced_motion="reduce")
        assert_no_violations(self.page, ".earpiece")
