"""From a real click on the browser table to the frame that shows its result, beside a bare page's floor.

The floor is one button that sends a command to the same table and writes the reply into one paragraph.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.tables import LARGE, LONG, SMALL, Fight, prepare
from benchmarks.timing import percentile, print_table
from earpiece.rules.games import GAMES
from tests.browser.screen import LAPTOP, Screen
from tests.harness import Bridge, RemoteTable, launch_browser

CLICKS = 60
PAUSE_MS = 350  # a quick GM: the last dice have settled

# Element Timing reports when a frame with that text was presented, so style, layout, raster and compositing all count.
STOPWATCH = """(results) => {
  let clicked, stop;
  addEventListener("click", (event) => {
    clicked = event.timeStamp;
    window.painted = new Promise((resolve) => (stop = resolve));
  }, true);
  new MutationObserver(() => {
    const unseen = document.querySelectorAll(`${results}:not([elementtiming])`);
    for (const text of unseen) text.setAttribute("elementtiming", clicked);
  }).observe(document.body, { childList: true, subtree: true });
  new PerformanceObserver((list) => {
    const entry = list.getEntries().find(({ identifier }) => identifier === String(clicked));
    if (entry && clicked) stop(entry.renderTime - clicked);
  }).observe({ type: "element" });
}"""

BARE_PAGE = """([path, token]) => {
  const [button, result] = ["button", "div"].map((tag) => document.body.appendChild(document.createElement(tag)));
  button.textContent = "Go";
  button.onclick = async () => {
    const body = JSON.stringify({ id: crypto.randomUUID(), ...window.command });
    const headers = { Authorization: `Bearer ${token}` };
    const reply = await (await fetch(path, { method: "POST", headers, body })).json();
    result.replaceChildren(Object.assign(document.createElement("p"), { textContent: reply.events[0].text }));
  };
}"""


def main() -> None:
    """`python -m benchmarks paint [COMMANDS]` plays that many commands at the large table first."""
    history = int(sys.argv[1]) if len(sys.argv) > 1 else LONG
    rows = []
    for game in GAMES:
        for size, commands in ((SMALL, 0), (LARGE, history)):
            table, bare = _measure(game, size, commands)
            figures = [percentile(samples, share) for samples in (table, bare) for share in (0.5, 0.95)]
            rows.append([game, f"{size[0]} spies, {size[1]} enemies", *map(round, figures), figures[1] / figures[3]])
    print_table(["Game", "Table", "Median ms", "p95 ms", "Bare median", "Bare p95", "p95 ratio"], rows)


def _measure(game: str, size: tuple[int, int], commands: int) -> tuple[list[float], list[float]]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "data")
        table_id = prepare(folder, game, size, commands)
        with Bridge(folder) as bridge, sync_playwright() as playwright, launch_browser(playwright) as browser:
            table = RemoteTable(bridge, table_id)
            page = browser.new_page(viewport=LAPTOP)
            return _on_the_table(page, table), _on_a_bare_page(page, table)


def _on_the_table(page: Page, table: RemoteTable) -> list[float]:
    for spy in table.view()["spies"]:
        table.do("override", target=spy, set={"hp": 999})
    screen = Screen(page, table)
    page.evaluate(STOPWATCH, "earpiece-feed .ep-event p")
    return [_click(page, screen.bar.locator(".ep-primary").first) for _ in range(CLICKS)]


def _on_a_bare_page(page: Page, table: RemoteTable) -> list[float]:
    page.route("**/bare", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    page.goto(f"{table.bridge.url}/bare")
    page.unroute_all()
    page.evaluate(BARE_PAGE, [f"{table.path}/commands", table.bridge.token])
    page.evaluate(STOPWATCH, "p")
    fight, samples = Fight(table.view()), []
    for _ in range(CLICKS // 2):
        page.evaluate("(command) => (window.command = command)", fight.next(table.view()))
        samples.append(_click(page, page.locator("button")))
    return samples


def _click(page: Page, button: Locator) -> float:
    # Not `button.click()`, which runs its own checks in the page while the clock is going.
    page.wait_for_timeout(PAUSE_MS)
    box = button.bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    return float(
        page.evaluate(
            "Promise.race([painted, new Promise((_, fail) => setTimeout(fail, 10000, 'Nothing was painted'))])"
        )
    )
