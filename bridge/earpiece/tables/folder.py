"""The data folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from earpiece.tables.archive import upgrade_store
from earpiece.tables.store import FILE_NAME, FORMAT, Store, StoreError


class InUse(StoreError):
    """Another process has claimed the folder."""


def open_store(folder: Path) -> closing[Store]:
    """For adding tables, beside a bridge that may be running."""
    _prepare(folder)
    return closing(_current(folder))


def peek(folder: Path) -> closing[Store]:
    """For reading: a mistyped folder is empty, and is not created."""
    return closing(_current(folder) if (folder / FILE_NAME).exists() else Store(None))


@contextmanager
def claim(folder: Path) -> Iterator[Store]:
    """For playing: a bridge keeps tables in memory, so only one process may change them."""
    _prepare(folder)
    lock = FileLock(folder / "bridge.lock", timeout=0)
    try:
        lock.acquire()
    except Timeout as error:
        raise InUse(f"Another Earpiece is already running on {folder}. Use that one, or close it.") from error
    try:
        with closing(Store(folder)) as store:
            store.verify()
            if store.format < FORMAT:
                upgrade_store(store)
            yield store
    finally:
        lock.release()


def _current(folder: Path) -> Store:
    """An older file is upgraded first, which an older bridge must not be running on."""
    store = Store(folder)
    if store.format == FORMAT:
        return store
    store.close()
    with claim(folder):
        return Store(folder)


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"{folder} cannot be used as the data folder: {error.strerror}.") from error
