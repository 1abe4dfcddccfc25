import pytest

from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.sitting import do, seen


def attack(table, face, enemy="guard", **fields):
    return do(table, "attack", spy="linda", enemy=enemy, dice={"attack": [face]}, **fields)


@pytest.mark.parametrize(("face", "hits"), [(1, False), (3, False), (4, True), (6, True)])
def test_four_or_more_hits_and_less_is_a_fumble(fight, face, hits):
    attack(fight, face)
    assert fight.state.enemies["guard"].hp == 3 - hits
    assert (fight.state.pending and fight.state.pending.kind) == (None if hits else "fumble")


@pytest.mark.parametrize(("first", "second", "saved"), [(3, 2, False), (3, 3, True), (1, 4, False), (1, 5, True)])
def test_a_save_needs_six_on_both_dice(fight, first, second, saved):
    attack(fight, first)
    entry = do(fight, "save_fumble", description="I meant to trip", dice={"save": [second]})
    assert fight.state.enemies["guard"].hp == 3 - saved
    assert entry.events[0]["description"] == "I meant to trip"
    assert (fight.state.pending, fight.state.phase) == (None, "enemies")


def test_a_fumble_holds_play_until_the_miss_is_accepted(fight):
    opened = attack(fight, 2)
    with pytest.raises(AgainstTheRules, match="save the fumble"):
        do(fight, "enemy_attack", enemy="guard", spy="linda")
    answer = do(fight, "accept_miss", by="ana")
    assert (fight.state.enemies["guard"].hp, fight.state.phase) == (3, "enemies")
    assert answer.events[0]["action"] == opened.events[0]["action"]


@pytest.mark.parametrize("face", [0, 7])
def test_a_die_has_only_its_own_faces(fight, face):
    with pytest.raises(AgainstTheRules, match=f"A d6 has no {face}"):
        attack(fight, face)
    assert not fight.state.spies["linda"].acted


def test_a_spare_face_must_be_possible_too(fight):
    with pytest.raises(AgainstTheRules, match="A d6 has no 9"):
        do(fight, "attack", spy="linda", enemy="guard", dice={"attack": [4, 9]})


def test_the_gm_rules_on_each_blow_to_an_invincible_enemy(fight):
    do(fight, "override", target="guard", set={"invincible": "a mirror suit"})
    for circumvents, hp in [(False, 3), (True, 2), (False, 2)]:
        attack(fight, 5)
        with pytest.raises(NotYours):
            do(fight, "rule", by="ana", circumvents=True)
        do(fight, "rule", circumvents=circumvents)
        assert fight.state.enemies["guard"].hp == hp
        do(fight, "pass", enemy="guard")


def test_a_saved_fumble_and_a_joker_need_a_ruling_too(fight):
    do(fight, "override", target="guard", set={"invincible": "a mirror suit"})
    attack(fight, 3)
    do(fight, "save_fumble", dice={"save": [6]})
    do(fight, "rule", circumvents=True)
    do(fight, "enemy_attack", enemy="guard", spy="linda", card="joker")
    do(fight, "rule", circumvents=True)
    assert fight.state.enemies["guard"].hp == 1


def test_gfy_ignores_hp_and_invincibility_and_takes_the_turn(fight):
    do(fight, "add_enemy", name="Boss", hp=9, invincible="tenure")
    do(fight, "gfy", spy="linda", enemy="boss")
    assert fight.state.enemies["boss"].defeated
    assert (fight.state.spies["linda"].gfy, fight.state.phase) == (0, "enemies")


@pytest.mark.parametrize(("cost", "refusal"), [(2, "costs 2 GFY, and Linda has 1"), (None, "No amount")])
def test_gfy_must_meet_the_cost_which_players_can_see(fight, cost, refusal):
    do(fight, "add_enemy", name="Boss", gfy_cost=cost)
    assert seen(fight, "ana")["enemies"]["boss"]["gfy_cost"] == cost
    with pytest.raises(AgainstTheRules, match=refusal):
        do(fight, "gfy", spy="linda", enemy="boss")


def test_gfy_can_be_free_and_works_outside_a_fight(table):
    do(table, "add_enemy", name="Intern", gfy_cost=0)
    do(table, "gfy", spy="linda", enemy="intern")
    assert (table.state.enemies["intern"].defeated, table.state.spies["linda"].gfy, table.state.phase) == (
        True,
        1,
        None,
    )


def test_a_house_rule_frees_gfy_from_the_turn(fight):
    do(fight, "house_rules", set={"gfy_takes_turn": False})
    do(fight, "add_enemy", name="Boss")
    do(fight, "gfy", spy="linda", enemy="boss")
    assert (fight.state.phase, fight.state.spies["linda"].acted) == ("spies", False)


def test_players_report_dice_only_where_the_table_allows(fight):
    with pytest.raises(NotYours):
        attack(fight, 6, by="ana")
    do(fight, "house_rules", set={"players_report_dice": True})
    with pytest.raises(NotYours):
        attack(fight, 1, by="ana", verdict="hit")
    attack(fight, 6, by="ana")
    assert fight.state.enemies["guard"].hp == 2
