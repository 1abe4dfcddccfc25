"""The ways in, and what a phone can do there, in Chromium on plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.harness import Bridge, launch_browser
from tests.seats.guests import share
from tests.seats.party import NAMED_LOOPBACK, Phone


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_browser(playwright, *NAMED_LOOPBACK) as chromium:
        yield chromium


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    """Under a name, since a browser trusts 127.0.0.1 as it would not trust a laptop on the Wi-Fi."""
    with Bridge(tmp_path_factory.mktemp("joining") / "data") as running:
        running.ask(
            "PUT", "/api/sharing", {"address": "127.0.0.1", "public_url": f"http://spies.test:{share(running)}"}
        )
        yield running


@pytest.fixture
def phone(bridge, browser):
    errors = []
    phone = Phone(browser, bridge.table(seed=1), errors)
    yield phone
    phone.context.close()
    assert not errors


def test_turned_away_then_let_in_then_building_a_spy(phone, page):
    table = phone.table
    gm = Screen(page, table)
    link = table.ask("PUT", "/invitation")["link"]
    phone.page.goto(link.partition("#")[0])
    expect(phone.page.get_by_text("Nothing to see here")).to_be_visible()
    phone.knock(link, "Ana")
    page.get_by_role("button", name="Turn away").click()
    expect(phone.page.get_by_text("Knock again")).to_be_visible()
    phone.page.get_by_role("button", name="Knock").tap()
    page.get_by_role("button", name="Invite players").click()
    expect(gm.dialog).to_contain_text("Ana is knocking")
    assert_accessible(page)
    gm.dialog.get_by_role("button", name="Let in").click()

    phone.page.get_by_role("button", name="Build my own").tap()
    phone.dialog.get_by_label("Name").fill("Linda")
    phone.play(phone.dialog.locator(".ep-primary").tap)
    expect(gm.dialog).to_contain_text("Connected · Linda")
    assert "invite" not in phone.page.url

    gm.dialog.get_by_role("button", name="New invitation").click()
    expect(gm.dialog.get_by_label("The invitation's link")).not_to_have_value(link)
    phone.page.goto(link.partition("/join")[0])  # the bare address is enough to come back
    expect(phone.page.locator("earpiece-my-spy")).to_contain_text("Linda")
    phone.page.get_by_role("button", name="Hold to talk").tap(force=True)
    expect(phone.page.locator(".ep-heard")).to_contain_text("no microphone on a plain http:// address")


def test_a_connection_that_died_in_a_pocket_is_replaced(phone):
    lines = []

    def connect(line):
        lines.append(line)
        if len(lines) > 1:
            line.connect_to_server()
        else:
            server = line.connect_to_server()
            server.on_message(lambda message: '"hello"' in message[:20] and line.send(message))  # and then silence

    phone.page.route_web_socket("**/stream", connect)
    phone.page.clock.install()
    phone.page.goto(phone.table.ask("POST", "/seats", {"player": "Ana"})["link"])
    expect(phone.page.get_by_text("You need a spy")).to_be_visible()
    phone.table.do("add_spy", name="Linda", owner="Ana")
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    phone.page.clock.run_for(5000)
    expect(phone.page.locator("earpiece-my-spy")).to_contain_text("Linda")
    assert len(lines) > 1


def test_people_rules_questions_and_goals_with_no_gm(bridge, phone):
    script = bridge.ask("GET", "/api/missions/night-train")["mission"]
    table = phone.table = bridge.table(script["game"], seed=1)
    table.do("open_mission", mission=script)
    table.do("house_rules", set={"directed": True})
    spy, *others = table.view()["spies"]
    table.do("override", target=spy, set={"owner": "Ana"})
    for other in others:
        table.do("override", target=other, set={"away": True})
    peaceful = next(
        n for n, scene in enumerate(script["scenes"], 1) if scene.get("people") and scene.get("fight") is False
    )
    table.do("enter_scene", scene=peaceful)
    phone.page.goto(table.ask("POST", "/seats", {"player": "Ana"})["link"])

    goal = phone.page.locator("earpiece-goals button").first
    expect(goal).to_contain_text("%")
    phone.assert_fits()
    phone.play(goal.tap)
    expect(phone.headline).to_have_text("Your call")
    phone.assert_fits()
    phone.tap_main()

    phone.open("Talk")
    person = phone.page.locator(".ep-person").first
    person.tap()
    phone.page.locator(".ep-openers button").first.tap()
    expect(phone.feed.locator(".ep-speech b").first).to_have_text(script["scenes"][peaceful - 1]["people"][0]["name"])
    assert phone.say("what does Heat do?")["outcome"] == "answered"
    expect(phone.page.locator(".ep-heard")).to_contain_text("Heat")
    phone.assert_fits()
    assert_accessible(phone.page)
