"""Starting Earpiece twice, and by a double click. tests/platforms runs the whole set-up."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import Bridge, earpiece

ROOT = Path(__file__).parents[2]


def test_a_second_start_opens_the_running_table(tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / ("browser.bat" if sys.platform == "win32" else "browser")
    browser.write_text(f'@echo %*>"{opened}"' if sys.platform == "win32" else f'#!/bin/sh\necho "$1" >"{opened}"')
    browser.chmod(0o700)
    with Bridge(tmp_path / "data", EARPIECE_TOKEN="") as first:
        second = earpiece("--data", first.folder, BROWSER=str(browser))
        assert (second.returncode, opened.read_text().strip()) == (0, first.link)
        assert "already running" in second.stdout
        stranger = earpiece("--data", first.folder, BROWSER=str(browser), EARPIECE_TOKEN="another")
        assert (stranger.returncode, stranger.stdout) == (1, "")
        assert "Use that one, or close it" in stranger.stderr


def test_a_refusal_spells_names_in_any_locale(tmp_path):
    assert "called Zoë 东京." in earpiece("export", "Zoë 东京", "--data", tmp_path, PYTHONIOENCODING="ascii").stderr


def test_the_windows_launcher_has_its_line_endings():
    """With bare line feeds, cmd can miss a label."""
    text = (ROOT / "Play-on-Windows.bat").read_bytes()
    assert text.isascii()
    assert text.count(b"\r\n") == text.count(b"\n")


@pytest.mark.skipif(sys.platform == "win32", reason="it is a shell script")
def test_the_mac_launcher_says_where_to_get_python(tmp_path):
    too_old = tmp_path / "python3"
    too_old.write_text("#!/bin/sh\nexit 1")
    too_old.chmod(0o700)
    started = subprocess.run(ROOT / "Play-on-Mac.command", env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (started.returncode, started.stderr) == (1, "")
    assert "python.org/downloads" in started.stdout


def test_a_start_loads_no_library_that_it_can_do_without(tmp_path):
    with Bridge(tmp_path / "data", PYTHONPROFILEIMPORTTIME="1") as bridge:
        loaded = set(re.findall(r"\| +(\w+)\.", bridge.log.read_text(encoding="utf-8")))
    assert "aiohttp" in loaded
    assert not loaded & {"icepool", "jinja2", "markdown_it", "openai", "pydantic", "pygments", "rich", "segno", "typer"}


@pytest.mark.parametrize("port", ["65536", "-1", "eight"])
def test_a_port_that_cannot_be_is_refused(port, tmp_path):
    refused = earpiece("--port", port, "--data", tmp_path)
    assert refused.returncode == 2
    assert f"{port} is not a number from 0 to 65535." in refused.stderr
