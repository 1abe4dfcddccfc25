"""Makes the README's picture by playing two starters with no model, and prints the banter that it heard.

    python -m docs.pictures

Run it with the Python in .venv, after `python run.py test`. The lines differ from run to run, so put the new ones
in the README too.
"""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

from tests.browser.screen import Screen
from tests.harness import Bridge, RemoteTable, launch_browser
from tests.seats.guests import share
from tests.seats.party import Phone

PICTURE = Path(__file__).with_name("strip.webp")
SEED = 3
DESK: ViewportSize = {"width": 1366, "height": 860}
ATTACKS = (
    ("Marjorie", "The Barrier", "I hit it with a traffic cone"),
    ("Admiral Biscuit", "Parking Warden 1", "I bite his ankle"),
    ("Unit Sweetpea", "Parking Warden 2", "I ram him with a shopping trolley"),
)
QUESTION = "Pavel, who rings the telephone?"
STYLE = """
body { margin: 0; padding: 0 16px 16px; display: grid; gap: 0 16px; grid: 1fr 1fr / auto auto 600px;
       grid-auto-flow: column; width: max-content; background: #070c10; color: #ffc53d;
       font: 700 34px/64px sans-serif }
figure { margin: 0 }
figure:nth-of-type(-n + 2) { grid-row: span 2 }
figure:nth-of-type(n + 3) img { width: 600px; height: 378px; object-fit: contain }
img { display: block; height: 820px; border-radius: 10px; outline: 1px solid #3b4f5e }
"""


def first_scene(bridge: Bridge, starter: str) -> RemoteTable:
    script = bridge.ask("GET", f"/api/missions/{starter}")["mission"]
    table: RemoteTable = bridge.table(script["game"], name=script["title"], seed=SEED)
    table.ask("PATCH", "/banter", {"audio": "nobody"})  # headless Chromium has no voices
    table.do("open_mission", mission=script)
    table.do("enter_scene")
    return table


def ids(table: RemoteTable) -> dict[str, str]:
    view = table.view()
    return {one["name"]: key for key, one in (view["spies"] | view["enemies"]).items()}


def fight(page: Page, table: RemoteTable) -> bytes:
    screen, cast = Screen(page, table), ids(table)
    for spy, enemy, how in ATTACKS:
        played = table.do("attack", spy=cast[spy], enemy=cast[enemy], description=how)
        while table.view()["pending"]:
            table.do("take_default")
        screen.caught_up()
        expect(screen.cards.first.locator(".ep-speech").first).to_be_visible()
        print(f"{spy}: {how}")
        for line in table.ask("GET", "/lines")["lines"]:
            if line["seq"] >= played["seq"]:
                print(f"    {line['speaker']}: {line['text']}")
    return page.screenshot()


def phone(browser: Browser, table: RemoteTable) -> bytes:
    share(table.bridge)
    seat = Phone(browser, table, [], device_scale_factor=2)
    seat.page.goto(table.ask("POST", "/seats", {"player": "Ana"})["link"])
    expect(seat.page.locator(".ep-thumb .ep-primary:visible").first).to_contain_text("%")
    picture: bytes = seat.page.screenshot()
    return picture


def conversation(page: Page, table: RemoteTable) -> bytes:
    screen = Screen(page, table)
    page.locator("[name=phrase]").fill(QUESTION)
    page.keyboard.press("Enter")
    expect(screen.cards.first).to_contain_text("Nothing to report")
    picture: bytes = screen.cards.first.screenshot()
    return picture


def editor(page: Page, bridge: Bridge) -> bytes:
    page.goto(bridge.link)
    page.get_by_role("button", name="Edit Lot 49, One Moon").click()
    page.locator(".ep-scene-card").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("Spies win", timeout=120_000)
    return page.screenshot()


def paste_up(page: Page, pictures: dict[str, bytes]) -> None:
    figures = "".join(
        f'<figure>{caption}<img src="data:image/png;base64,{b64encode(png).decode()}"></figure>'
        for caption, png in pictures.items()
    )
    page.set_content(f"<!doctype html><style>{STYLE}</style>{figures}")
    page.screenshot(path=PICTURE, full_page=True, type="webp", quality=85)


def main() -> None:
    with TemporaryDirectory() as folder, Bridge(Path(folder) / "data") as bridge, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        page = browser.new_page(viewport=DESK, device_scale_factor=1.5, reduced_motion="reduce")
        puddle = first_scene(bridge, "last-puddle")
        puddle.do("claim", by="Ana", target=ids(puddle)["Gloop"])
        pictures = {
            "Enemies answer what you describe": fight(page, puddle),
            "A phone each": phone(browser, puddle),
            "Question anyone": conversation(page, first_scene(bridge, "night-train")),
            "Write your own mission": editor(page, bridge),
        }
        paste_up(browser.new_page(), pictures)


if __name__ == "__main__":
    main()
