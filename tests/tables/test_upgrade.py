"""From format 1 to format 2."""

import json
import shutil
import subprocess
import sys

import pytest

from earpiece.banter.transcript import lines_of
from earpiece.rules.refusals import AgainstTheRules
from earpiece.tables.corrections import REACH
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from earpiece.tables.store import FILE_NAME, FORMAT, Store, StoreError
from tests.sitting import do
from tests.tables.test_saved import SAVED

DIE_AT_THE_SECOND_TABLE = """
import os, sys
from pathlib import Path
from earpiece.tables import folder, store
rewrite, done = store.Store.rewrite, []
def dying(self, *given):
    self._db.execute("PRAGMA cache_size = 1")  # so that half of the work has reached the disk
    rewrite(self, *given)
    done.append(1) if not done else os._exit(9)
store.Store.rewrite = dying
folder.open_store(Path(sys.argv[1]))
"""


@pytest.fixture
def old(tmp_path):
    shutil.copy(SAVED / "format-1" / FILE_NAME, tmp_path)
    return tmp_path


def contents(folder):
    store = Store(folder)
    found = store.format, [(list(store.entries(tab.key, 1, 10**6)), store.lines(tab.key)) for tab in store.labels()]
    store.close()
    return found


def test_an_upgrade_that_is_killed_half_way_loses_nothing(old):
    before = contents(old)
    assert subprocess.run([sys.executable, "-c", DIE_AT_THE_SECOND_TABLE, old], check=False).returncode == 9
    assert contents(old) == before
    with open_store(old) as store:
        assert store.format == FORMAT > before[0]


def test_an_upgrade_only_adds_fields(old):
    _, before = contents(old)
    with open_store(old):
        _, after = contents(old)
    for (entries, lines), (new_entries, new_lines) in zip(before, after, strict=True):
        assert all(line.items() <= new.items() for line, new in zip(lines, new_lines, strict=True))
        for (body, struck), (new_body, new_struck) in zip(entries, new_entries, strict=True):
            entry, new = json.loads(body), json.loads(new_body)
            assert (struck, entry["patch"], entry["command"]) == (new_struck, new["patch"], new["command"])
            assert all(a.items() <= b.items() for a, b in zip(entry["events"], new["events"], strict=True))


def test_old_steps_can_be_corrected_and_old_lines_go_with_their_events(old):
    with open_store(old) as store:
        for label in store.labels():
            table = Lobby(store).table(label.id)
            step = next(step for entry in table.log.latest_plays(REACH)[-8:] for step in entry.steps if step.rolled)
            with pytest.raises(AgainstTheRules, match="changes nothing"):
                do(table, "amend", step=step.id)
            assert any("retired" not in line for line in lines_of(table) if "event" in line)
            do(table, "rewind", to=0)
            assert all("retired" in line for line in lines_of(table) if "event" in line)


def test_a_file_whose_end_is_cut_off_is_named_and_left_alone(old):
    cut = (old / FILE_NAME).read_bytes()[:-10]
    (old / FILE_NAME).write_bytes(cut)
    with pytest.raises(StoreError, match=f"{FILE_NAME} is damaged"):
        open_store(old)
    assert (old / FILE_NAME).read_bytes() == cut
