import pytest

from tests.harness import Bridge
from tests.mock_llm import MockLLM


@pytest.fixture(scope="package")
def modelled(tmp_path_factory):
    with MockLLM() as mock, Bridge(tmp_path_factory.mktemp("people") / "data", **mock.environment) as bridge:
        assert bridge.ask("POST", "/api/llm/test")["ok"]
        yield bridge, mock
    assert "Traceback" not in bridge.log.read_text()


@pytest.fixture
def mock(modelled):
    bridge, mock = modelled
    bridge.ask("PATCH", "/api/llm", {"url": mock.url, "key": ""})  # forgets an earlier test's faults
    mock.reply = "Hm. I could not say."
    mock.requests.clear()
    return mock
