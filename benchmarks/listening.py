"""Push to talk on synthetic speech: how often it is right, how fast, and what it costs other players.

EARPIECE_WHISPER names a Whisper model's folder, and EARPIECE_VOICES a folder of Piper voices. It speaks the blind
phrases, and gives one in five to the baselines too. Options: `tuned` for those phrases instead, `--no-stock` to leave
the baselines out, `--misses` to list them, `--quick` for one clip in eleven.
"""

import os
import sys
import tempfile
import threading
import time
import uuid
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from faster_whisper import WhisperModel

from benchmarks.listening_clips import clip_of, pauses_in
from benchmarks.timing import Stopwatch, percentile, print_table
from earpiece.rules.state import Json
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.samples import decode
from earpiece.voice.phrases.readings import Aim
from earpiece.voice.phrases.wording import hotwords
from tests.harness import Bridge
from tests.listening.scenes import Case, Cast, cases_in, stage, stage_remotely

PHRASES = Path(__file__).with_name("listening_phrases")
SAMPLE = 5  # the baselines get one clip in so many. An odd number meets both of two voices.
ALIKE = 70  # of 100: how close free text must come to what was spoken
CLICKS = 150


class Utterance(NamedTuple):
    cast: Cast
    case: Case
    clip: bytes
    aim: Aim
    hotwords: str


def main() -> None:
    model, voices = (
        os.environ.get("EARPIECE_WHISPER"),
        sorted(Path(os.environ.get("EARPIECE_VOICES", "")).glob("*.onnx")),
    )
    if not (model and voices):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, Bridge(Path(folder, "data"), EARPIECE_WHISPER=model) as bridge:
        with open_store(Path(folder, "twin")) as store:
            utterances = list(_utterances(Lobby(store), voices))
        print(f"{len(utterances)} synthetic clips in {len(voices)} voices, with noise, as WebM/Opus.\n")
        _compare(bridge, model, utterances)
        if "--quick" not in sys.argv:
            _clicks(bridge, utterances[0])


def _utterances(lobby: Lobby, voices: list[Path]) -> Iterator[Utterance]:
    for place, (cast, case) in enumerate(cases_in(PHRASES / ("tuned.txt" if "tuned" in sys.argv else "held_out.txt"))):
        if "--quick" in sys.argv and place % 11:
            continue
        view = stage(lobby, case.scene, cast).view(case.player)
        clip, aim = clip_of(case.words, voices[place % len(voices)]), case.aim(view)
        yield Utterance(cast, case, clip, aim, hotwords(view, aim))


def _compare(bridge: Bridge, model: str, utterances: list[Utterance]) -> None:
    """The baseline is `transcribe` with its defaults. It gets our decoder, hotwords, threads, int8 and matcher."""
    ask = Stopwatch(bridge.port)
    stock = WhisperModel(model, device="cpu", compute_type="int8", cpu_threads=min(os.cpu_count() or 1, 4))

    def ours(utterance: Utterance) -> tuple[Json, float]:
        """With the recording so far sent at each pause, in real time, as the browser does."""
        table, body = _staged(bridge, utterance)
        senders = []
        for so_far, seconds in pauses_in(utterance.clip):
            beginning = body | {"audio": b64encode(so_far).decode()}
            senders.append(
                threading.Thread(target=Stopwatch(bridge.port), args=("POST", f"{table}/beginnings", beginning))
            )
            senders[-1].start()
            due = time.monotonic() + seconds
            for sender in senders:  # once the bridge is idle, the rest of the wait changes nothing
                sender.join(max(due - time.monotonic(), 0))
        reply = ask("POST", table, {"id": uuid.uuid4().hex, "audio": b64encode(utterance.clip).decode(), **body})
        for sender in senders:
            sender.join()
        return reply, ask.last

    def at_release(utterance: Utterance) -> tuple[Json, float]:
        return _say(ask, bridge, utterance, audio=b64encode(utterance.clip).decode()), ask.last

    def theirs(utterance: Utterance) -> tuple[Json, float]:
        start = time.perf_counter()
        sound = decode(Clip(utterance.clip, "webm"))  # its own decoder fails with PyAV 19
        segments, _ = stock.transcribe(sound, language="en", hotwords=utterance.hotwords)
        text = "".join(segment.text for segment in segments)[:1000]
        spent = (time.perf_counter() - start) * 1000
        return _say(ask, bridge, utterance, text=text), spent + ask.last

    baselines = {} if "--no-stock" in sys.argv else {"With no head start": at_release, "Stock": theirs}
    tallies: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    times: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for way in (ours, *baselines.values()):
        way(utterances[0])  # loading is not timed
    for place, utterance in enumerate(utterances):
        sampled = baselines if place % SAMPLE == 0 else {}
        for name, way in {"Earpiece": ours, **sampled}.items():
            reply, spent = way(utterance)
            verdict = _verdict(utterance.case, reply)
            for clips in ["All"] * (way is ours) + ["Sample"] * bool(sampled):
                tallies[name, clips][verdict] += 1
                times[name, clips] += [spent] * (utterance.case.expected != "-")
            if "--misses" in sys.argv and verdict not in ("right", "ignored"):
                print(
                    f"{name}, {verdict}: {utterance.case.words} => {reply['heard']} => {reply['message']}", flush=True
                )

    head = ["Listener", "Clips", "Right", "Button", "Text garbled", "Missed", "Wrong", "Acted on talk or silence"]
    print_table(head, ([*key, *_row(tally)] for key, tally in tallies.items()))
    figures = {key: [percentile(spent, 0.5), percentile(spent, 0.95)] for key, spent in times.items()}
    slowest = figures.get(("Stock", "Sample"), [])
    print_table(
        ["Key released to result", "Clips", "p50, ms", "p95, ms", *["Gain at p50", "Gain at p95"][: len(slowest)]],
        ([*key, *row, *(a / b for a, b in zip(slowest, row, strict=False))] for key, row in figures.items()),
    )


