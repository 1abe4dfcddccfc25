"""What the bridge and its workers send each other: pickles, each after its length."""

import pickle
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LENGTH = struct.Struct("!I")


class NotLoaded(Exception):
    """Raised while a worker loads, with the cause and the cure for the GM."""


class NotDownloaded(NotLoaded):
    """Nothing is wrong, but only the GM may start a download."""


def packed(message: object) -> bytes:
    body = pickle.dumps(message)
    return LENGTH.pack(len(body)) + body


def cause_of(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200] or type(error).__name__


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Around the loading of a model from `path`."""
    try:
        yield
    except (ImportError, MemoryError):
        raise
    except Exception as error:  # each native library has types of its own
        raise NotLoaded(
            f"{path} cannot be loaded, and may be damaged. Delete it and try again. ({cause_of(error)})"
        ) from error
