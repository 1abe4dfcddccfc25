from types import SimpleNamespace

import pytest

from earpiece.llm import Model, health, loading, pace, tokens
from earpiece.tables.store import Store
from tests.mock_llm import MockLLM


@pytest.fixture(autouse=True)
def no_provider_of_the_developers(monkeypatch):
    for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY", "EARPIECE_MODEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("EARPIECE_LOCAL_SERVERS", "none")


@pytest.fixture
def store():
    scratch = Store(None)
    yield scratch
    scratch.close()


@pytest.fixture
def mock():
    with MockLLM("Hello.") as server:
        yield server


@pytest.fixture
async def model(store, mock):
    chosen = Model(store)
    await chosen.choose({"url": mock.url, "model": "mock"})
    yield chosen
    await chosen.close()


@pytest.fixture
def clock(monkeypatch):
    now = SimpleNamespace(seconds=1000.0)
    for module in (health, loading, pace, tokens):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now.seconds, time=lambda: now.seconds))
    return now
