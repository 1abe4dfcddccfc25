"""A conversation by clicks and typing, on the browser table."""

from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.people.parlour import BAG, CORD, MARK, Parlour


def test_a_witness_is_questioned_pressed_and_unlocked(bridge, page):
    screen = Screen(page, Parlour(bridge, "mega-spies").table)
    people, box = page.locator("earpiece-people"), page.locator("earpiece-command-box")
    people.get_by_role("button", name="The Conductor").click()
    expect(box.get_by_role("textbox")).to_have_value("The Conductor, ")
    page.keyboard.type("is <img src=x onerror=alert(1)> on the brakes?\n")
    expect(screen.cards.first).to_contain_text("<img src=x onerror=alert(1)> on the brakes?")
    box.get_by_role("button", name="Lean on The Conductor").click()
    expect(people).to_contain_text("Your call")
    assert MARK not in people.inner_html() + screen.feed.inner_html()
    assert_accessible(page)
    screen.press("The Conductor comes clean", people)
    expect(page.locator("earpiece-mission")).to_contain_text(CORD)
    people.get_by_role("button", name="the bag?").click()
    expect(screen.cards.first).to_contain_text(BAG)
    expect(screen.feed.get_by_text(CORD)).to_have_count(1)
    screen.panel("Mission").get_by_role("button", name="Unlock The Conductor 1").click()
    expect(screen.cards.first).to_contain_text("The driver is")
