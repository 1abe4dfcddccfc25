"""Models arriving from a hub on loopback."""

from random import Random

import pytest

from earpiece.voice.workers.messages import NotLoaded
from tests.listening.servers import Hub

fetch = pytest.importorskip("earpiece.voice.workers.downloads", reason="The voice extra is not installed.").fetch

MODEL = Random(1).randbytes(300_000)


@pytest.fixture
def hub(monkeypatch):
    with Hub({"model.onnx": MODEL, "notes.json": b"{}"}) as server:
        template = server.origin + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server


def download(folder, paths=("onnx/model.onnx",)):
    reports = []
    fetch("maker/model", paths, folder, reports.append, optional=["notes.json", "absent.txt"])
    return [status.progress for status in reports if status.progress is not None]


def cut_off(hub, folder):
    hub.cut_at = 200_000
    with pytest.raises(NotLoaded, match=r"did not finish\. Check the connection"):
        download(folder)
    assert not (folder / "model.onnx").exists()
    hub.cut_at, hub.sent = None, 0


def test_a_download_shows_progress_and_happens_once(hub, tmp_path):
    progress = download(tmp_path)
    assert progress == sorted(progress)
    assert progress[0] < progress[-1] == 1
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == hub.files
    hub.requests.clear()
    assert (download(tmp_path), hub.requests) == ([], [])


@pytest.mark.parametrize(("resumes", "sent"), [(True, 100_000), (False, 300_000)])
def test_a_download_that_was_cut_off_goes_on_where_the_hub_allows(hub, tmp_path, resumes, sent):
    hub.resumes = resumes
    cut_off(hub, tmp_path)
    download(tmp_path)
    assert ((tmp_path / "model.onnx").read_bytes(), hub.sent) == (MODEL, sent)


def test_halves_of_two_versions_are_never_joined(hub, tmp_path):
    cut_off(hub, tmp_path)
    hub.files["model.onnx"] = MODEL[::-1]
    download(tmp_path)
    assert (tmp_path / "model.onnx").read_bytes() == MODEL[::-1]


def test_a_missing_file_and_an_unusable_folder_are_named(hub, tmp_path):
    with pytest.raises(NotLoaded, match=r"maker/model has no other\.bin"):
        download(tmp_path, ["other.bin"])
    (tmp_path / "file").touch()
    with pytest.raises(NotLoaded, match="cannot be saved in"):
        download(tmp_path / "file")
