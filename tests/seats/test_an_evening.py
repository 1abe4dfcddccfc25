"""A GM, three phones and a TV play a mission of each game, through the shared listener."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen
from tests.harness import Bridge
from tests.seats.guests import share
from tests.seats.party import TV, Device, Phone, invitation_at

PLAYERS = ("Ana", "Bob", "Zoë <b>")


class Evening:
    def __init__(self, bridge, browser, page, mission):
        self.bridge, self.errors, self.sent = bridge, [], []
        script = bridge.ask("GET", f"/api/missions/{mission}")["mission"]
        self.table = table = bridge.table(script["game"], name=script["title"], seed=3)
        table.do("open_mission", mission=script)
        self.port = share(bridge)  # any free one, which is remembered: the usual one may be another test's
        bridge.ask("DELETE", "/api/sharing")
        self.gm = Screen(page, table)
        self.phones = [Phone(browser, table, self.errors) for _ in PLAYERS]
        self.tv = Device(browser, table, self.errors, viewport=TV)
        for guest in (*self.phones, self.tv):
            guest.page.on("request", lambda request: self.sent.append(f"{request.url} {request.headers}"))

    def gather(self):
        gm = self.gm
        gm.page.get_by_role("button", name="Invite players").click()
        gm.dialog.get_by_role("button", name="Share on my network").click()
        link = invitation_at(gm, f"http://127.0.0.1:{self.port}")
        for phone, name in zip(self.phones, PLAYERS, strict=True):
            phone.knock(link, name)
            expect(gm.dialog).to_contain_text(f"{name} is knocking")
            gm.dialog.get_by_role("button", name="Let in").click()
            phone.play(phone.page.locator("earpiece-casting .ep-primary").first.tap)
        self.tv.page.goto(self.table.ask("PUT", "/screen")["link"])
        self.tv.page.mouse.click(5, 5)
        expect(gm.dialog).to_contain_text("It speaks for the room")
        gm.page.keyboard.press("Escape")
        expect(gm.page.get_by_role("button", name="Players 3/3")).to_be_visible()
        view = self.table.view()
        self.spies = {spy["owner"]: key for key, spy in view["spies"].items() if spy["owner"]}
        for key in view["spies"].keys() - self.spies.values():
            self.table.do("override", target=key, set={"away": True})

    def phone_of(self, spy):
        return next(phone for phone in self.phones if self.spies[phone.name] == spy)

    def all_caught_up(self):
        for screen in (self.gm, self.tv, *self.phones):
            screen.caught_up()

    def answer_questions(self):
        """Each on the screen of whoever is asked."""
        while pending := self.table.view()["pending"]:
            if not pending["awaiting"]:
                self.gm.caught_up()
                self.gm.play(self.gm.bar.locator(".ep-primary").first.click)
                continue
            phone = self.phone_of(pending["awaiting"])
            expect(phone.headline).to_have_text("Your call")
            phone.caught_up()
            phone.assert_fits()
            if pending["kind"] == "dodge":
                phone.bar.get_by_role("textbox").first.fill(f"Simon {self.table.view()['seq']}")
            phone.tap_main()

    def take_turn(self, phone):
        phone.caught_up()
        phone.open("Play")
        expect(phone.bar.locator(".ep-primary .ep-odds")).to_contain_text("%")
        phone.assert_fits()
        phone.tap_main()
        self.answer_questions()

    def drop_a_connection_and_restart(self):
        ana, bob, _ = self.phones
        ana.context.set_offline(True)
        self.bridge.stop(kill=True)
        expect(bob.page.locator("earpiece-notices")).to_contain_text("out of reach")
        self.bridge.start()
        self.table.do("add_enemy", name="Sniper", hidden=True, weakness="ticklish")
        self.table.do("add_enemy", enemy="latecomer", name="Latecomer", hp=9)
        expect(self.gm.page.get_by_role("button", name="Players 2/3")).to_be_visible()
        ana.context.set_offline(False)
        bob.page.reload()
        self.all_caught_up()
        expect(ana.tile("latecomer")).to_be_attached()
        for guest in (ana, self.tv):
            assert "Sniper" not in guest.page.content()

    def finish(self):
        """The GM waves each fight away and moves on, and in the last scene somebody has one more go."""
        while any(each["command"]["type"] == "enter_scene" for each in self.table.view()["actions"]):
            for key in [key for key, enemy in self.table.view()["enemies"].items() if not enemy["defeated"]]:
                self.table.do("override", target=key, set={"defeated": True})
            self.table.do("enter_scene")
        self.take_turn(self.phones[0])
        self.table.do("close_mission", success=True)
        for guest in (self.tv, *self.phones):
            expect(guest.page.locator(".ep-debrief")).to_be_visible()


@pytest.fixture
def evening(tmp_path, browser, page, request):
    with Bridge(tmp_path / "data") as bridge:
        evening = Evening(bridge, browser, page, request.param)
        evening.gather()
        evening.table.do("enter_scene")
        yield evening
        for guest in (evening.tv, *evening.phones):
            guest.context.close()
    assert not evening.errors
    assert not [sent for sent in evening.sent if bridge.token in sent or bridge.url in sent]
    assert "Traceback" not in bridge.log.read_text()


@pytest.mark.parametrize("evening", ["last-puddle"], indirect=True)
def test_mega_spies(evening):
    table, gm, tv = evening.table, evening.gm, evening.tv
    ana, bob, zoe = evening.phones
    notes = table.ask("GET", "/mission")["script"]["scenes"][0]["notes"][:40]
    expect(gm.page.locator("body")).not_to_contain_text(notes)
    gm.page.get_by_role("button", name="Notes").click()
    expect(gm.page.get_by_role("complementary", name="Notes")).to_contain_text(notes)
    gm.page.get_by_role("button", name="Notes").click()
    for enemy in table.view()["enemies"]:
        table.do("override", target=enemy, set={"hp": 9})
    expect(ana.headline).to_have_text("Your turn")
    assert ana.page.title().startswith("▶ Your turn")
    evening.take_turn(ana)
    expect(ana.headline).not_to_have_text("Your turn")
    expect(tv.feed.locator(".ep-die").first).to_be_visible()
    assert bob.say("I pass")["outcome"] == "acted"
    evening.drop_a_connection_and_restart()
    evening.take_turn(zoe)
    while table.view()["phase"] == "enemies":
        gm.caught_up()
        gm.play(gm.bar.locator(".ep-primary").first.click)
        evening.answer_questions()

    ana.open("Talk")
    ana.page.get_by_role("button", name="Talk back").tap()
    ana.dialog.get_by_role("textbox").fill("Is that all you have?")
    ana.page.keyboard.press("Enter")
    expect(ana.feed).to_contain_text("Is that all you have?")
    tv.page.wait_for_function("() => spoken.length")
    assert [phone.spoken() for phone in evening.phones] == [[], [], []]
    expect(gm.page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")
    evening.finish()

    gm.page.get_by_role("button", name="Players 3/3").click()
    gm.dialog.get_by_role("button", name="Take seat away").first.click()
    gm.dialog.last.get_by_role("button", name="Take seat away").click()
    expect(ana.page.get_by_text("This link no longer works")).to_be_visible()
    gm.dialog.get_by_role("button", name="Stop sharing").click()
    expect(bob.page.locator("earpiece-notices")).to_contain_text("out of reach")


@pytest.mark.parametrize("evening", ["night-train"], indirect=True)
def test_spy_or_die(evening):
    table, gm, tv = evening.table, evening.gm, evening.tv
    ana, bob, zoe = evening.phones
    evening.take_turn(bob)
    evening.drop_a_connection_and_restart()

    # The Director answers a commit, which changes the outcome, so the player has the last word.
    spy = evening.spies["Ana"]
    table.do("override", target="latecomer", set={"adrenaline": 9})
    faces = {"talent": [3], "skill": [3], "mission": [1], "scenario": [1], "threat": [1]}
    table.do("check", spy=spy, kind="attack", talent="finesse", skill="cqc", enemies=["latecomer"], dice=faces)
    expect(ana.headline).to_have_text("Your call")
    expect(zoe.headline).to_contain_text("Waiting for")
    expect(tv.bar.locator(".ep-die").first).to_be_visible()
    before = table.view()["pending"]["outcome"]
    ana.tap_main()
    expect(ana.headline).to_have_text("Waiting for the GM")
    expect(ana.bar.locator(".ep-primary")).to_have_count(0)
    gm.caught_up()
    gm.play(gm.bar.locator('[data-verb="press"]').click)
    expect(ana.headline).to_have_text("Your call")
    assert table.view()["pending"]["outcome"] != before
    evening.answer_questions()

    table.do("call_check", spy=evening.spies[zoe.name], kind="defend", talent="leverage", enemies=["latecomer"])
    expect(zoe.headline).to_have_text("Your turn")
    evening.take_turn(zoe)
    evening.finish()
