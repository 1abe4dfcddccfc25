import pytest

from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.sitting import do, seen

SIX = {"attack": [6]}


def test_each_spy_acts_once_then_each_enemy_then_a_new_round(fight):
    do(fight, "add_spy", name="Keith")
    do(fight, "attack", spy="keith", enemy="guard", dice=SIX)
    with pytest.raises(AgainstTheRules, match="already acted"):
        do(fight, "pass", spy="keith")
    with pytest.raises(AgainstTheRules, match="spies' turn"):
        do(fight, "enemy_attack", enemy="guard", spy="linda")
    do(fight, "pass", spy="linda")
    assert (fight.state.phase, fight.state.round) == ("enemies", 1)
    do(fight, "enemy_attack", enemy="guard", spy="linda", card="JS")
    assert (fight.state.phase, fight.state.round) == ("spies", 2)


def test_an_attack_starts_a_fight_but_only_a_spys(table):
    with pytest.raises(AgainstTheRules, match="spies go first"):
        do(table, "enemy_attack", enemy="guard", spy="linda")
    do(table, "attack", spy="linda", enemy="guard", dice=SIX)
    assert (table.state.phase, table.state.round, table.state.enemies["guard"].hp) == ("enemies", 1, 2)


def test_the_last_enemy_ends_the_fight_and_leaves_when_the_next_begins(fight):
    do(fight, "override", target="guard", set={"hp": 1})
    do(fight, "attack", spy="linda", enemy="guard", dice={"attack": [4]})
    assert (fight.state.enemies["guard"].defeated, fight.state.phase) == (True, None)
    do(fight, "add_enemy", name="Guard")
    do(fight, "start_combat")
    assert list(fight.state.enemies) == ["guard-2"]


def test_a_defeated_spy_stays_down_and_a_new_one_is_offered_at_the_partys_level(fight):
    do(fight, "level_up")
    do(fight, "override", target="linda", set={"hp": 1})
    do(fight, "pass", spy="linda")
    do(fight, "enemy_attack", enemy="guard", spy="linda", card="7S")
    do(fight, "take_hit")
    assert (fight.state.spies["linda"].defeated, fight.state.phase) == (True, None)
    for command in ("level_up", "refill"):
        with pytest.raises(AgainstTheRules):
            do(fight, command, spy="linda")
    (offer,) = seen(fight, "ana")["actions"][-1:]
    assert (offer.command["type"], offer.inputs[-1].default) == ("add_spy", 2)


def test_a_level_refills_hp_and_gfy(table):
    do(table, "override", target="linda", set={"hp": 2, "gfy": 0})
    do(table, "level_up")
    linda = table.state.spies["linda"]
    assert (linda.level, linda.gfy, linda.hp) == (2, 2, 5)


@pytest.mark.parametrize(("what", "hp", "gfy"), [("hp", 5, 0), ("gfy", 2, 1), ("both", 5, 1)])
def test_the_gm_refills(table, what, hp, gfy):
    do(table, "override", target="linda", set={"hp": 2, "gfy": 0})
    do(table, "refill", what=what)
    assert (table.state.spies["linda"].hp, table.state.spies["linda"].gfy) == (hp, gfy)


def test_hidden_enemies_and_away_spies_do_not_count(table):
    do(table, "add_spy", name="Keith", away=True)
    do(table, "add_enemy", name="Sniper", hidden=True)
    do(table, "start_combat")
    with pytest.raises(AgainstTheRules, match="no enemy called sniper"):
        do(table, "attack", spy="linda", enemy="sniper")
    do(table, "pass", spy="linda")
    do(table, "pass", enemy="guard")
    assert table.state.round == 2
    do(table, "override", target="sniper", set={"hidden": False})
    do(table, "pass", spy="linda")
    do(table, "pass", enemy="guard")
    assert (table.state.phase, table.state.round) == ("enemies", 2)


def test_a_fight_can_leave_some_out(table):
    do(table, "add_spy", name="Keith")
    do(table, "add_enemy", name="Cook")
    do(table, "start_combat", spies=["linda"], enemies=["cook"])
    for command in ("attack", "gfy"):
        for spy, enemy in [("keith", "cook"), ("linda", "guard")]:
            with pytest.raises(AgainstTheRules, match="not in this fight"):
                do(table, command, spy=spy, enemy=enemy)
    do(table, "attack", spy="linda", enemy="cook", dice=SIX)
    assert table.state.phase is None


def test_running_all_enemies_pauses_only_for_answers(fight):
    for _ in range(7):
        do(fight, "add_enemy", name="Guard", hp=3)
    do(fight, "override", target="linda", set={"hp": 20})
    do(fight, "pass", spy="linda")
    entries = [do(fight, "run_enemies")]
    while fight.state.pending:
        entries.append(do(fight, "take_hit", by="ana"))
    attackers = [event["enemy"] for entry in entries for event in entry.events if "card" in event]
    assert attackers == list(fight.state.enemies)
    assert (fight.state.phase, fight.state.round) == ("spies", 2)


def test_a_question_goes_when_its_subject_does(fight):
    do(fight, "add_spy", name="Keith")
    do(fight, "attack", spy="linda", enemy="guard", dice={"attack": [1]})
    do(fight, "remove", target="linda")
    assert (fight.state.pending, fight.state.phase) == (None, "spies")


def test_the_gm_revives_and_changes_the_turn(fight):
    do(fight, "add_enemy", name="Cook", hp=2)
    do(fight, "gfy", spy="linda", enemy="cook")
    do(fight, "override", target="cook", set={"defeated": False})
    do(fight, "override", target="table", set={"phase": "spies", "round": 4})
    assert (fight.state.enemies["cook"].hp, fight.state.round, fight.state.spies["linda"].acted) == (2, 4, False)


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("pass", {"spy": "keith"}),
        ("pass", {"enemy": "guard"}),
        ("undo", {}),
        ("override", {"target": "linda", "set": {"hp": 9}}),
        ("add_spy", {"name": "Mole", "owner": "bo"}),
        ("level_up", {"spy": "linda"}),
    ],
)
def test_a_player_acts_only_for_their_own_spies(fight, command, fields):
    do(fight, "add_spy", by="bo", name="Keith")
    with pytest.raises(NotYours):
        do(fight, command, by="ana", **fields)


@pytest.mark.parametrize("taken", ["linda", "guard", "table"])
def test_an_id_is_used_once(table, taken):
    with pytest.raises(AgainstTheRules, match="in use"):
        do(table, "add_spy", spy=taken, name="Twin")
