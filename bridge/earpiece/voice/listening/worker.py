"""The listening process. It reads one clip a line, answers in a line, and ends when the bridge does."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import json

from earpiece.rules.refusals import Refusal
from earpiece.voice.listening.clips import Clip
from earpiece.voice.listening.messages import NICENESS, Answer, Job, Orders, Status

if TYPE_CHECKING:
    from earpiece.voice.listening.whisper import Whisper


def main() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)  # before the libraries start their threads, which inherit it
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, on the cores that Whisper needs
    orders = json.decode(sys.argv[1], type=Orders)
    try:
        whisper = _load(orders)
    except Exception as error:  # three libraries and a network, each with errors of its own
        cause = str(error).strip().partition("\n")[0][:300] or type(error).__name__
        _send(Status("failed", f"The speech model {orders.model} cannot be loaded. {cause}"))
        return
    if orders.model and not whisper:
        _send(Status("absent", "The GM has yet to download the speech model, in the GM panel under Listening."))
        return
    _send(Status("ready", "Ready to listen."))
    for line in sys.stdin.buffer:
        _send(_answer(json.decode(line, type=Job), whisper))


def _load(orders: Orders) -> "Whisper | None":
    import numpy as np

    from earpiece.voice.listening import samples, whisper

    second = np.zeros(samples.RATE, np.float32)
    samples.speech_in(second)
    if not orders.model:
        return None
    folder = whisper.on_disk(orders.model, Path(orders.downloads))
    if not folder and orders.may_download:
        _send(Status("downloading", "Downloading the speech model."))
        folder = whisper.download(orders.model, Path(orders.downloads), _report)
        _send(Status("loading", "Loading the speech model."))
    if not folder:
        return None
    model = whisper.Whisper(folder, full_window=orders.full_window)
    model.transcribe(second, "")  # the first run is the slowest
    return model


def _answer(job: Job, whisper: "Whisper | None") -> Answer:
    from earpiece.voice.listening.samples import decode, speech_in

    try:
        speech = speech_in(decode(Clip(job.sound, job.container)))
    except Refusal as refusal:
        return Answer(refused=(refusal.code, str(refusal)))
    if not speech.size:
        return Answer()
    return Answer(speech=True, guesses=whisper.transcribe(speech, job.hotwords) if whisper else [])


def _report(done: int, total: int) -> None:
    _send(
        Status("downloading", f"Downloading the speech model: {done / 1e6:.0f} of {total / 1e6:.0f} MB.", done / total)
    )


def _send(message: Status | Answer) -> None:
    sys.stdout.buffer.write(json.encode(message) + b"\n")
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError):
        main()
