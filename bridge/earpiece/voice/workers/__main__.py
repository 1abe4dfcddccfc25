"""A worker process. It answers jobs in order, and ends when the bridge does."""

import faulthandler
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from earpiece.rules.refusals import Refusal
from earpiece.voice.status import READY, Status
from earpiece.voice.workers.messages import LENGTH, NotDownloaded, NotLoaded, cause_of, packed

_PATIENCE = 45  # seconds for one job
_NICENESS = 5  # enough for clicks to go first, and not so much that a busy Foundry starves it


def main(send: Callable[[object], None]) -> None:
    messages = _messages()
    name, load, yields = next(messages)
    if yields and sys.platform != "win32":
        os.nice(_NICENESS)  # before the libraries start their threads, which inherit it
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads spin, on the cores that the model needs
    try:
        work = load(send)
    except Exception as error:  # each native library has types of its own
        message = str(error) if isinstance(error, NotLoaded) else f"Earpiece cannot load {name}: {cause_of(error)}"
        send(Status("absent" if isinstance(error, NotDownloaded) else "failed", message))
        return
    send(READY)
    for job in messages:
        faulthandler.dump_traceback_later(_PATIENCE, exit=True)  # works even when native code is stuck
        try:
            send(work(job))
        except Refusal as refusal:
            send(refusal)
        faulthandler.cancel_dump_traceback_later()
        del job  # or the last recording would stay in memory until the next


def _messages() -> Iterator[Any]:
    while length := sys.stdin.buffer.read(LENGTH.size):
        yield pickle.loads(sys.stdin.buffer.read(*LENGTH.unpack(length)))


if __name__ == "__main__":
    with suppress(KeyboardInterrupt, BrokenPipeError, StopIteration), os.fdopen(os.dup(1), "wb") as pipe:
        os.dup2(2, 1)  # what a library prints must not reach the bridge as a message

        def send(message: object) -> None:
            pipe.write(packed(message))
            pipe.flush()

        main(send)
