"""The GM's own missions, as files that a text editor shares."""

import base64
import os
import re
from urllib.parse import quote

import pytest

from earpiece.missions import files, shelf
from earpiece.missions.outline import outline
from earpiece.missions.rewriting import rewritten
from earpiece.rules.refusals import NotSaved
from tests.harness import Bridge, Refused
from tests.missions.samples import DROP, HEIST, mission


@pytest.fixture(scope="module")
def bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("shelf") / "data") as running:
        running.ask("GET", "/api/missions")
        yield running


def own(bridge):
    covers = {cover["name"]: cover for cover in bridge.ask("GET", "/api/missions")["missions"] if not cover["starter"]}
    return own(bridge) if any(cover["unread"] for cover in covers.values()) else covers


def shelve(bridge, **body):
    status, reply = bridge.call("POST", "/api/missions", body or {"mission": mission(HEIST)})
    assert status == 201, reply
    return reply, f"/api/missions/{reply['name']}", bridge.folder / "missions" / f"{reply['name']}.yaml"


def test_a_mission_outlasts_a_killed_bridge_finished_or_not(bridge):
    whole, address, path = shelve(bridge)
    begun, *_ = shelve(bridge, mission={"game": "spy-or-die", "title": "Soon", "scenes": [{"enemies": [{"hp": 0}]}]})
    bridge.stop(kill=True)
    bridge.start()
    assert bridge.ask("GET", address)["mission"] == files.find(str(path)).mission == mission(HEIST)
    covers = own(bridge)
    assert (covers[whole["name"]]["title"], covers[whole["name"]]["mistake"]) == ("The Biscuit Job", "")
    assert (covers[begun["name"]]["mistake"], covers[begun["name"]]["broken"]) == (
        "The mission has no briefing yet.",
        False,
    )
    assert "SECRET" not in str(covers)


@pytest.mark.parametrize("title", ["../../up", "CON", "C:\\nul. ", "last-puddle", "夜行列車", "x" * 80, "a/b\n:*?"])
def test_a_title_never_picks_a_path(bridge, title):
    first, second = (shelve(bridge, mission=mission(HEIST, title=title)) for _ in range(2))
    assert first[2] != second[2]
    assert re.fullmatch(r"[a-z0-9-]{1,40}-[0-9a-f]{6}", first[0]["name"])
    assert files.find(str(first[2])).mission["title"] == title.strip()


def test_a_name_reaches_only_the_shelf(bridge):
    (bridge.folder / "outside.yaml").write_text(HEIST)
    for method in ("GET", "DELETE"):
        assert bridge.call(method, f"/api/missions/{quote('../outside', safe='')}")[0] == 404
    assert bridge.call("DELETE", "/api/missions/last-puddle")[0] == 409


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"mission": {"title": "No game"}}, 400, "needs game"),
        ({"mission": mission(HEIST, scenes="three")}, 400, "Scenes must be a list"),
        ({"mission": mission(HEIST, scenes=[{}] * 100_000)}, 400, "Scenes must list at most 40"),
        ({"mission": mission(HEIST, notes="x" * 300_000)}, 413, "at most 256 KiB"),
        ({"file": base64.b64encode("title: Zoë".encode("cp1252")).decode()}, 400, "Line 1: This is not UTF-8"),
    ],
)
def test_what_is_no_mission_is_refused(bridge, body, status, words):
    before = own(bridge)
    with pytest.raises(Refused, match=words) as refused:
        bridge.ask("POST", "/api/missions", body)
    assert (refused.value.status, own(bridge)) == (status, before)


def test_an_edit_made_elsewhere_is_never_overwritten_unasked(bridge):
    saved, address, path = shelve(bridge)
    theirs = HEIST.replace("Biscuit Job", "Cracker Job").replace("\n", "\r\n").encode()
    path.write_bytes(theirs)
    assert own(bridge)[saved["name"]]["title"] == "The Cracker Job"
    mine = {"version": saved["version"], "mission": mission(HEIST, title="Mine")}
    assert bridge.call("PUT", address, mine)[1]["error"]["code"] == "changed_elsewhere"
    assert path.read_bytes() == theirs

    overruled = bridge.ask("PUT", address, mine | {"overrule": True})
    assert path.read_bytes().startswith(b"title: Mine\r\n")
    assert [kept.read_bytes() for kept in path.parent.glob(f"deleted/*{path.name}")] == [theirs]
    assert bridge.ask("PUT", address, mine) == overruled  # as when the reply was lost


def test_a_file_that_grew_too_large_is_kept_whole_when_overruled(bridge):
    saved, address, path = shelve(bridge)
    path.write_bytes(theirs := path.read_bytes() + b"# and then\n" * files.MOST_BYTES)
    bridge.ask("PUT", address, {"version": saved["version"], "text": DROP, "overrule": True})
    assert [kept.stat().st_size for kept in path.parent.glob(f"deleted/*{path.name}")] == [len(theirs)]


