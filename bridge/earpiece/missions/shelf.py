"""The GM's own missions: ordinary files in the data folder, which a text editor may change at any moment."""

import hashlib
import os
import re
import secrets
import sys
import threading
import time
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct, structs

from earpiece.missions import files
from earpiece.missions.covers import Cover, Covers, Stamp, cover_after_reading, glance
from earpiece.missions.files import Flaw, Manuscript
from earpiece.rules.refusals import NotFound, NotSaved, Refusal
from earpiece.rules.state import Json

ENDINGS = (".yaml", ".yml", ".json", ".txt")  # Notepad adds the last
READING_SECONDS = 0.25  # for one listing. Files that are left are glanced at, and read for the next.


class ChangedElsewhere(Refusal):
    code = "changed_elsewhere"


class Shelved(Struct):
    name: str
    version: str  # empty for a starter
    text: str | None
    mission: Json | None
    mistakes: list[Flaw]
    notices: list[Flaw]


class Shelf:
    """A name is only ever looked up among the files that are there, so none can lead out of the folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._deleted = folder / "deleted"
        self._covers = Covers(folder / ".covers")
        self._turn = threading.Lock()

    def covers(self) -> list[Cover]:
        """The one changed last first."""
        with self._using("read"):
            known, deadline, listed = self._covers.known, time.monotonic() + READING_SECONDS, []
            before, found = dict(known), self._files()
            stamps = {name: stamp for name, path in found.items() if (stamp := _stamp(path))}
            for name, stamp in sorted(stamps.items(), key=lambda item: item[1], reverse=True):
                hurried, (then, cover) = time.monotonic() > deadline, known.get(name, (None, None))
                if cover is None or then != stamp or (cover.unread and not hurried):
                    cover = self._read_cover(name, found[name], stamp, hurried=hurried)
                listed.append(structs.replace(cover, changed=stamp[0] / 1e9))
            self._covers.known = {name: kept for name, kept in known.items() if name in stamps}
            if self._covers.known != before:
                self._covers.keep()
            return listed

    def open(self, name: str) -> Shelved:
        if name in files.starter_names():
            starter = files.starter(name)
            return Shelved(name, "", starter.text, starter.mission, [], [])
        with self._using("read"):
            data = _bytes_of(self._path(name))
        return _shelved(name, data, files.examine(data))

    def add(self, text: str, found: Manuscript) -> Shelved:
        with self._using("saved"):
            name = _new_name((found.mission or {}).get("title") or glance("", text).title, self.folder)
            return self._write(name, self.folder / f"{name}.yaml", text.encode(), found)

    def save(self, name: str, version: str, text: str, found: Manuscript, *, overrule: bool = False) -> Shelved:
        with self._using("saved"):
            path = self._path(name)
            old = _bytes_of(path)
            data = (text.replace("\r\n", "\n").replace("\n", "\r\n") if b"\r\n" in old else text).encode()
            if data == old:  # sent again, because the first reply was lost
                return _shelved(name, data, found)
            if _version(old) != version:
                if not overrule:
                    raise _changed()
                _replace(self._in_deleted(path)[1], path.read_bytes())  # all of it, however large
            return self._write(name, path, data, found, old)

    def delete(self, name: str) -> str:
        """Gives the ticket with which to restore it."""
        with self._using("deleted"):
            path = self._path(name)
            ticket, away = self._in_deleted(path)
            path.rename(away)
            _sync(self.folder)
            return ticket

    def restore(self, ticket: str) -> str:
        with self._using("restored"):
            away = next((path for path in self._deleted.glob("*") if path.name.partition("-")[0] == ticket), None)
            if away is None:
                raise NotFound("That mission is no longer among the deleted ones.")
            path = self.folder / away.name.partition("-")[2]
            if path.exists():
                path = self.folder / f"{_new_name(path.stem, self.folder)}{path.suffix}"
            away.rename(path)
            _sync(self.folder)
            return _name_of(path, files.starter_names())

    @contextmanager
    def _using(self, deed: str) -> Iterator[None]:
        with self._turn:
            try:
                yield
            except OSError as error:
                raise NotSaved(f"The mission could not be {deed} in {self.folder}: {error.strerror}.") from error

    def _files(self) -> dict[str, Path]:
        try:
            self.folder.mkdir(exist_ok=True)
        except OSError:  # the starters are listed all the same, and saving will say what is wrong
            return {}
        starters = files.starter_names()
        with os.scandir(self.folder) as entries:
            paths = [
                Path(entry.path)
                for entry in entries
                if entry.name.lower().endswith(ENDINGS) and entry.name[0] not in ".~" and entry.is_file()
            ]
        return {_name_of(path, starters): path for path in paths}

    def _path(self, name: str) -> Path:
        if name in files.starter_names():
            raise Refusal("A starter cannot be changed. Edit a copy of it.")
        if path := self._files().get(name):
            return path
        raise NotFound(f"There is no mission called {name[:200]}. It may have been deleted or renamed.")

    def _read_cover(self, name: str, path: Path, stamp: Stamp, *, hurried: bool) -> Cover:
        try:
            data = _bytes_of(path)
        except OSError as error:  # it may pass, so it is not remembered
            return Cover(name=name, title=name, broken=True, mistake=f"This file cannot be opened: {error.strerror}.")
        if hurried:
            cover = structs.replace(glance(name, data[:2000].decode("utf-8-sig", "replace")), unread=True)
        else:
            cover = cover_after_reading(name, files.examine(data))
        self._covers.known[name] = stamp, cover
        return cover

    def _write(self, name: str, path: Path, data: bytes, found: Manuscript, old: bytes | None = None) -> Shelved:
        self._covers.known[name] = _replace(path, data, old), cover_after_reading(name, found)
        self._covers.keep()
        return _shelved(name, data, found)

    def _in_deleted(self, path: Path) -> tuple[str, Path]:
        self._deleted.mkdir(exist_ok=True)
        ticket = secrets.token_hex(4)
        return ticket, self._deleted / f"{ticket}-{path.name}"


def _changed() -> Refusal:
    return ChangedElsewhere("This mission has been changed somewhere else: in another tab, or in a text editor.")


def _shelved(name: str, data: bytes, found: Manuscript) -> Shelved:
    return Shelved(name, _version(data), found.text, found.mission, found.mistakes, found.notices)


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def _name_of(path: Path, starters: list[str]) -> str:
    """Without `.yaml`, unless that would be some other mission's name."""
    short = path.suffix == ".yaml" and path.stem not in starters and not path.stem.lower().endswith(ENDINGS)
    return os.fsencode(path.stem if short else path.name).decode(errors="backslashreplace")


def _new_name(title: str, folder: Path) -> str:
    """Of the title, only plain letters, as a reminder. The ending keeps it from being CON, or any name in use."""
    words = re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower())
    name = f"{'-'.join(words)[:40].rstrip('-') or 'mission'}-{secrets.token_hex(3)}"
    return _new_name(title, folder) if any((folder / f"{name}{ending}").exists() for ending in ENDINGS) else name


def _stamp(path: Path) -> Stamp | None:
    with suppress(FileNotFoundError):  # a text editor saves by replacing the file
        found = path.stat()
        return found.st_mtime_ns, found.st_size
    return None


def _bytes_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(files.MOST_BYTES + 1)


def _replace(path: Path, data: bytes, old: bytes | None = None) -> Stamp:
    """Whenever the bridge is killed, the file is wholly old or wholly new."""
    path = path.resolve()  # a link stays a link
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(".saving")
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    written = draft.stat()
    if old is not None and _bytes_of(path) != old:  # while the disk was busy
        raise _changed()
    draft.replace(path)
    _sync(path.parent)
    return written.st_mtime_ns, written.st_size


def _sync(folder: Path) -> None:
    if sys.platform != "win32":  # which cannot open a folder, and journals renames itself
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
