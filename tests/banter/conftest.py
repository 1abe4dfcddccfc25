import pytest

from tests.harness import Bridge
from tests.mock_llm import MockLLM


@pytest.fixture(scope="package")
def modelled_bridge(tmp_path_factory):
    with MockLLM() as mock, Bridge(tmp_path_factory.mktemp("banter") / "data", **mock.environment) as bridge:
        assert bridge.ask("POST", "/api/llm/test")["ok"]
        yield bridge, mock


@pytest.fixture
def talker(modelled_bridge):
    """A bridge whose model is `mock`. No table of an earlier test is left to write ahead."""
    bridge, mock = modelled_bridge
    mock.reply, mock.first_token = mock.taunts, 0
    mock.requests.clear()
    bridge.ask("PATCH", "/api/llm", {"url": mock.url, "key": ""})
    yield bridge
    for table in bridge.ask("GET", "/api/tables")["tables"]:
        bridge.ask("DELETE", f"/api/tables/{table['id']}")
    bridge.ask("PATCH", "/api/speech", {"engine": "browser"})
    assert "Traceback" not in bridge.log.read_text()


@pytest.fixture
def mock(modelled_bridge, talker):
    return modelled_bridge[1]
