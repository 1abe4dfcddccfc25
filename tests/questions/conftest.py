import pytest

from tests.sitting import do, new_spy


@pytest.fixture
def fight(lobby):
    """Mega Spies: Ana's Linda has been hit once, and it is the second round."""
    table = lobby.create(game="mega-spies", seed=1)
    do(table, "new_session", simon_theme="a famous dog")
    do(table, "add_spy", name="Linda", owner="ana", level=2, weapon="karate")
    do(table, "add_spy", name="Keith", owner="bob")
    do(table, "add_enemy", name="Pilot")
    do(table, "add_enemy", name="Big Boss", hp=3, gfy_cost=2, invincible="classified", weakness="classified")
    do(table, "add_enemy", name="Sniper", hidden=True, hp=7)
    do(table, "start_combat")
    for spy in ("linda", "keith"):
        do(table, "pass", spy=spy)
    do(table, "enemy_attack", enemy="pilot", spy="linda", card="7H")
    do(table, "take_hit")
    do(table, "enemy_attack", enemy="big-boss", spy="keith", card="8H")
    do(table, "dodge", simon="Lassie")
    return table


@pytest.fixture
def mission(lobby):
    """Spy or Die: Ana's Vera has boosted a die and still had a setback."""
    table = lobby.create(game="spy-or-die", seed=1)
    do(table, "add_spy", owner="ana", **new_spy("spy-or-die"))
    do(table, "add_spy", owner="bob", **new_spy("spy-or-die") | {"name": "Max"})
    do(table, "add_enemy", name="Pilot")
    do(table, "start_mission", difficulty="hard")
    dice = {"talent": [1], "skill": [1], "mission": [3], "scenario": [3]}
    do(table, "check", spy="vera", kind="task", talent="finesse", skill="stealth", dice=dice)
    do(table, "boost", die="talent", amount=2)
    do(table, "commit")
    return table
