"""Click to first audio, in Chromium on the browser table with Piper, beside two ways of asking after the event.

    python -m benchmarks banter [--model mock|local] [--game GAME] [--actions N] [--pace S] [--seed N] [--way WAY]

It needs EARPIECE_VOICES, and for the local model EARPIECE_TEST_LLAMA_SERVER and EARPIECE_TEST_GGUF.
All three play the same clicks and dice. The clock runs from the click event until the page starts the first clip of
that command's first line. Earpiece gets one action every 6 s, or `--pace`. The baselines do nothing between actions,
so they are not kept waiting, and their last line is stopped before each click. Half of the descriptions and Simons are
typed 3 s before their click, and half come with it. The games' lines are pooled.
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import chain, cycle
from math import inf
from pathlib import Path

from msgspec import convert
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.banter_fights import session
from benchmarks.banter_models import FOR_ANY_SPY, MODELS
from benchmarks.timing import percentile, print_table
from earpiece.banter.memory import Memory
from earpiece.banter.stock import GASP, Stock
from earpiece.rules.games import GAMES
from earpiece.rules.state import Command, Json
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import Store
from tests.browser.screen import LAPTOP, Screen
from tests.harness import Bridge, RemoteTable, launch_browser
from tests.real_models import needed

_TYPED_AHEAD = 2.3  # seconds: a pause of 3, less the 0.7 before the page tells the bridge
WAYS = {"whole": "whole", "streaming": "sentences", "earpiece": ""}
_WORDLESS_GASPS = {line.template for (_, cue), lines in Stock().lines.items() if cue == GASP for line in lines}

_STOPWATCH = """() => {
  const { seat } = document.querySelector("earpiece-table");
  const run = (window.run = { clicked: {}, heard: {}, gaps: [], gasps: [] });
  seat.on("gasp", ({ line }) => run.gasps.push(line));
  const start = AudioBufferSourceNode.prototype.start;
  let last = {};
  AudioBufferSourceNode.prototype.start = function (when) {
    start.call(this, when);
    const line = document.querySelector("earpiece-voice").dataset.speaking;
    const { context, buffer, playbackRate } = this;
    const at = performance.now() + Math.max(when - context.currentTime, 0) * 1000;
    (run.heard[line] ??= []).push([at, at + (buffer.duration / playbackRate.value) * 1000]);
    if (last.line === line) run.gaps.push((when - last.end) * 1000);
    last = { line, end: when + buffer.duration / playbackRate.value };
  };
  const button = Object.assign(document.createElement("button"), { id: "act", textContent: "Act" });
  button.onclick = ({ timeStamp }) => {
    run.result = seat.play(run.command).then(({ seq, events }) => ((run.clicked[seq] = timeStamp), { seq, events }));
  };
  document.querySelector(".ep-strip").append(button);
}"""


@dataclass
class Timed:
    """A command's first line. The times are in ms from the click."""

    game: str
    words: str  # when the player's came: "none", "earlier" or "with the click"
    sound: float
    echo: float  # the first words that depend on the player's
    line: float  # later than the first sound, if a gasp came first
    silence: float  # between the two


@dataclass
class Run:
    timed: list[Timed] = field(default_factory=list)
    gaps: list[float] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", choices=MODELS, action="append", help="by default, both")
    parser.add_argument("--game", choices=GAMES, action="append", help="by default, both")
    parser.add_argument("--way", choices=WAYS, action="append", help="besides streaming and Earpiece")
    parser.add_argument("--actions", type=int, default=64, help="in each game")
    parser.add_argument("--pace", type=float, default=6, help="seconds from one of Earpiece's actions to the next")
    parser.add_argument("--seed", type=int, default=2027, help="Earpiece was tuned on seeds below 100")
    parser.add_argument("--transcript", action="store_true", help="print Earpiece's lines, and each wait")
    options = parser.parse_args()
    with sync_playwright() as playwright, launch_browser(playwright) as browser:
        for name in options.model or MODELS:
            runs = {way: Run() for way in [*(options.way or ()), "streaming", "earpiece"]}
            with MODELS[name]() as environment:
                for game in options.game or GAMES:
                    for way, run in runs.items():
                        _run(browser, environment | {"EARPIECE_BASELINE": WAYS[way]}, game, run, options)
            print(f"{name} model, {options.actions} actions in each game, seed {options.seed}\n")
            _report(runs)


