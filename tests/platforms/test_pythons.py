"""Each way to install Earpiece, on the oldest or the newest Python that it claims."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.harness import Bridge, clean_environment, until
from tests.platforms.evening import checkout_in, play_an_evening

pytestmark = [pytest.mark.platforms, pytest.mark.timeout(900)]


def call(*command, cwd=None):
    subprocess.run(command, check=True, cwd=cwd, env=clean_environment(PYTHONPATH=""))


def test_the_newest_from_the_launcher_after_a_set_up_that_was_cut_off_and_a_move(tmp_path):
    checkout, newest = checkout_in(tmp_path), Path(os.environ["EARPIECE_TEST_NEWEST"])
    settings = {"PATH": f"{newest.parent}:/usr/bin:/bin", "PYTHONPATH": "", "PIP_COMPILE": "false"}

    def start(**options):
        command = [checkout / "Play-on-Mac.command", "--version"]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=clean_environment(**settings), **options
        )

    with start(start_new_session=True) as first:
        until(lambda: first.poll() is not None or any(checkout.glob(".venv/lib/*/*/typing_extensions.py")), 600)
        os.killpg(first.pid, signal.SIGKILL)
        assert "Downloading part" in first.stdout.read()
    with start() as second, start() as third:
        said = second.communicate()[0] + third.communicate()[0]
    assert (second.returncode, third.returncode) == (0, 0)
    assert (said.count("Setting Earpiece up"), said.count("in another window")) == (1, 1)
    assert "Installing part" in said
    assert (checkout / ".venv/bin/python").resolve() == newest.resolve()

    moved = checkout.rename(tmp_path / "moved")
    with Bridge(tmp_path / "data", program=[moved / "Play-on-Mac.command"], PIP_NO_INDEX="1", **settings) as bridge:
        play_an_evening(bridge)


def test_the_oldest_from_a_wheel_and_from_a_git_url(tmp_path):
    checkout, programs = checkout_in(tmp_path), tmp_path / "venv" / "bin"
    call(os.environ["EARPIECE_TEST_OLDEST"], "-m", "venv", programs.parent)
    pip = [programs / "python", "-m", "pip", "--quiet"]
    call(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, checkout)
    for command in ("init -q", "add .", "-c user.name=GM -c user.email=gm@example.com commit -qm Earpiece"):
        call("git", *command.split(), cwd=checkout)
    repository = checkout.rename(tmp_path / "repository")

    for name, source in (("wheel", *tmp_path.glob("*.whl")), ("git", f"git+{repository.as_uri()}")):
        call(*pip, "install", "--no-compile", source)
        (bundled,) = programs.parent.glob("lib/python3.??/site-packages/earpiece/bundled")
        for folder in ("browser-table", "foundry-module", "foundry-system", "missions", "prompts", "schemas"):
            call("diff", "--recursive", "--brief", repository / folder, bundled / folder)
        with Bridge(tmp_path / name, program=[programs / "earpiece"], PYTHONPATH="") as bridge:
            play_an_evening(bridge)
        call(*pip, "uninstall", "--yes", "earpiece")
