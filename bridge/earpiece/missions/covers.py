"""What a list of missions shows of each. Reading a file is slow, so its cover is kept until the file changes."""

import re
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, json

from earpiece import __version__
from earpiece.missions.files import Manuscript
from earpiece.rules.games import GAMES
from earpiece.rules.state import Json

Stamp = tuple[int, int]  # when a file was changed, and its size


class Cover(Struct, kw_only=True):
    name: str
    title: str
    pitch: str = ""
    game: str = ""
    game_title: str = ""
    spies: list[str] = []
    scenes: int = 0
    starter: bool = False
    mistake: str = ""  # the first thing that keeps it from being played
    notice: str = ""  # the first thing that may not have been meant
    broken: bool = False  # worse than unfinished: forms cannot show it
    unread: bool = False  # only glanced at so far
    changed: float = 0


def cover_of(name: str, mission: Json) -> Cover:
    game = GAMES.get(mission.get("game", ""))
    return Cover(
        name=name,
        title=mission.get("title", "")[:80],
        pitch=mission.get("pitch", "")[:300],
        game=game.name if game else "",
        game_title=game.title if game else "",
        spies=[spy.get("name", "")[:80] for spy in mission.get("spies", ())[:12]],
        scenes=len(mission.get("scenes", ())),
    )


def glance(name: str, text: str) -> Cover:
    """For a file that cannot be read, or has not been yet."""
    found = re.findall(r"""^(title|game|pitch): +['"]?([^|>\s].*?)['"]?\s?$""", text, re.MULTILINE)
    cover = cover_of(name, dict(found))
    cover.title = cover.title or name
    return cover


def cover_after_reading(name: str, found: Manuscript) -> Cover:
    cover = cover_of(name, found.mission) if found.mission else glance(name, found.text or "")
    cover.broken = not found.mission
    cover.notice = str(found.notices[0]) if found.notices else ""
    if found.mistakes:
        cover.mistake = str(found.mistakes[0]) if cover.broken else found.mistakes[0].message
    return cover


class _Index(Struct):
    version: str
    covers: dict[str, tuple[Stamp, Cover]]


class Covers:
    """The file behind this only saves time: lost or damaged, it is made again."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.known: dict[str, tuple[Stamp, Cover]] = {}
        with suppress(OSError, DecodeError, UnicodeDecodeError):
            index = json.decode(path.read_bytes(), type=_Index)
            self.known = index.covers if index.version == __version__ else {}

    def keep(self) -> None:
        with suppress(OSError):
            self._path.write_bytes(json.encode(_Index(__version__, self.known)))
