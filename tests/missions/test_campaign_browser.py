"""The campaign in Chromium: on the browser table, and as the page that the GM shares."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screen import Screen, assert_accessible
from tests.missions.test_campaign import SECOND, first_mission

_BROKEN_WORDS = """() => [...document.querySelectorAll(".ep-debrief th[scope=col]")].flatMap(({firstChild: text}) =>
    [...text.data.matchAll(/\\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }))"""


def test_a_gm_brings_an_enemy_back_reads_both_debriefs_and_shares_them(page, bridge, tmp_path):
    table = first_mission(bridge, name="Tuesday </title> Night")
    table.do("open_mission", mission=SECOND | {"scenes": [{"title": "The Pantry"}]})
    table.do("enter_scene")
    screen = Screen(page, table)
    screen.press("Bring back Baker", screen.panel("Mission"))
    expect(screen.cards.first).to_contain_text("rake")
    expect(page.get_by_role("button", name="Bring back Baker")).to_have_count(0)
    page.keyboard.press("Escape")
    table.do("gfy", spy="keith", enemy=next(iter(table.view()["enemies"])))
    table.do("close_mission")

    page.get_by_role("button", name="Campaign").click()
    for title, told in (("The Biscuit Job", "The spies defeated Guard 1."), ("Second Helpings", "defeated Baker.")):
        screen.dialog.locator("summary", has_text=title).click()
        expect(screen.dialog).to_contain_text(told)
    assert page.evaluate(_BROKEN_WORDS) == []
    assert_accessible(page)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as a page to share").click()
    assert saved.value.suggested_filename == "tuesday-title-night.html"
    html = Path(saved.value.path()).read_text(encoding="utf-8")
    assert not any(unwanted in html for unwanted in ("SECRET Sniper", "SECRET tick", "yeast", "<script", bridge.token))

    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuesday </title> Night")
    expect(page.locator("q", has_text="I drop a <b>piano</b> on him").first).to_be_visible()
    expect(page.locator("summary")).to_contain_text(["The Biscuit Job", "Second Helpings"])
    assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 3
    assert [url for url in asked if not url.startswith("data:")] == [page.url]
    assert_accessible(page)
