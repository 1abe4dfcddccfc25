import json
import re
from pathlib import Path

import msgspec
import pytest

from earpiece.cli.tables import export, import_, replay
from earpiece.tables import archive
from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from tests.harness import earpiece
from tests.sitting import do


@pytest.fixture
def table(lobby):
    table = lobby.create("mega-spies", "Friday")
    do(table, "add_spy", name="Zoë 🐸")
    do(table, "add_enemy", name="Guard", hp=9)
    for _ in range(40):
        do(table, "attack", spy="zoë", enemy="guard")
        do(table, "undo")
    do(table, "redo")
    with lobby.store.saving():
        lobby.store.add_line(table.label.key, {"seq": 3, "text": "Ow."})
        lobby.store.set_table_setting(table.label.key, "mood", {"tone": "savage"})
        lobby.store.set_setting("key", "sk-secret")
    return table


@pytest.fixture
def here(lobby):
    return lambda *arguments: earpiece(*arguments, "--data", lobby.store.path.parent)


@pytest.fixture
def exported(table, here, tmp_path):
    assert here("export", "friday", tmp_path / "friday.json").returncode == 0
    return tmp_path / "friday.json"


def test_a_table_moves_whole_and_plays_on_with_the_same_dice(table, exported, tmp_path):
    assert b"sk-secret" not in exported.read_bytes()
    assert earpiece("import", exported, "--data", tmp_path / "there").returncode == 0
    with open_store(tmp_path / "there") as store:
        moved = Lobby(store).table(table.id)
        assert archive.archive_of(moved.store, moved.label) == archive.archive_of(table.store, table.label)
        assert moved.timeline(None, 99) == table.timeline(None, 99)
        for command, fields in [("undo", {}), ("attack", {"spy": "zoë", "enemy": "guard"})]:
            assert do(moved, command, **fields).events == do(table, command, **fields).events


def test_nothing_is_overwritten(lobby, here, exported):
    assert "exists" in here("export", "Friday", exported).stderr
    assert "Friday (copy)" in here("import", exported).stdout
    assert len(lobby.listing()) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_survives_being_saved_again(exported, encoding):
    resaved = json.dumps(json.loads(exported.read_bytes()), indent=2).replace("\n", "\r\n").encode(encoding)
    assert archive.read(resaved) == archive.read(exported.read_bytes())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda good: good[:-500], "not a whole Earpiece export"),
        (lambda good: b"[]", "not a whole Earpiece export"),
        (lambda good: good.replace(b'"hp":9', b'"hp":8'), "changed or damaged"),
        (lambda good: good.replace(b'{"earpiece":2', b'{"earpiece":99'), "newer Earpiece"),
    ],
)
def test_a_spoilt_export_is_refused(lobby, here, exported, spoil, cause):
    exported.write_bytes(spoil(exported.read_bytes()))
    assert cause in here("import", exported).stderr
    assert len(lobby.listing()) == 1


def test_an_import_that_fails_part_way_adds_nothing(lobby, here, exported):
    saved = archive.read(exported.read_bytes())
    del saved.entries[70]
    exported.write_bytes(archive.write(saved))
    assert "missing or out of order" in here("import", exported).stderr
    assert len(lobby.listing()) == 1


def test_replay_verifies_a_log_and_finds_where_it_departs(table, here, exported):
    assert "All 83 entries of Friday replay exactly" in here("replay", exported).stdout
    saved = archive.archive_of(table.store, table.label)
    changed = saved.played()[1]
    changed.patch["enemies"]["guard"][0]["hp"] = 1
    saved.entries[1] = msgspec.Raw(msgspec.json.encode(changed))
    assert archive.first_difference(saved) == "Entry 2 (add_enemy) now has another result."
    saved = archive.archive_of(table.store, table.label)
    saved.seed = "another"
    assert "other dice" in archive.first_difference(saved)


def test_list_rename_and_delete(lobby, table, here):
    here("rename", table.id, "Saturday")
    assert "83 entries  Saturday" in here("tables").stdout
    lobby.create("mega-spies", "Saturday")
    assert "2 tables are called Saturday" in here("delete", "Saturday", "--yes").stderr
    here("delete", table.id, "--yes")
    assert table.id not in here("tables").stdout
    assert lobby.store.last_seq(table.label.key) == 0


def test_a_mistyped_folder_is_not_created(tmp_path):
    assert "no tables" in earpiece("tables", "--data", tmp_path / "typo").stdout
    assert not (tmp_path / "typo").exists()


def test_names_survive_a_pipe_in_any_locale(lobby):
    lobby.create("mega-spies", "Zoë 🐸")
    assert "Zoë 🐸" in earpiece("tables", "--data", lobby.store.path.parent, PYTHONIOENCODING="ascii").stdout


def test_an_export_that_fails_leaves_no_file(table, lobby, tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "write", lambda _: "not bytes, so writing it fails once the file is open")
    with pytest.raises(TypeError):
        export("Friday", tmp_path / "friday.json", lobby.store.path.parent)
    assert not (tmp_path / "friday.json").exists()


def test_an_imported_id_picks_no_path_and_a_name_runs_no_escape_code(lobby, here, exported):
    saved = msgspec.structs.replace(archive.read(exported.read_bytes()), id="../../up", name="Red \x1b[31m\x1b]0;x\x07")
    exported.write_bytes(archive.write(saved))
    said = here("import", exported).stdout + here("tables").stdout
    assert said.count("Red") == 2
    assert "\x1b" not in said
    assert all(Path(table["id"]).name == table["id"] for table in lobby.listing())


def test_a_terminal_is_shown_progress_and_a_pipe_is_not(table, lobby, tmp_path, capsys, monkeypatch):
    folder, file = lobby.store.path.parent, tmp_path / "shown.json"
    export("Friday", tmp_path / "piped.json", folder)
    assert not capsys.readouterr().err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr("gc.disable", lambda: None)
    export("Friday", file, folder)
    import_(file, folder)
    replay(str(file), folder)
    shown = re.findall(r"([A-Z]\w+) +\[.*?\] +(50|100)%", capsys.readouterr().err)
    assert shown == [(label, done) for label in ("Exporting", "Importing", "Replaying") for done in ("50", "100")]
