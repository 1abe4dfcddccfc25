"""Finding Foundry's user data folder, and installing into it."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from earpiece.foundry.packages import MODULE, PACKAGES
from earpiece.rules.refusals import NotFound

_WHERE_TO_LOOK = "Foundry shows it as User Data Path, under Configure on its setup screen."


def find_user_data(given: Path | None = None) -> Path:
    if given is not None:
        # People point at Data, or at Data/modules, as often as at the folder above them.
        given = given.expanduser().resolve()
        found = next(filter(_is_user_data, [given, *given.parents[:2]]), None) if given.is_dir() else None
        if found is None:
            raise NotFound(f"{given} is not Foundry's user data folder: it has no Data/modules. {_WHERE_TO_LOOK}")
        return found
    usual = [user_data_path("FoundryVTT", appauthor=False), Path.home() / "FoundryVTT", Path("/local/FoundryVTT")]
    chosen = [Path(path)] if (path := os.environ.get("FOUNDRY_VTT_DATA_PATH")) else []
    found = next(filter(_is_user_data, chain(chosen, map(_moved_to, usual), _by_hand())), None)
    if found is None:
        raise NotFound(f"Foundry's user data folder was not found. Give its path after the command. {_WHERE_TO_LOOK}")
    return found


def install(user_data: Path) -> list[Path]:
    """Replace each package whole, so that no file of an older version lingers."""
    places = [package.place_in(user_data) for package in PACKAGES]
    for package, place in zip(PACKAGES, places, strict=True):
        place.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=user_data) as staging:
            fresh = Path(shutil.copytree(package.source, Path(staging) / "new"))
            if place.exists():
                place.rename(Path(staging) / "old")
            fresh.rename(place)
    return places


def installed_version(user_data: Path) -> str | None:
    return _setting(MODULE.place_in(user_data) / MODULE.manifest_name, "version")


def _by_hand() -> Iterator[Path]:
    """Where people put the Node build's data, and unpack the portable build.

    That has Data beside App once it has run (foundryvtt/foundryvtt#12559 and #12615).
    """
    home = Path.home()
    for shelf in (home, home / "Desktop", home / "Downloads", home / "Documents", Path(home.anchor)):
        with suppress(OSError):
            for folder in sorted(shelf.glob("[Ff]oundry*"), reverse=True):
                yield from (folder, *sorted(folder.glob("[Ff]oundry*")), folder / "userdata")


def _is_user_data(folder: Path) -> bool:
    return any((folder / "Data" / part).is_dir() for part in ("modules", "systems", "worlds"))


def _moved_to(folder: Path) -> Path:
    """Foundry leaves a note in the usual folder when the GM has chosen another."""
    return Path(_setting(folder / "Config" / "options.json", "dataPath") or folder)


def _setting(file: Path, name: str) -> str | None:
    try:
        value = json.loads(file.read_bytes()).get(name)
    except (OSError, ValueError, AttributeError):
        return None
    return value if isinstance(value, str) else None
