from contextlib import ExitStack

import pytest

from tests.foundry.server import FoundryServer
from tests.foundry.world import World
from tests.harness import launch_browser
from tests.missions import samples


@pytest.fixture(scope="module")
def browser(playwright):
    """`foundry.test` is the stand-in under a name that is not localhost, as a hosted Foundry's is."""
    names = ["--host-resolver-rules=MAP foundry.test 127.0.0.1", "--no-proxy-server"]
    microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    with launch_browser(playwright, *names, *microphone) as chromium:
        yield chromium


@pytest.fixture
def make_world(browser, bridge):
    """An uncaught error on any user's page fails the test."""
    with ExitStack() as stack:

        def make(game="mega-spies", generation=14, bridge=bridge, **options):
            server = stack.enter_context(FoundryServer(generation))
            return stack.enter_context(World(browser, server, bridge, game, **options))

        yield make


@pytest.fixture
def fight(make_world):
    """Makes a world of Mega Spies in which Ann's Linda and Bob's Keith face two guards of 2 HP, and its GM."""

    def make(dice3d=False, **options):
        world = make_world(**options)
        gm = world.join("gm", dice3d=dice3d)
        gm.scene()
        for name, owner in (("Linda", "ann"), ("Keith", "bob")):
            gm.actor(name, "spy", owner)
            gm.drop(name)
        gm.actor("Guard", "enemy", hp={"value": 2, "max": 2})
        gm.drop("Guard", 2)
        world.key("Guard (2)")
        return world, gm.caught_up()

    return make


@pytest.fixture
def heist(make_world):
    """A mission's first fight, on a map with no tokens yet, and its GM."""
    world = make_world()
    gm = world.join("gm")
    gm.scene()
    world.table.do("open_mission", mission=samples.mission(samples.HEIST))
    world.table.do("enter_scene")
    return world, gm.caught_up()
