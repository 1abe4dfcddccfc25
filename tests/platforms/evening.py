"""What every install of Earpiece must be able to do."""

import re
import shutil
from pathlib import Path
from urllib.request import urlopen

from earpiece.rules.games import GAMES
from tests.harness import until

ROOT = Path(__file__).parents[2]
FOLDER = "José's Álbum (żółw 东京)"  # Á has no reading in Windows' Western encoding, and the rest no spelling
NAME = "Zoë 东京"
PATIENCE = 60  # seconds


def checkout_in(folder):
    """The files of this checkout, as a GM would unpack them."""
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().splitlines()]
    return shutil.copytree(ROOT, folder / FOLDER, ignore=shutil.ignore_patterns(".git", *ignored))


def play_an_evening(bridge):
    """Each starter's opening, through every feature that reads a file that Earpiece ships, and the shelf."""
    starters = [cover["name"] for cover in bridge.ask("GET", "/api/missions")["missions"] if cover["starter"]]
    assert sorted(starters) == sorted(file.stem for file in (ROOT / "missions").glob("*.yaml"))
    for starter in starters:
        _play(bridge, bridge.ask("GET", f"/api/missions/{starter}")["mission"])
    for game in GAMES:
        assert bridge.ask("POST", "/api/missions/surprise", {"game": game, "seed": 1})["mission"]["scenes"]
    _use_the_shelf(bridge, starters[0])
    for path, kind in (
        ("browser-table/main.mjs", "javascript"),
        ("foundry-module/common-ui/styles/earpiece.css", "css"),
        ("foundry-module/common-ui/art/portraits/frog.svg", "svg+xml"),
    ):
        with urlopen(f"{bridge.url}/{path}") as served:
            assert (served.headers.get_content_subtype(), served.read()) == (kind, (ROOT / path).read_bytes())
    assert not re.search(r"Traceback|\[error", log := bridge.log.read_text(encoding="utf-8")), log


def _play(bridge, mission):
    table = bridge.table(mission["game"], name=NAME, seed=1)
    table.do("open_mission", mission=mission)
    table.do("enter_scene")
    view = table.view()
    spy, enemy = (next(iter(view[side].values()))["name"] for side in ("spies", "enemies"))
    table.ask("POST", "/phrases", {"id": "attack", "text": f"{spy} attacks {enemy}"})
    assert table.view()["seq"] > view["seq"]
    assert until(lambda: table.ask("GET", "/lines")["lines"], PATIENCE)
    assert table.ask("POST", "/questions", {"text": "How does an attack work?"})["source"] == "rules"
    assert table.ask("POST", "/whispers", {"kind": "complications"})
    for person in mission["scenes"][0].get("people", []):
        assert table.ask("POST", "/people/talk", {"person": person["name"], "text": "Hello"})
    for page in ("/primer", "/debrief", "/campaign", "/campaign/previously"):
        assert table.ask("GET", page)


def _use_the_shelf(bridge, starter):
    text = bridge.ask("GET", f"/api/missions/{starter}")["text"]
    added = bridge.ask("POST", "/api/missions", {"text": text})
    address, edited = f"/api/missions/{added['name']}", f"# {NAME}\n{text}"
    bridge.ask("PUT", address, {"text": edited, "version": added["version"]})
    ticket = bridge.ask("DELETE", address)["ticket"]
    bridge.ask("POST", f"/api/deleted-missions/{ticket}/restore")
    assert (bridge.folder / "missions" / f"{added['name']}.yaml").read_bytes() == edited.encode()
