"""A GM's evening in Chromium, by clicks alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from earpiece.missions import files
from tests.browser.screen import Screen, assert_accessible
from tests.harness import Bridge
from tests.missions.samples import HEIST, mission


def play_out_the_fight(screen):
    """With the main button of the action bar, whatever it is."""
    while True:
        view = screen.table.view()
        if not (view["pending"] or view.get("phase") or any(spy.get("engaged") for spy in view["spies"].values())):
            return
        labels = {action["label"] for action in view["actions"]}
        if view.get("phase") == "enemies" and "Run all enemies" in labels:
            screen.press("Run all enemies")
        elif "Simon says I dodge!" in labels:
            screen.press("Simon says I dodge!")
        else:
            screen.play(screen.bar.locator(".ep-primary").first.click)


def play_to_the_end(screen):
    """Every fight, and then every step that the mission's strip puts forward."""
    strip = screen.page.get_by_role("region", name="Mission", exact=True)
    while not screen.table.view()["mission"]["over"]:
        play_out_the_fight(screen)
        expect(strip).to_have_attribute("data-seq", str(screen.table.view()["seq"]))
        screen.play(strip.locator(".ep-primary").click)
    return strip


def test_one_click_gives_the_briefing_and_one_more_a_fight(page, bridge):
    page.goto(bridge.link)
    expect(page.locator(".ep-cover")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Play Night Train to Varnholt").dblclick()
    expect(page.get_by_text("Ilse Marek kept the accounts")).to_be_visible()
    expect(page.locator(".ep-tile")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("button", name="Begin the mission").click()
    expect(page.locator(".ep-tile")).to_have_count(9)
    expect(page.locator(".ep-tile").first).to_contain_text("Fighting Guard 1")
    names = [table["name"] for table in bridge.ask("GET", "/api/tables")["tables"]]
    assert names.count("Night Train to Varnholt") == 1


@pytest.mark.parametrize("name", ["moon-for-sale", "own-funeral"])
def test_a_starter_from_briefing_to_debrief(page, bridge, name):
    script = files.starter(name).mission
    screen = Screen(page, bridge.table(script["game"], seed=7))
    page.emulate_media(reduced_motion="reduce")
    screen.play(screen.panel("Mission").get_by_role("button", name=f"Play {script['title']}").click)
    page.keyboard.press("Escape")
    strip = play_to_the_end(screen)

    expect(strip.get_by_role("heading", name=f"Debrief: {script['title']}")).to_be_visible()
    for number, scene in enumerate(script["scenes"], 1):
        expect(strip.get_by_role("heading", name=f"Scene {number}: {scene['title']}")).to_be_attached()
    assert screen.table.view()["mission"]["milestones"] == 2
    assert_accessible(page)
    with page.expect_download() as saved:
        strip.get_by_role("button", name="Save as Markdown").click()
    markdown = Path(saved.value.path()).read_text(encoding="utf-8")
    assert f"| {script['spies'][0]['name']} |" in markdown
    assert "## Best lines" in markdown
    strip.get_by_role("button", name="Back to the table").click()
    expect(page.locator(".ep-tile").first).to_be_visible()


def test_the_text_makes_room_for_dice_and_comes_back_with_intel(page, bridge):
    table = bridge.table()
    table.do("open_mission", mission=mission(HEIST))
    table.do("enter_scene")
    Screen(page, table)
    text = page.get_by_text("A gate, with guards.")
    expect(text).to_be_visible()
    table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [6]})
    expect(text).to_be_hidden()
    table.do("reveal")
    expect(text).to_be_visible()
    page.get_by_role("button", name="Scene 1: The Gate").press("Enter")
    expect(text).to_be_hidden()


def test_secrets_show_only_in_the_panel(page, bridge):
    table = bridge.table()
    table.do("open_mission", mission=mission(HEIST))
    table.do("enter_scene")
    screen = Screen(page, table)
    expect(page.get_by_text("A gate, with guards.")).to_be_visible()
    assert "SECRET" not in page.content()

    panel = screen.panel("Mission")
    expect(panel.get_by_text("SECRET The gate is unlocked.")).to_be_visible()
    expect(panel.locator("earpiece-danger")).to_contain_text("Safe Won 100% of")
    assert_accessible(page)
    screen.play(panel.get_by_role("button", name="Reveal Intel 1").click)
    panel.get_by_role("button", name="Read aloud").click()
    page.keyboard.press("Escape")
    expect(page.locator("earpiece-mission")).to_contain_text("The code is 1234.")
    expect(screen.feed).to_contain_text("A gate, with guards.")
    assert "SECRET" not in page.content()


def test_a_mistake_in_a_file_is_found_mended_and_played(page, tmp_path):
    with Bridge(tmp_path / "data") as bridge:
        screen = Screen(page, bridge.table())
        upload = screen.panel("Mission").locator("[type=file]")

        upload.set_input_files({"name": "old.yaml", "mimeType": "text/plain", "buffer": "title: Zoë".encode("cp1252")})
        expect(page.get_by_text("old.yaml: Line 1: This is not UTF-8")).to_be_visible()

        faulty = HEIST.replace("hp: 2", "hp: lots").encode()
        upload.set_input_files({"name": "heist.yaml", "mimeType": "text/plain", "buffer": faulty})
        expect(screen.dialog).to_contain_text("Line 29: Scene 2, enemy 1, hp must be a whole number.")
        page.keyboard.type("        hp: 3")  # the faulty line is selected
        screen.press("Play this mission", screen.dialog)
        assert screen.table.ask("GET", "/mission")["script"] == mission(HEIST.replace("hp: 2", "hp: 3"))
        assert list(screen.table.view()["spies"]) == ["linda", "keith"]
