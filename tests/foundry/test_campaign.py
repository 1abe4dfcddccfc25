"""The campaign in Foundry."""

from pathlib import Path

from playwright.sync_api import expect

from tests.missions.test_campaign import SECOND, said


def test_an_enemy_comes_back_and_a_player_reads_the_campaign(heist):
    world, gm = heist
    table = world.table
    table.do("attack", spy="linda", enemy="guard-1", dice={"attack": [1]}, description="I swing a rake")
    table.do("accept_miss")
    table.do("close_mission", success=False)
    table.do("open_mission", mission=SECOND | {"scenes": [{"title": "The Pantry"}]})
    table.do("enter_scene")
    gm.caught_up().page.get_by_label("Earpiece GM panel").click()
    gm.press("Bring back Guard 1", gm.page.locator("earpiece-at-large"))
    [entrance] = said(table, "returns")
    assert "rake" in entrance["text"]
    for heard in ("Previously, on The Biscuit Job", entrance["text"][:12]):
        expect(gm.page.locator("#chat")).to_contain_text(heard)
    table.do("close_mission")
    rows = gm.page.locator("#chat .ep-note:has(.ep-event + .ep-event)").first.locator(".ep-event")
    expect(rows.nth(1)).to_be_visible()
    assert len(set(rows.evaluate_all("rows => rows.map((row) => row.offsetLeft)"))) == 1  # and not in columns

    ann = world.join("ann")
    ann.page.get_by_label("Earpiece table").click()
    ann.page.get_by_role("button", name="Campaign").click()
    ann.dialog.locator("summary", has_text="The Biscuit Job").click()
    expect(ann.dialog).to_contain_text("The mission failed.")
    with ann.page.expect_download() as saved:
        ann.dialog.get_by_role("button", name="Save as a page to share").click()
    html = Path(saved.value.path()).read_text(encoding="utf-8")
    assert "I swing a rake" in html
    assert "%3Csvg" in html
    assert "SECRET" not in html
