"""run.py's choices on a Python that the speech libraries have not reached. No command is really run."""

import subprocess

import pytest

import run


@pytest.mark.parametrize(("task", "target", "program"), [("voice", ".", "earpiece"), ("test", ".[dev]", "pytest")])
def test_it_says_what_is_left_out_and_goes_on(tmp_path, monkeypatch, capsys, task, target, program):
    done = []

    def pretend(command, **_):
        if "voice" in command[-1]:
            raise subprocess.CalledProcessError(1, command)
        done.append(command)

    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path)
    monkeypatch.setattr(subprocess, "run", pretend)
    monkeypatch.setattr(subprocess, "call", pretend)
    monkeypatch.setenv("EARPIECE_BROWSER", "chromium")
    run.main([task])
    assert (done[-2][-1], done[-1][2]) == (target, program)
    assert "Left out: Kokoro's and Piper's voices" in capsys.readouterr().out
    assert not (tmp_path / "installed-voice").exists()