def _run(browser: Browser, environment: Json, game: str, run: Run, options: argparse.Namespace) -> None:
    settings, baseline = {**environment, "EARPIECE_VOICES": needed("EARPIECE_VOICES")}, environment["EARPIECE_BASELINE"]
    with (
        tempfile.TemporaryDirectory() as folder,
        Bridge(Path(folder) / "data", "benchmarks.banter_baselines" if baseline else "earpiece", **settings) as bridge,
        browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context,  # type: ignore[arg-type]
    ):
        _warm_up(bridge, game)
        table, page = bridge.table(game, seed=options.seed), context.new_page()
        table.ask("PATCH", "/banter", {"chattiness": "chatty"})
        Screen(page, table)
        page.evaluate(_STOPWATCH)
        due = _play(page, table, session(game, options.seed, options.actions), 0 if baseline else options.pace)
        seen = page.evaluate("({...run, result: null})")
        tokens, lines = bridge.ask("GET", "/api/llm")["tokens"], _lines(table)
    run.gaps += seen["gaps"]
    run.counts.update({name: tokens[name] for name in ("requests", "written", "read")}, lines=len(lines))
    run.counts.update(line["source"] for line in lines)
    run.counts["for any spy"] += sum(one["source"] == "llm" and one["text"].endswith(FOR_ANY_SPY) for one in lines)
    for seq, words in due.items():
        line = next(line for line in lines if line["seq"] == seq)
        gasp = next((gasp for gasp in seen["gasps"] if gasp["seq"] == seq), None)
        run.timed.append(timed := Timed(game, words, *_times(seen, line, gasp)))
        if options.transcript and not baseline:
            said = f"{line['speaker']}: {gasp['text'] + ' | ' if gasp else ''}{line['text']}"
            print(f"{timed.sound:5.0f} ms {line['source']:5} {line['cue']}, {said}")


def _times(seen: Json, line: Json, gasp: Json | None) -> tuple[float, float, float, float]:
    """What was never heard takes for ever."""
    clicked, never = seen["clicked"][str(line["seq"])], [[inf, inf]]
    start = seen["heard"].get(line["id"], never)[0][0] - clicked
    if not gasp or not (clips := seen["heard"].get(gasp["id"])):
        return start, start, start, 0
    echoes = len(clips) > 1 and gasp["text"] not in _WORDLESS_GASPS
    return clips[0][0] - clicked, clips[1][0] - clicked if echoes else start, start, start + clicked - clips[-1][1]


def _warm_up(bridge: Bridge, game: str) -> None:
    """Load the voices and have the server read the prompt's fixed start, on a table that is then thrown away."""
    bridge.ask("PATCH", "/api/speech", {"engine": "piper"})
    while bridge.ask("GET", "/api/speech")["opening"]:
        time.sleep(0.1)
    assert not bridge.ask("GET", "/api/speech")["fault"]
    table = bridge.table(game, seed=0)
    table.ask("PATCH", "/banter", {"chattiness": "chatty"})
    for command in chain.from_iterable(session(game, 0, 3)):
        table.do(**command)
    while not (_lines(table) and bridge.ask("GET", "/api/llm")["tokens"]["written"]):
        time.sleep(0.1)
    bridge.ask("DELETE", table.path)
    bridge.ask("PATCH", "/api/llm/tokens", {"reset": True})


