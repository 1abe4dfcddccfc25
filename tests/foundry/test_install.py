import json
from zipfile import ZipFile

import pytest
from platformdirs import user_data_path

from earpiece import __version__
from earpiece.foundry.install import find_user_data
from earpiece.foundry.packages import PACKAGES
from tests.harness import earpiece


@pytest.fixture
def user_data(tmp_path):
    (tmp_path / "My Foundry" / "Data" / "modules").mkdir(parents=True)
    return tmp_path / "My Foundry"


def test_the_packages_have_the_bridges_version():
    assert {package.manifest["version"] for package in PACKAGES} == {__version__}


@pytest.mark.parametrize("inside", ["", "Data", "Data/modules"])
def test_install_takes_the_folder_or_one_inside_it(user_data, inside):
    assert earpiece("foundry", "install", user_data / inside).returncode == 0
    module = user_data / "Data/modules/earpiece"
    manifest = json.loads((module / "module.json").read_bytes())
    assert all((module / script).is_file() for script in manifest["esmodules"])
    assert (user_data / "Data/systems/earpiece-system/system.json").is_file()


def test_installing_again_leaves_no_old_file_and_touches_no_other_module(user_data):
    for module in ("earpiece", "other"):
        (user_data / "Data/modules" / module).mkdir()
        (user_data / "Data/modules" / module / "old.mjs").touch()
    earpiece("foundry", "install", user_data)
    assert [path.parent.name for path in user_data.rglob("old.mjs")] == ["other"]


def test_a_wrong_folder_is_refused(tmp_path):
    refused = earpiece("foundry", "install", tmp_path)
    assert (refused.returncode, "User Data Path" in refused.stderr, list(tmp_path.iterdir())) == (1, True, [])


def test_a_moved_folder_is_followed(user_data, tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    usual = user_data_path("FoundryVTT", appauthor=False)
    assert usual.is_relative_to(tmp_path)
    (usual / "Config").mkdir(parents=True)
    (usual / "Config/options.json").write_text(json.dumps({"dataPath": str(user_data)}), encoding="utf-8-sig")
    assert find_user_data() == user_data


def test_each_zip_holds_the_manifest_that_points_to_it(tmp_path):
    earpiece("foundry", "package", "--url", "https://files.example/v1/", "--out", tmp_path)
    for name in ("module.json", "system.json"):
        manifest = json.loads((tmp_path / name).read_bytes())
        assert manifest["manifest"] == f"https://files.example/v1/{name}"
        with ZipFile(tmp_path / manifest["download"].removeprefix("https://files.example/v1/")) as zipped:
            assert json.loads(zipped.read(name)) == manifest
            assert set(manifest.get("esmodules", [])) <= set(zipped.namelist())


@pytest.mark.parametrize("place", ["foundrydata", "Downloads/FoundryVTT-WindowsPortable-14.360", "foundry/userdata"])
def test_a_portable_or_a_node_build_is_found(tmp_path, monkeypatch, place):
    for name in ("HOME", "USERPROFILE", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / place / "Data" / "worlds").mkdir(parents=True)
    assert find_user_data() == tmp_path / place
