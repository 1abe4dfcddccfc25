"""run.py's choices on a Python that the speech libraries have not reached. No command is really run."""

import pytest

import run


@pytest.mark.parametrize(("task", "wanted"), [("voice", "serve"), ("test", "pytest"), ("lint", run.UNTYPED_VOICE[0])])
def test_it_says_what_is_left_out_and_goes_on(tmp_path, monkeypatch, capsys, task, wanted):
    done = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(run, "prepare_environment", lambda: tmp_path)
    monkeypatch.setattr(run, "fetch", lambda _, *asked: not set(asked) & set(run.requirements("voice")))
    for name in ("run", "play"):
        monkeypatch.setattr(run, name, lambda *command: done.extend(command))
    monkeypatch.setattr(run.shutil, "which", str)
    run.main([task])
    assert wanted in done
    assert "Left out: Kokoro's and Piper's voices" in capsys.readouterr().out
    assert (tmp_path / "installed-base").exists()
    assert not (tmp_path / "installed-voice").exists()
