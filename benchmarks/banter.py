"""Click to first audio, in Chromium on the browser table with Piper, beside two ways of asking after the event.

    python -m benchmarks banter [--model mock|local] [--game GAME] [--actions N] [--seed N] [--pause SECONDS]

It needs EARPIECE_VOICES, and for the local model EARPIECE_TEST_LLAMA_SERVER and EARPIECE_TEST_GGUF (docs/voice.md).
All three play the same clicks and dice. The clock runs from the click event until the page starts the first clip of
that command's first line. Earpiece gets one action every 6 s. The baselines do nothing between actions, so they are
not kept waiting, and their last line is stopped before each click.
"""

import argparse
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import convert
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.banter_fights import session
from benchmarks.banter_models import MODELS
from benchmarks.timing import percentile, print_table
from earpiece.banter.memory import Memory
from earpiece.rules.games import GAMES
from earpiece.rules.state import Command, Json
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.browser.screen import LAPTOP, Screen
from tests.harness import Bridge, RemoteTable, launch_browser
from tests.real_models import needed

PACE = 6
_DEBOUNCE = 0.7  # seconds, before the page tells the bridge what has been typed
WAYS = {"Ask, then speak": "whole", "Sentence streaming": "sentences", "Earpiece": ""}

_STOPWATCH = """() => {
  const { seat } = document.querySelector("earpiece-table");
  const run = (window.run = { clicked: {}, heard: {}, gaps: [] });
  const start = AudioBufferSourceNode.prototype.start;
  let last = {};
  AudioBufferSourceNode.prototype.start = function (when) {
    start.call(this, when);
    const line = document.querySelector("earpiece-voice").dataset.speaking;
    run.heard[line] ??= performance.now();
    if (last.line === line) run.gaps.push((when - last.end) * 1000);
    last = { line, end: when + this.buffer.duration / this.playbackRate.value };
  };
  const button = Object.assign(document.createElement("button"), { id: "act", textContent: "Act" });
  button.onclick = ({ timeStamp }) => {
    run.result = seat.play(run.command).then(({ seq, events }) => ((run.clicked[seq] = timeStamp), { seq, events }));
  };
  document.querySelector(".ep-strip").append(button);
}"""


@dataclass
class Run:
    """Each list has one item for each command's first line, by whether that needs the player's fresh words."""

    waits: dict[bool, list[float]] = field(default_factory=lambda: {False: [], True: []})
    sources: dict[bool, list[str]] = field(default_factory=lambda: {False: [], True: []})
    worded: list[float] = field(default_factory=list)  # until the line that is built on fresh words
    lines: int = 0
    requests: int = 0
    tokens: Json = field(default_factory=dict)
    gaps: list[float] = field(default_factory=list)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", choices=MODELS, action="append", help="by default, both")
    parser.add_argument("--game", choices=GAMES, default="mega-spies")
    parser.add_argument("--actions", type=int, default=40)
    parser.add_argument("--seed", type=int, default=2027, help="Earpiece was tuned on seeds below 100")
    parser.add_argument("--pause", type=float, default=0, help="seconds from typing a description to the click")
    parser.add_argument("--transcript", action="store_true", help="print Earpiece's lines, and each wait")
    options = parser.parse_args()
    script = session(options.game, options.seed, options.actions)
    with sync_playwright() as playwright, launch_browser(playwright) as browser:
        for name in options.model or MODELS:
            with MODELS[name]() as environment:
                runs = {way: _run(browser, environment, WAYS[way], script, options) for way in WAYS}
            print(f"{name} model, {options.game}, {options.actions} actions, seed {options.seed}\n")
            _report(runs)


def _run(
    browser: Browser, environment: Json, baseline: str, script: list[list[Command]], options: argparse.Namespace
) -> Run:
    settings = {**environment, "EARPIECE_VOICES": needed("EARPIECE_VOICES"), "EARPIECE_BASELINE": baseline}
    with (
        tempfile.TemporaryDirectory() as folder,
        Bridge(Path(folder) / "data", "benchmarks.banter_baselines" if baseline else "earpiece", **settings) as bridge,
        browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context,  # type: ignore[arg-type]
    ):
        _warm_up(bridge)
        table, page = bridge.table(options.game, seed=options.seed), context.new_page()
        table.ask("PATCH", "/banter", {"chattiness": "chatty"})
        Screen(page, table)
        page.evaluate(_STOPWATCH)
        fresh = _play(page, table, script, paced=not baseline, pause=options.pause)
        seen = page.evaluate("({clicked: run.clicked, heard: run.heard, gaps: run.gaps})")
        run, lines = Run(tokens=bridge.ask("GET", "/api/llm")["tokens"], gaps=seen["gaps"]), _lines(table)
    run.lines, run.requests = len(lines), run.tokens["requests"]
    for seq, needs_words in fresh.items():
        line = next(line for line in lines if line["seq"] == seq)
        wait = seen["heard"].get(line["id"], float("inf")) - seen["clicked"][str(seq)]
        run.waits[needs_words].append(wait)
        if needs_words:
            built = [other for other in lines if other.get("event") == line["event"]][-1]
            run.worded.append(seen["heard"].get(built["id"], float("inf")) - seen["clicked"][str(seq)])
        run.sources[needs_words].append(line["source"])
        if options.transcript and not baseline:
            print(
                f"{wait:5.0f} ms {line['source']:5} {line['cue']}{'*' * needs_words}, {line['speaker']}: {line['text']}"
            )
    return run


