import os

import pytest

from tests.harness import Bridge
from tests.listening.servers import Transcriber


@pytest.fixture(scope="package")
def _heard_by_a_server(tmp_path_factory):
    with Transcriber() as transcriber, Bridge(tmp_path_factory.mktemp("listening") / "data") as bridge:
        yield bridge, transcriber


@pytest.fixture
def transcriber(_heard_by_a_server):
    bridge, transcriber = _heard_by_a_server
    bridge.ask("PATCH", "/api/listening", transcriber.choice)
    transcriber.reset()
    return transcriber


@pytest.fixture
def listener(_heard_by_a_server, transcriber):
    """A bridge that decodes and gates each clip for real, then sends it to `transcriber`."""
    return _heard_by_a_server[0]


@pytest.fixture
def whisper():
    assert os.environ.get("EARPIECE_WHISPER"), "Set EARPIECE_WHISPER to the folder of a Whisper base model."
    return os.environ["EARPIECE_WHISPER"]
