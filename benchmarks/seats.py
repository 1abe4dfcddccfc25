"""From a tap on a phone to the frame that shows it on every screen: alone, and with eight seats and a TV.

Real devices each have a processor. So the middle row draws the tapped phone and the TV, while the other seats read
their streams and draw nothing. In the last row this one computer draws all nine.
"""

import socket
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.tables import cast
from benchmarks.timing import percentile, print_table
from earpiece.rules.games import GAMES
from earpiece.rules.state import Json
from tests.harness import Bridge, RemoteTable, launch_browser
from tests.seats.guests import seat, share
from tests.seats.party import TV, Device, Phone

SEATS = 8
STALLED = 2
TAPS = 12
PAUSE_MS = 250  # before and after: quicker taps on one spot are a double tap, which plays once

# A task after the frame's callbacks runs once that frame has been laid out and painted.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  const table = document.querySelector("earpiece-table");
  window.painted = {};
  addEventListener("click", (event) => (window.tapped = performance.timeOrigin + event.timeStamp), true);
  new MutationObserver(() => {
    const { seq } = table.dataset;
    requestAnimationFrame(() => setTimeout(() => (painted[seq] ??= now())));
  }).observe(table, { attributeFilter: ["data-seq"] });
}"""


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch, Bridge(Path(scratch, "data")) as bridge, sync_playwright() as driver:
        port = share(bridge)
        for game in GAMES:
            table = bridge.table(game, seed=1)
            for command in cast(game, SEATS, 4):
                table.do(**command)
            table.do("override", target="s0", set={"hp": 999})
            with launch_browser(driver) as browser:
                times = dict(_settings(browser, table, port))
            alone = percentile(times["One phone alone"], 0.5)
            for name, samples in times.items():
                median = percentile(samples, 0.5)
                rows.append([game, name, round(median), round(max(samples)), median / alone])
    print_table(["Game", "Screens", "Median ms", "Slowest ms", "Ratio"], rows)


def _settings(browser: Browser, table: RemoteTable, port: int) -> Iterator[tuple[str, list[float]]]:
    screens: list[Device] = []

    def add(screen: Device, way: Json) -> None:
        screen.page.goto(way["link"])
        screen.caught_up()
        screen.page.evaluate(STOPWATCH)
        screens.append(screen)

    def taps(count: int = TAPS) -> list[float]:
        return [_tap(table, screens) for _ in range(count)]

    add(Phone(browser, table, []), table.ask("POST", "/seats", {"player": "p0"}))
    taps(3)  # the first are slow, and would flatter the ratio
    yield "One phone alone", taps()
    add(Device(browser, table, [], viewport=TV), table.ask("PUT", "/screen"))
    with ExitStack() as lines:
        for n in range(1, SEATS):
            lines.enter_context(_listener(table, port, f"p{n}", reads=n > STALLED))
        yield f"{SEATS} seats, {STALLED} of them stalled, and a TV", taps()
    for n in range(1, SEATS):
        add(Phone(browser, table, []), table.ask("POST", "/seats", {"player": f"p{n}"}))
    yield "All nine drawn by this computer", taps(TAPS // 3)


def _tap(table: RemoteTable, screens: list[Device]) -> float:
    page = screens[0].page
    while not any(each["group"] in ("turn", "answer") for each in table.view("p0")["actions"]):
        table.do("undo")  # back to this player's turn
    for screen in screens:
        screen.caught_up()
    page.wait_for_timeout(PAUSE_MS)
    seq, box = table.view()["seq"] + 1, page.locator(".ep-thumb .ep-primary").first.bounding_box()
    assert box
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(PAUSE_MS)  # asking would cost the pages time
    painted = [screen.page.wait_for_function(f"() => painted[{seq}]").json_value() for screen in screens]
    return float(max(painted) - page.evaluate("tapped"))


def _listener(table: RemoteTable, port: int, player: str, *, reads: bool) -> socket.socket:
    line = socket.socket()
    if not reads:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.connect(("127.0.0.1", port))
    line.sendall(
        f"GET {table.path}/stream HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {seat(table, player)}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
    )

    def read() -> None:
        with suppress(OSError):
            while line.recv(2**16):
                pass

    if reads:
        threading.Thread(target=read, daemon=True).start()
    return line