def _warm_up(bridge: Bridge) -> None:
    """Load the voices and have the server read the prompt's fixed start, on a table that is then thrown away."""
    bridge.ask("PATCH", "/api/speech", {"engine": "piper"})
    while bridge.ask("GET", "/api/speech")["opening"]:
        time.sleep(0.1)
    assert not bridge.ask("GET", "/api/speech")["fault"]
    table = bridge.table()
    table.do("add_spy", name="Nobody")
    table.do("add_enemy", name="Dummy")
    table.do("start_combat")
    while not (_lines(table) and bridge.ask("GET", "/api/llm")["tokens"]["written"]):
        time.sleep(0.1)
    bridge.ask("DELETE", table.path)
    bridge.ask("PATCH", "/api/llm/tokens", {"reset": True})


def _play(page: Page, table: RemoteTable, script: list[list[Command]], *, paced: bool, pause: float) -> dict[int, bool]:
    """Returns, for each command that calls for a line, whether its first line needs words typed with that command."""
    game = GAMES[table.view()["game"]]
    memory = Memory(game, Lobby(Store(None)).create(game.name).log)
    fresh, expected, started = {}, 0, time.monotonic()
    for number, commands in enumerate(script, 1):
        for command in commands[:-1]:
            table.do(**command)
        if paced and pause > _DEBOUNCE and "description" in commands[-1]:
            table.ask("POST", "/typing", {"command": commands[-1]})
            page.wait_for_timeout((pause - _DEBOUNCE) * 1000)
            started += pause - _DEBOUNCE
        page.evaluate("(command) => (run.command = command)", commands[-1])
        page.click("#act")
        page.wait_for_timeout(300)  # asking the page anything now would slow it
        result = page.evaluate("run.result")
        events = [convert(event, game.event) for event in result["events"]]
        if cues := list(memory.hear(events, events)):
            typed = "description" in commands[-1] or "simon" in commands[-1]
            fresh[result["seq"]] = typed and bool(cues[0].words or cues[0].simon)
            expected += len(cues)
        if paced:
            page.wait_for_timeout(max(0, started + number * PACE - time.monotonic()) * 1000)
            continue
        while len(_lines(table)) < expected:
            page.wait_for_timeout(100)
        page.wait_for_timeout(50)
        page.evaluate("""() => { const { seat } = document.querySelector("earpiece-table");
            seat.emit("hush", { lines: seat.lines.map(({ id }) => id) }); }""")
    return fresh


def _lines(table: RemoteTable) -> list[Json]:
    lines: list[Json] = table.ask("GET", "/lines")["lines"]
    return lines


def _report(runs: dict[str, Run]) -> None:
    streaming = runs["Sentence streaming"]
    for title, kinds in (("All lines", (False, True)), ("No fresh words", (False,)), ("Fresh words", (True,))):
        waits = {way: [wait for kind in kinds for wait in run.waits[kind]] for way, run in runs.items()}
        if not waits["Earpiece"]:
            continue
        slowest = percentile(waits["Sentence streaming"], 0.95)
        rows = [
            (
                way,
                len(waits[way]),
                f"{percentile(waits[way], 0.5):.0f}",
                f"{percentile(waits[way], 0.95):.0f}",
                f"{slowest / percentile(waits[way], 0.95):.1f}x",
                f"{sum(run.sources[kind].count('llm') for kind in kinds) / len(waits[way]):.0%}",
            )
            for way, run in runs.items()
        ]
        print_table([title, "Lines", "p50 ms", "p95 ms", "p95 speed-up on streaming", "By the model"], rows)
    worded = [(way, f"{percentile(run.worded, 0.5):.0f}") for way, run in runs.items() if run.worded]
    print_table(["First audio that depends on fresh words", "p50 ms"], worded)
    print_table(
        [
            "Over the session",
            "Requests a line",
            "Tokens written",
            "Times streaming's",
            "Tokens read",
            "Longest gap, ms",
        ],
        [
            (
                way,
                run.requests / run.lines,
                run.tokens["written"],
                run.tokens["written"] / streaming.tokens["written"],
                run.tokens["read"],
                f"{max(run.gaps, default=0):.0f}",
            )
            for way, run in runs.items()
        ],
    )