def _say(ask: Stopwatch, bridge: Bridge, utterance: Utterance, **phrase: str) -> Any:
    path, body = _staged(bridge, utterance)
    return ask("POST", path, {"id": uuid.uuid4().hex, **body, **phrase})


def _staged(bridge: Bridge, utterance: Utterance) -> tuple[str, Json]:
    """A table of its own, so that each listener meets the same moment."""
    case = utterance.case
    table = stage_remotely(bridge, case.scene, utterance.cast)
    return f"{table.path}/phrases", utterance.aim._asdict() | ({"as": case.player} if case.player else {})


def _verdict(case: Case, reply: Json) -> str:
    acted = reply["outcome"] == "acted"
    if case.expected == "-":
        return "intruded" if acted else "ignored"
    if not acted:
        return "button" if any(case.fits(reading["command"]) for reading in reply["readings"]) else "missed"
    if not case.fits(reply["command"]):
        return "wrong"
    return "right" if case.text_likeness(reply["command"]) >= ALIKE else "garbled"


def _row(tally: Counter[str]) -> list[object]:
    idle = tally["intruded"] + tally["ignored"]
    commands = tally.total() - idle
    right, wrong = (f"{tally[name]} of {commands} ({tally[name] / commands:.1%})" for name in ("right", "wrong"))
    return [right, tally["button"], tally["garbled"], tally["missed"], wrong, f"{tally['intruded']} of {idle}"]


def _clicks(bridge: Bridge, utterance: Utterance) -> None:
    """One player attacks while another talks without a pause. Quiet and busy spells alternate."""
    table = stage_remotely(bridge, "fight")
    click, talk, audio = Stopwatch(bridge.port), Stopwatch(bridge.port), b64encode(utterance.clip).decode()

    def keep_talking(done: threading.Event) -> None:
        while not done.is_set():  # as a player with no spy, so that nothing comes of it
            talk("POST", f"{table.path}/phrases", {"id": uuid.uuid4().hex, "as": "guest", "audio": audio})

    def attacks() -> Iterator[float]:
        for _ in range(CLICKS):
            time.sleep(0.02)
            attack = {"id": uuid.uuid4().hex, "as": "d", "type": "attack", "spy": "d", "enemy": "x"}
            click("POST", f"{table.path}/commands", attack)
            yield click.last
            table.do("undo")

    usual: list[float] = []
    busy: list[float] = []
    for _ in range(3):
        usual += attacks()
        talker = threading.Thread(target=keep_talking, args=(done := threading.Event(),))
        talker.start()
        busy += attacks()
        done.set()
        talker.join()
    rows = [(f"p{share * 100:.0f}", percentile(usual, share), percentile(busy, share)) for share in (0.5, 0.95, 0.99)]
    print_table(["Click (ms)", "Usual", "While transcribing", "Ratio"], ([*row, row[2] / row[1]] for row in rows))
