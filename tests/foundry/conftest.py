from contextlib import ExitStack

import pytest

from tests.foundry.server import FoundryServer
from tests.foundry.world import World
from tests.harness import launch_browser


@pytest.fixture(scope="module")
def browser(playwright):
    """`foundry.test` is the stand-in under a name that is not localhost, as a hosted Foundry's is."""
    with launch_browser(playwright, "--host-resolver-rules=MAP foundry.test 127.0.0.1", "--no-proxy-server") as chromium:
        yield chromium


@pytest.fixture
def make_world(browser, bridge):
    """An uncaught error on any user's page fails the test."""
    with ExitStack() as stack:

        def make(game="mega-spies", generation=14, bridge=bridge, **options):
            server = stack.enter_context(FoundryServer(generation))
            return stack.enter_context(World(browser, server, bridge, game, **options))

        yield make
