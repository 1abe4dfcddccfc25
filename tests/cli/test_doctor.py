import json

import pytest

from tests.harness import TOKEN, Bridge, earpiece


@pytest.fixture(scope="module")
def paired(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("doctor") / "data") as bridge:
        bridge.call("POST", "/api/pair", headers={"Origin": "https://foundry.example"})
        yield bridge


@pytest.fixture
def foundry(tmp_path):
    (tmp_path / "Data/modules").mkdir(parents=True)
    earpiece("foundry", "install", tmp_path)
    return tmp_path


def doctor(bridge, foundry, *more):
    return earpiece("doctor", "--data", bridge.folder, "--foundry", foundry, *more, EARPIECE_TOKEN=TOKEN)


def test_a_sound_set_up_passes_with_a_word_on_the_browsers_rule(paired, foundry):
    report = doctor(paired, foundry)
    assert report.returncode == 0, report.stdout
    assert "Local network access" in report.stdout
    assert all(check["message"] in report.stdout for check in paired.ask("GET", "/api/checkup")["checks"])


def test_a_wrong_token(paired, foundry):
    assert "FAULT Token" in doctor(paired, foundry, "--code", f"{paired.url}/#token=stale").stdout


def test_an_old_module(paired, foundry):
    (foundry / "Data/modules/earpiece/module.json").write_text(json.dumps({"version": "0.0.1"}))
    assert "FAULT Foundry: The module is 0.0.1" in doctor(paired, foundry).stdout


def test_a_bridge_that_is_down(tmp_path, foundry):
    with Bridge(tmp_path / "data-folder") as bridge:
        pass
    report = doctor(bridge, foundry)
    assert (report.returncode, f"Nothing answers on port {bridge.port}" in report.stdout) == (1, True)
