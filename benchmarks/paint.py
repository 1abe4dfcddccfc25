"""From a real click on the browser table to the frame that shows its result, beside a bare page's floor.

The floor is one button that sends a command to the same table and writes the reply into one paragraph.
The last column is all that a click costs the page's main thread, lines and odds too. It moves least with the load.
"""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.tables import LARGE, SMALL, Fight, prepare
from benchmarks.timing import percentile, print_table
from earpiece.rules.games import GAMES
from tests.browser.screen import LAPTOP, Screen
from tests.harness import Bridge, RemoteTable, launch_browser

CLICKS = 40
HISTORY = 1000  # a page keeps the last 200 entries
PAUSE_MS = 350  # a quick GM: the last dice have settled
BARE_PAUSE_MS = 100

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
    history = int(sys.argv[1]) if len(sys.argv) > 1 else HISTORY
    rows = []
    for game in GAMES:
        for size, commands in ((SMALL, 0), (LARGE, history)):
            table, cpu, bare = _measure(game, size, commands)
            figures = [percentile(samples, share) for samples in (table, bare) for share in (0.5, 0.95)]
            cast = f"{size[0]} spies, {size[1]} enemies"
            rows.append([game, cast, *map(round, figures), figures[1] / figures[3], round(cpu)])
    print_table(["Game", "Table", "Median ms", "p95 ms", "Bare median", "Bare p95", "p95 ratio", "CPU ms"], rows)


def _measure(game: str, size: tuple[int, int], commands: int) -> tuple[list[float], float, list[float]]:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "data")
        table_id = prepare(folder, game, size, commands)
        with Bridge(folder) as bridge, sync_playwright() as playwright, launch_browser(playwright) as browser:
            table = RemoteTable(bridge, table_id)
            page = browser.new_page(viewport=LAPTOP)
            return *_on_the_table(page, table), _on_a_bare_page(page, table)


def _on_the_table(page: Page, table: RemoteTable) -> tuple[list[float], float]:
    for spy in table.view()["spies"]:
        table.do("override", target=spy, set={"hp": 999})
    screen = Screen(page, table)
    page.evaluate(STOPWATCH, "earpiece-feed .ep-event p")
    devtools = page.context.new_cdp_session(page)
    page.wait_for_timeout(PAUSE_MS)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    samples = [_click(page, screen.bar.locator(".ep-primary").first) for _ in range(CLICKS)]
    spent = {metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]}
    return samples, spent["TaskDuration"] * 1000 / CLICKS


def _on_a_bare_page(page: Page, table: RemoteTable) -> list[float]:
    page.route("**/bare", lambda route: route.fulfill(content_type="text/html", body="<body>"))
    page.goto(f"{table.bridge.url}/bare")
    page.unroute_all()
    page.evaluate(BARE_PAGE, [f"{table.path}/commands", table.bridge.token])
    page.evaluate(STOPWATCH, "p")
    fight, samples = Fight(table.view()), []
    for _ in range(CLICKS // 2):
        page.evaluate("(command) => (window.command = command)", fight.next(table.view()))
        samples.append(_click(page, page.locator("button"), BARE_PAUSE_MS))
    return samples


def _click(page: Page, button: Locator, pause: int = PAUSE_MS) -> float:
    # Not `button.click()`, which runs its own checks in the page while the clock is going.
    box = button.bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(pause)  # asking for the result is work in the page too
    return float(
        page.evaluate(
            "Promise.race([painted, new Promise((_, fail) => setTimeout(fail, 10000, 'Nothing was painted'))])"
        )
    )
