import pytest

from tests.sitting import do


@pytest.fixture
def table(lobby):
    """Linda, whom Ana plays, and a guard with 3 HP. No fight is on yet."""
    table = lobby.create("mega-spies", seed=1)
    do(table, "add_spy", name="Linda", owner="ana")
    do(table, "add_enemy", name="Guard", hp=3)
    return table


@pytest.fixture
def fight(table):
    do(table, "start_combat")
    return table