def _play(page: Page, table: RemoteTable, script: list[list[Command]], pace: float) -> dict[int, str]:
    """Returns, for each command that calls for a line, when the words came that its first line is built on."""
    game = GAMES[table.view()["game"]]
    memory = Memory(game, Lobby(Store(None)).create(game.name).log)
    due, expected, started, pauses = {}, 0, time.monotonic(), cycle([True, False])
    for number, commands in enumerate(script, 1):
        for command in commands[:-1]:
            table.do(**command)
        typed = "description" in commands[-1] or "simon" in commands[-1]
        paused = typed and next(pauses)
        if pace and paused:
            table.ask("POST", "/typing", {"command": commands[-1]})
            page.wait_for_timeout(_TYPED_AHEAD * 1000)
            started += _TYPED_AHEAD
        page.evaluate("(command) => (run.command = command)", commands[-1])
        page.click("#act")
        page.wait_for_timeout(300)  # asking the page anything now would slow it
        result = page.evaluate("run.result")
        events = [convert(event, game.event) for event in result["events"]]
        if cues := list(memory.hear(events, events)):
            when = "with the click" if typed and not paused else "earlier"
            due[result["seq"]] = when if cues[0].words or cues[0].simon else "none"
            expected += len(cues)
        if pace:
            page.wait_for_timeout(max(0, started + number * pace - time.monotonic()) * 1000)
            continue
        while len(_lines(table)) < expected:
            page.wait_for_timeout(100)
        page.wait_for_timeout(50)
        page.evaluate("""() => { const { seat } = document.querySelector("earpiece-table");
            seat.emit("hush", { lines: seat.lines.map(({ id }) => id) }); }""")
    return due


def _lines(table: RemoteTable) -> list[Json]:
    lines: list[Json] = table.ask("GET", "/lines")["lines"]
    return lines


def _report(runs: dict[str, Run]) -> None:
    def row(title: str, clock: str, wanted: Callable[[Timed], bool]) -> list[object]:
        waits = {way: [getattr(one, clock) for one in run.timed if wanted(one)] for way, run in runs.items()}
        if not waits["earpiece"]:
            return [title, 0]
        cuts = {way: (percentile(waits[way], 0.5), percentile(waits[way], 0.95)) for way in runs}
        gains = (f"{slow / quick:.1f}x" for slow, quick in zip(cuts["streaming"], cuts["earpiece"], strict=True))
        return [title, len(waits["earpiece"]), *(f"{p50:.0f} / {p95:.0f}" for p50, p95 in cuts.values()), *gains]

    def in_game(game: str) -> list[object]:
        return row(f"In {game}", "sound", lambda one: one.game == game)

    games = dict.fromkeys(one.game for one in runs["earpiece"].timed)
    print_table(
        ["p50 / p95 ms", "Lines", *runs, "Gain at p50", "At p95"],
        [
            row("First audio, all lines", "sound", lambda _: True),
            *map(in_game, games),
            row("First words on the player's, all described", "echo", lambda one: one.words != "none"),
            row("If those came with the click", "echo", lambda one: one.words == "with the click"),
            row("The whole line on them, then", "line", lambda one: one.words == "with the click"),
        ],
    )
    columns = [
        "By the model",
        "For that spy (mock only)",
        "Requests a line",
        "Tokens written",
        "Tokens read",
        "Longest gap",
        "After a gasp, ms",
    ]
    print_table(
        ["Over the session", *columns],
        [
            (
                way,
                f"{run.counts['llm'] / run.counts['lines']:.0%}",
                f"{(run.counts['llm'] - run.counts['for any spy']) / run.counts['lines']:.0%}",
                run.counts["requests"] / run.counts["lines"],
                *(f"{run.counts[name] / max(runs['streaming'].counts[name], 1):.1f}x" for name in ("written", "read")),
                f"{max(run.gaps, default=0):.0f}",
                f"{max(one.silence for one in run.timed):.0f}",
            )
            for way, run in runs.items()
        ],
    )