def test_deleting_is_undone_even_if_the_name_is_taken_meanwhile(bridge):
    saved, address, path = shelve(bridge)
    restore = "/api/deleted-missions/{ticket}/restore".format_map
    assert bridge.ask("POST", restore(bridge.ask("DELETE", address))) == {"name": saved["name"]}
    deleted = bridge.ask("DELETE", address)
    assert saved["name"] not in own(bridge)
    path.write_text(DROP)
    name = bridge.ask("POST", restore(deleted))["name"]
    assert [own(bridge)[each]["title"] for each in (saved["name"], name)] == ["Dead Drop", "The Biscuit Job"]
    assert bridge.call("POST", restore(deleted))[0] == 404


def test_files_put_there_by_hand_are_listed_and_a_broken_one_hides_no_other(bridge):
    folder = bridge.folder / "missions"
    by_hand = {
        "Zoë's #1 job.yaml": HEIST.encode("utf-16"),
        "last-puddle.yaml": DROP.encode("utf-8-sig"),
        "notepad.yaml.txt": DROP.encode(),
        "typo.yml": HEIST.replace("hp: 2", "hp: lots").encode(),
        "picture.yaml": b"\x89PNG\xff",
        "huge.yaml": b"#" * 300_000,
        "empty.yaml": b"",
        ".typo.yml.swp.yaml": b"",
    }
    before = own(bridge)
    (folder / "folder.yaml").mkdir()
    for name, data in by_hand.items():
        (folder / name).write_bytes(data)
    found = {name: (cover["title"], cover["mistake"][:24]) for name, cover in own(bridge).items() if name not in before}
    assert found == {
        "Zoë's #1 job": ("The Biscuit Job", ""),
        "last-puddle.yaml": ("Dead Drop", ""),
        "notepad.yaml.txt": ("Dead Drop", ""),
        "typo.yml": ("The Biscuit Job", "Line 29: Scene 2, enemy "),
        "picture": ("picture", "Line 1: This is not UTF-"),
        "huge": ("huge", "A mission file may be at"),
        "empty": ("empty", "The file is empty."),
    }
    assert bridge.ask("GET", "/api/missions/" + quote("Zoë's #1 job"))["mission"] == mission(HEIST)


def test_a_table_gives_back_the_missions_that_it_played(bridge):
    table = bridge.table()
    first, second = mission(HEIST), mission(HEIST, title="Two")
    for each in (first, second, first):
        table.do("open_mission", mission=each)
    assert table.ask("GET", "/played-missions")["missions"] == [first, second]


def test_a_full_shelf_is_listed_at_once_and_read_only_once(tmp_path, monkeypatch):
    for number in range(3):
        (tmp_path / f"{number}.yaml").write_text(HEIST.replace("hp: 2", "hp: x") if number else HEIST)
    with monkeypatch.context() as hurry:
        hurry.setattr(shelf, "READING_SECONDS", -1)
        assert {(cover.title, cover.unread) for cover in shelf.Shelf(tmp_path).covers()} == {("The Biscuit Job", True)}
    monkeypatch.setattr(shelf, "READING_SECONDS", 60)
    read = shelf.Shelf(tmp_path).covers()
    assert sorted(cover.broken for cover in read) == [False, True, True]
    monkeypatch.delattr(files, "examine")
    assert shelf.Shelf(tmp_path).covers() == read


def test_opening_and_saving_parse_each_text_once(tmp_path):
    (tmp_path / "job.yaml").write_text(HEIST.replace("Linda", "Parsed Once"))
    kept, before = shelf.Shelf(tmp_path), outline.cache_info().misses
    kept.covers()
    opened = kept.open("job")
    kept.save("job", opened.version, *rewritten(opened.text, opened.mission | {"title": "Twice"}))
    assert outline.cache_info().misses - before == 2


def test_a_folder_that_cannot_be_made_is_empty_and_refuses_a_save(tmp_path):
    (tmp_path / "missions").touch()
    kept = shelf.Shelf(tmp_path / "missions")
    assert kept.covers() == []
    with pytest.raises(NotSaved, match="could not be saved in"):
        kept.add(HEIST, files.examine(HEIST.encode()))


def test_a_save_that_fails_leaves_the_file_whole(tmp_path, monkeypatch):
    kept = shelf.Shelf(tmp_path)
    saved = kept.add(HEIST, files.examine(HEIST.encode()))

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(NotSaved, match="No space left"):
        kept.save(saved.name, saved.version, DROP, files.examine(DROP.encode()))
    assert kept.open(saved.name) == saved
    assert [cover.title for cover in kept.covers()] == ["The Biscuit Job"]
