import gc
import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright

from earpiece.tables.folder import open_store
from earpiece.tables.lobby import Lobby
from tests.browser.screen import LAPTOP
from tests.harness import Bridge, launch_browser

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Chromium without its windows opens a page for under half the work. Benchmarks keep the whole browser, as GMs do.
if shell := shutil.which("chromium-headless-shell"):
    os.environ.setdefault("EARPIECE_BROWSER", shell)
# Containers often set this, and every bridge would compile the source anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every module and test again


@pytest.fixture
def lobby(tmp_path):
    """Tables on a real SQLite file, without a server."""
    with open_store(tmp_path / "lobby") as store:
        yield Lobby(store)


@pytest.fixture(scope="session")
def _shared_bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("bridge") / "data") as running:
        yield running


@pytest.fixture(scope="module")
def bridge(_shared_bridge):
    """One that tests share. Each file finds it with no tables, whichever files came before."""
    yield _shared_bridge
    for table in _shared_bridge.ask("GET", "/api/tables")["tables"]:
        _shared_bridge.ask("DELETE", f"/api/tables/{table['id']}")


@pytest.fixture
def own_bridge(tmp_path):
    """One that a test may stop, or change the settings of."""
    with Bridge(tmp_path / "data") as running:
        yield running


# Not for the session: Playwright's loop would be in the way of the asyncio tests that follow.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    with launch_browser(playwright) as chromium:
        yield chromium


@pytest.fixture
def page(browser):
    """A laptop's window. An uncaught error in the page fails the test."""
    errors = []
    with browser.new_context(viewport=LAPTOP) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert not errors
