"""A scene that leaves the script, in Chromium."""

from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.whispers.test_routes import fumble, latest, seated


def test_a_gm_leaves_the_script_and_comes_back(page, bridge):
    table = seated(bridge)
    screen, whispers = Screen(page, table), page.locator("earpiece-whispers")
    dot = page.locator(".ep-gm-button earpiece-whisper-dot")
    expect(dot).to_be_hidden()
    fumble(table)
    expect(dot).to_be_visible()
    complication = latest(table)["options"][0]["text"]
    assert complication not in page.content()

    page.get_by_role("button", name="GM panel").click()
    screen.play(whispers.get_by_role("button", name="Tell them").first.click)
    expect(screen.feed.get_by_text(complication)).to_have_count(1)
    expect(whispers.get_by_text("Done")).to_be_visible()
    expect(dot).to_be_hidden()
    assert len({tab.bounding_box()["y"] for tab in page.get_by_role("tab").all()}) == 1

    whispers.get_by_role("textbox").fill("a <b>bold</b> customs officer")
    page.keyboard.press("Enter")
    screen.press("Bring in", whispers.get_by_role("region", name="Person"))
    expect(screen.feed.get_by_text("the <b>bold</b> customs officer")).to_be_visible()

    page.locator("[name=phrase]").fill("they went to the docks instead")
    page.keyboard.press("Enter")
    scene = whispers.get_by_role("region", name="Scene")
    expect(scene.get_by_text("Safe", exact=True)).to_be_visible()
    whispers.get_by_role("button", name="Enemy").click()
    expect(whispers.get_by_role("region", name="Enemy").locator("earpiece-danger .ep-tag")).to_be_visible()
    assert_accessible(page)
    screen.press("Go there", scene)
    assert table.view()["mission"]["scene_title"] == "Pier Pressure"

    whispers.get_by_role("button", name="Missed intel").click()
    screen.play(whispers.get_by_role("listitem").filter(has_text="Gate: ").get_by_role("button").click)
    expect(screen.feed.get_by_text("Intel: classified intel")).to_be_visible()
    assert table.do("enter_scene")["view"]["mission"]["scene_title"] == "classified vault"
