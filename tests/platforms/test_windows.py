"""Windows Python under Wine, from a folder with a space and non-ASCII letters."""

import shutil

import pytest

import run
from tests.platforms.evening import FOLDER, NAME, checkout_in, play_an_evening
from tests.platforms.wine import Wine, windows_path

pytestmark = [pytest.mark.platforms, pytest.mark.timeout(900)]

LAUNCHER = ["cmd", "/c", "Play-on-Windows.bat"]
PYTHON = ".venv/Scripts/python.exe"
TEST_TOOLS = ("psutil", "pytest", "pytest-timeout")
# Those in which Windows differs most: files, locks, pipes and kills.
TESTS = [
    "tests/cli/test_starting.py",
    "tests/web/test_durability.py::test_a_port_in_use_is_named",
    "tests/web/test_durability.py::test_a_damaged_database_is_named_and_left_alone[cut short]",
]


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with Wine(tmp_path_factory.mktemp("wine")) as machine:
        yield machine


@pytest.fixture(scope="module")
def checkout(wine):
    return checkout_in(wine.folder)


@pytest.fixture(scope="module")
def installed(wine, checkout):
    wine.fetch(*run.requirements("base"))
    started = wine.run(*LAUNCHER, "--version", cwd=checkout)
    assert started.returncode == 0, started.stdout + started.stderr
    assert "Installing part" in started.stdout
    return checkout


def test_with_only_the_stores_stand_in_the_launcher_says_where_to_get_python(wine, checkout, tmp_path):
    (tmp_path / "python.bat").write_text("@echo Python was not found 1>&2\r\n@exit /b 9009\r\n")
    started = wine.run(*LAUNCHER, cwd=checkout, WINEPATH=windows_path(tmp_path))
    assert (started.returncode, started.stderr) == (1, "")
    assert "python.org/downloads" in started.stdout


def test_the_launcher_inside_a_zip_says_to_unpack_it(wine, checkout, tmp_path):
    shutil.copy(checkout / LAUNCHER[-1], tmp_path)
    assert "Extract All" in wine.run(*LAUNCHER, cwd=tmp_path).stdout


def test_an_evening_and_then_its_table_is_moved(wine, installed, tmp_path, monkeypatch):
    monkeypatch.chdir(installed)
    (foundry := tmp_path / FOLDER / "Data" / "modules").mkdir(parents=True)
    data, exported = tmp_path / FOLDER / "tables", windows_path(tmp_path / f"{NAME}.json")

    def earpiece(*arguments):
        done = wine.run(PYTHON, "run.py", *arguments, cwd=installed, EARPIECE_DATA=windows_path(data))
        return done.stdout + done.stderr

    with wine.bridge(data, *LAUNCHER) as bridge:
        play_an_evening(bridge)
        table = bridge.ask("GET", "/api/tables")["tables"][0]["id"]
    assert f"Exported {NAME}" in earpiece("export", table, exported)
    assert f"{NAME} replay exactly" in earpiece("replay", exported)
    assert FOLDER in earpiece("foundry", "install", windows_path(foundry))
    assert (foundry / "earpiece" / "module.json").exists()


def test_an_upgrade_keeps_what_is_installed(wine, installed):
    (installed / PYTHON).with_name("installed-base").write_text("other requirements")
    started = wine.run(*LAUNCHER, "--version", cwd=installed)
    assert (started.returncode, started.stderr) == (0, "")
    assert "Setting Earpiece up" in started.stdout
    assert "Making a place" not in started.stdout


def test_the_tests_of_files_locks_and_pipes(wine, installed):
    tools = [pinned for pinned in run.requirements("dev") if pinned.partition("==")[0] in TEST_TOOLS]
    wine.fetch(*tools)
    for command in (["pip", "install", "--quiet", *tools], ["pytest", "--noconftest", "-q", "--tb=short", *TESTS]):
        done = wine.run(PYTHON, "-m", *command, cwd=installed)
        assert done.returncode == 0, done.stdout + done.stderr
