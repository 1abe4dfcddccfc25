import pytest

from tests.browser.screen import Screen


@pytest.fixture
def table(bridge):
    """Two spies and three enemies, one of them hidden, just before a fight."""
    table = bridge.table(seed=1)
    table.do("add_spy", name="Linda", weapon="karate", level=2)
    table.do("add_spy", name="Keith", owner="kim")
    table.do("add_enemy", name="Guard")
    table.do("add_enemy", name="Boss", hp=3, gfy_cost=2, weakness="ticklish")
    table.do("add_enemy", name="Sniper", hidden=True)
    return table


@pytest.fixture
def screen(page, table):
    return Screen(page, table)
