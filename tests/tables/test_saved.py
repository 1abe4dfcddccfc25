"""Tables that earlier releases stored. Never regenerate these files: a new format adds its own beside them."""

import json
import shutil
from pathlib import Path

import pytest

from earpiece.rules.games import GAMES
from tests.harness import Bridge, RemoteTable, earpiece

SAVED = Path(__file__).parents[1] / "saved"


def holds(now, then):
    """Later releases may add fields, but must keep every stored value."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("form", ["database", "export"])
@pytest.mark.parametrize("release", sorted(SAVED.iterdir()), ids=lambda folder: folder.name)
def test_a_saved_table_opens_whole_and_plays_on(tmp_path, release, form):
    folder = tmp_path / "data"
    folder.mkdir()
    if form == "database":
        shutil.copy(release / "earpiece.sqlite3", folder)
    else:
        for export in release.glob("*.earpiece.json"):
            earpiece("import", export, "--data", folder).check_returncode()
    expected = json.loads((release / "expected.json").read_bytes())
    assert {"mega-spies", "spy-or-die"} <= expected.keys() <= GAMES.keys()

    with Bridge(folder) as bridge:
        for then in expected.values():
            table = RemoteTable(bridge, then["view"]["id"])
            assert holds(table.view(), then["view"])
            assert [line["text"] for line in table.ask("GET", "/lines")["lines"]] == then["lines"]
            assert len(table.ask("GET", "/log?limit=1000")["entries"]) == then["view"]["seq"]
            assert table.ask("GET", "/banter")["settings"]["tone"] == "family"
            table.do("take_default")
            table.do("undo")
            assert holds(table.do("undo")["view"], then["one undo back"])
            assert table.do("rewind", to=0)["view"]["spies"] == {}
