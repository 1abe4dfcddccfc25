"""An evening with no GM, as its players see it."""

from playwright.sync_api import expect

from earpiece.missions import files
from tests.browser.screen import Screen, assert_accessible


def test_a_solo_player_hears_the_story_and_tries_a_goal_without_the_gm_panel(page, bridge):
    script = files.starter("own-funeral").mission
    table = bridge.table("spy-or-die", seed=3)
    table.do("open_mission", mission=script)
    screen, strip = Screen(page, table), page.locator("earpiece-mission")
    screen.press("Earpiece directs", strip)
    screen.press("Begin the mission", strip)
    expect(strip).to_contain_text(script["scenes"][0]["objective"])
    expect(screen.button("Run all enemies")).to_have_count(0)
    assert_accessible(page)

    hearse = script["scenes"][0]["checks"][0]
    screen.press(hearse["goal"], strip)
    screen.play(screen.bar.get_by_role("button", name="Commit").click)
    heard = " ".join(line["text"] for line in bridge.ask("GET", f"/api/tables/{table.id}/lines")["lines"])
    [told] = [hearse[how].strip() for how in ("success", "failure") if hearse[how].strip() in heard]
    assert heard.index("You are dead") < heard.index("it is quilted") < heard.index(told)
    expect(screen.feed.get_by_text(told)).to_have_count(1)
    expect(screen.bar).to_contain_text("Defend with")
