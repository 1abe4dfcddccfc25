"""Both edges of every row, and every choice in them. The figures here are the rule book's, not the engine's."""

import pytest

from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.rules.spy_or_die.cast import MOB, at_margin, change, cues, offered, rule, settle
from tests.sitting import do, seen


def edges(*rows):
    return [(margin, *rest) for margins, *rest in rows for margin in margins]


SINGLE = edges(
    # margins, outcome, damage, Flow, the attacker's Adrenaline, the defender's, the defender's advantage
    ((10, 6), "finishing_blow", 3, True, 0, 0, False),
    ((5, 4), "strong_blow", 2, True, 0, 0, False),
    ((3, 2), "good_hit", 1, False, 1, 0, False),
    ((1, 0), "stalemate", 0, False, 1, 0, False),
    ((-1, -2), "blocked", 0, False, 0, 1, False),
    ((-3, -4), "displaced", 0, False, 0, 2, True),
    ((-5, -10), "total_failure", 0, False, 0, 3, False),
)
SINGLE_COLUMNS = ("margin", "outcome", "damage", "flow", "attacker", "defender", "advantage")


@pytest.mark.parametrize(SINGLE_COLUMNS, SINGLE)
def test_an_attack_on_one_enemy(solo, margin, outcome, damage, flow, attacker, defender, advantage):
    assert at_margin(solo, margin, "attack").outcome == outcome
    assert cues(do(solo, "commit"))
    boss = solo.state.enemies["boss"]
    assert (boss.hp, boss.adrenaline, boss.advantage) == (9 - damage, defender, advantage)
    assert (solo.state.pool, solo.state.spies["ida"].heat) == (5 + 3 * flow + attacker, 0)


@pytest.mark.parametrize(SINGLE_COLUMNS, SINGLE)
def test_a_defence_swaps_the_roles_but_gives_no_flow(
    solo, margin, outcome, damage, flow, attacker, defender, advantage
):
    assert at_margin(solo, margin, "defend").outcome == outcome
    assert len(cues(do(solo, "commit"))) == 1
    ida, boss = solo.state.spies["ida"], solo.state.enemies["boss"]
    assert (ida.hp, solo.state.pool, ida.advantage) == (4 - damage, 5 + defender, advantage)
    assert (boss.hp, boss.adrenaline, boss.advantage) == (9, attacker, False)


@pytest.mark.parametrize(
    ("margin", "outcome", "hp", "stunned", "gain", "heat"),
    edges(
        ((10, 7), "rout", [0, 0, 0, 0, 2], False, 3, 0),
        ((6, 5), "cinematic", [2, 2, 2, 2, 2], True, 3, 0),
        ((4, 3), "precision", [1, 1, 2, 2, 2], False, 1, 0),
        ((2, 1), "hit", [1, 2, 2, 2, 2], False, 1, 0),
        ((0,), "hold", [2, 2, 2, 2, 2], False, 1, 0),
        ((-1, -10), "lost_momentum", [2, 2, 2, 2, 2], False, 0, 1),
    ),
)
def test_an_attack_on_several(solo, margin, outcome, hp, stunned, gain, heat):
    assert at_margin(solo, margin, "attack", MOB).outcome == outcome
    assert cues(do(solo, "commit"))
    ida, mob = solo.state.spies["ida"], [solo.state.enemies[goon] for goon in MOB]
    assert [goon.hp for goon in mob] == hp
    assert all(goon.conditions == ["stunned"] * stunned for goon in mob)
    assert (solo.state.pool, ida.heat, ida.exposed, ida.hp) == (5 + gain, heat, bool(heat), 4)


@pytest.mark.parametrize(
    ("margin", "outcome", "achieved", "gain", "heat", "intel"),
    edges(
        ((10, 6), "masterstroke", True, 3, 0, "all"),
        ((5, 4), "clean_success", True, 3, 0, "some"),
        ((3, 2), "success", True, 1, 0, None),
        ((1, 0), "success_at_cost", True, 1, 1, None),
        ((-1, -3), "setback", False, 0, 1, None),
        ((-4, -6), "compromised", False, 0, 2, None),
        ((-7, -10), "disaster", False, 0, 5, None),
    ),
)
def test_a_task(solo, margin, outcome, achieved, gain, heat, intel):
    assert at_margin(solo, margin).outcome == outcome
    assert do(solo, "commit").events[0]["good"] == achieved
    assert (solo.state.pool, solo.state.spies["ida"].heat, seen(solo, "ida")["intel_due"]) == (5 + gain, heat, intel)


def test_the_director_hands_over_the_intel_that_is_due(solo):
    settle(solo, 6)
    settle(solo, 4)
    assert "all of the scene's intel" in offered(solo, "give_intel")[0].label
    assert do(solo, "give_intel", intel="The safe is a decoy.").events[0]["text"] == "Intel: The safe is a decoy."
    assert not offered(solo, "give_intel")


@pytest.mark.parametrize(("margin", "most"), [(6, 2), (4, 1), (2, 0)])
def test_a_blow_gives_only_so_many_extra_effects(solo, margin, most):
    effects = ["wounded", "disarmed", "bleeding"]
    at_margin(solo, margin, "attack")
    with pytest.raises(AgainstTheRules, match="extra effect"):
        do(solo, "commit", effects=effects[: most + 1])
    do(solo, "commit", "ida", effects=effects[:most])
    assert solo.state.enemies["boss"].conditions == effects[:most]


def test_a_table_can_add_a_condition(solo):
    at_margin(solo, 4, "attack")
    with pytest.raises(AgainstTheRules, match="no condition called on_fire"):
        do(solo, "commit", effects=["on_fire"])
    rule(solo, extra_conditions=["On fire"])
    do(solo, "commit", effects=["on_fire"])
    do(solo, "start_scene", difficulty="easy")
    assert solo.state.enemies["boss"].conditions == ["on_fire"]
    do(solo, "clear_conditions", target="boss")
    assert solo.state.enemies["boss"].conditions == []


def test_flow_pays_first_so_two_adrenaline_can_end_the_fight(solo):
    change(solo, "ida", adrenaline=1)
    at_margin(solo, 6, "attack")
    with pytest.raises(AgainstTheRules, match="takes 5 Adrenaline, and there is only 4"):
        do(solo, "commit", choice="end_fight")
    change(solo, "ida", adrenaline=2)
    assert "last_words" in cues(do(solo, "commit", choice="end_fight"))
    assert (solo.state.enemies["boss"].defeated, solo.state.pool, solo.state.spies["ida"].engaged) == (True, 0, [])


@pytest.mark.parametrize(("margin", "kind"), [(5, "attack"), (6, "defend"), (6, "task")])
def test_only_a_spys_finishing_blow_ends_a_duel(solo, margin, kind):
    with pytest.raises(AgainstTheRules, match="not a choice here"):
        settle(solo, margin, kind, choice="end_fight")


def test_an_enemys_escape_is_the_directors_choice(solo):
    at_margin(solo, -5, "attack")
    with pytest.raises(NotYours):
        do(solo, "commit", "ida", choice="escape")
    do(solo, "commit", choice="escape")
    assert (solo.state.spies["ida"].engaged, solo.state.enemies["boss"].adrenaline) == ([], 0)


def test_a_players_quick_commit_does_not_rob_the_director_of_a_choice(solo):
    at_margin(solo, -5, "attack")
    do(solo, "commit", "ida")
    assert solo.state.enemies["boss"].adrenaline == 3
    do(solo, "let_escape")
    assert (solo.state.spies["ida"].engaged, solo.state.enemies["boss"].adrenaline) == ([], 0)

    at_margin(solo, 4, "defend")
    with pytest.raises(NotYours):
        do(solo, "commit", "ida", effects=["bleeding"])
    do(solo, "commit", "ida")
    with pytest.raises(AgainstTheRules, match="1 extra effect"):
        do(solo, "inflict", effects=["bleeding", "wounded"])
    do(solo, "inflict", effects=["bleeding"])
    assert solo.state.spies["ida"].conditions == ["bleeding"]
    with pytest.raises(AgainstTheRules, match="no such choice"):
        do(solo, "inflict", effects=["wounded"])


def test_a_spy_may_escape_an_enemys_total_failure(solo):
    at_margin(solo, -5, "defend", MOB)
    do(solo, "commit", "ida", choice="escape")
    assert (solo.state.spies["ida"].engaged, solo.state.pool) == ([], 5)


@pytest.mark.parametrize(("foes", "reached"), [(2, 2), (5, 4)])
def test_the_ladder_promises_a_rout_of_no_more_than_are_faced(solo, foes, reached):
    at_margin(solo, 1, "attack", MOB[:foes])
    assert seen(solo)["pending"]["ladder"][0]["summary"] == f"{reached} enemies defeated, Flow"


def test_a_rout_takes_the_chosen_first_and_more_only_from_the_director(solo):
    at_margin(solo, 7, "attack", MOB)
    with pytest.raises(NotYours):
        do(solo, "commit", "ida", targets=MOB)
    do(solo, "commit", "ida", targets=["goon-5"])
    assert solo.state.spies["ida"].engaged == ["goon-4"]
    do(solo, "undo")
    assert cues(do(solo, "commit", targets=MOB)).count("last_words") == 5


@pytest.mark.parametrize(("choice", "left"), [("end_fight", []), ("change_engagement", ["goon-5"])])
def test_a_rout_can_end_or_change_the_fight_for_nothing(solo, choice, left):
    settle(solo, 7, "attack", MOB, choice=choice)
    assert (solo.state.spies["ida"].engaged, solo.state.pool, solo.state.enemies["goon-5"].hp) == (left, 8, 2)


def test_a_cinematic_move_can_knock_down_instead(solo):
    settle(solo, 5, "attack", MOB[:2], choice="knock_down")
    assert [solo.state.enemies[goon].conditions for goon in MOB[:3]] == [["knocked_down"], ["knocked_down"], []]


@pytest.mark.parametrize("aim", [{"targets": ["goon-3", "goon-2"]}, {"stun": "goon-3", "targets": ["goon-2"]}])
def test_a_precise_strike_can_stun_the_first_and_hit_the_second(solo, aim):
    at_margin(solo, 3, "attack", MOB[:3])
    for targets, objection in [(MOB[:3], "2 at most"), (["boss"], "not in this fight")]:
        with pytest.raises(AgainstTheRules, match=objection):
            do(solo, "commit", targets=targets)
    do(solo, "commit", choice="stun_and_hit", **aim)
    mob = [solo.state.enemies[goon] for goon in MOB[:3]]
    assert [(goon.hp, goon.conditions) for goon in mob] == [(2, []), (1, []), (2, ["stunned"])]


def test_a_defence_against_many_reads_the_single_table_and_pays_the_first_named(solo):
    assert at_margin(solo, 2, "defend", ["goon-2", "goon-1"]).outcome == "good_hit"
    do(solo, "commit")
    assert [solo.state.enemies[goon].adrenaline for goon in MOB[:2]] == [0, 1]


@pytest.mark.parametrize(
    ("margin", "kind", "enemies"),
    [(-9, "task", None), (-3, "attack", None), (-1, "attack", MOB), (6, "defend", None), (2, "defend", None)],
)
def test_negating_cancels_the_whole_row(solo, margin, kind, enemies):
    at_margin(solo, margin, kind, enemies)
    before = solo.state
    assert cues(do(solo, "commit", "ida", choice="negate"))
    assert (solo.state.spies, solo.state.enemies, solo.state.pool) == (before.spies, before.enemies, 2)


@pytest.mark.parametrize(("margin", "kind"), [(0, "task"), (0, "attack"), (1, "defend"), (-3, "defend")])
def test_only_a_row_against_the_spy_can_be_negated(solo, margin, kind):
    with pytest.raises(AgainstTheRules, match="nothing to negate"):
        settle(solo, margin, kind, choice="negate")


def test_the_price_of_negating_is_a_house_rule(solo):
    rule(solo, negate_cost=6)
    with pytest.raises(AgainstTheRules, match="takes 6"):
        settle(solo, -1, choice="negate")
    rule(solo, negate_cost=1)
    do(solo, "commit", choice="negate")
    assert solo.state.pool == 4


def test_a_spy_dies_at_zero(solo):
    change(solo, "ida", hp=2)
    assert cues(settle(solo, 6, "defend")) == ["spy_down"]
    ida = solo.state.spies["ida"]
    assert (ida.hp, ida.defeated, ida.engaged) == (0, True, [])


@pytest.mark.parametrize(("hp", "left", "gained"), [(4, 1, []), (3, 1, ["overwhelmed"]), (1, 1, ["overwhelmed"])])
def test_flow_turns_a_killing_blow_into_a_new_condition(solo, hp, left, gained):
    had = ["bleeding", "wounded", "stunned", "knocked_down", "disarmed"]
    change(solo, "ida", hp=hp, conditions=had)
    dice = {"talent": [4, 1], "skill": [1], "enemy_talent": [9], "enemy_skill": [9]}
    do(solo, "check", spy="ida", kind="defend", skill="cqc", enemies=["boss"], dice=dice)
    do(solo, "commit")
    ida = solo.state.spies["ida"]
    assert (ida.hp, ida.defeated, ida.conditions) == (left, False, had + gained)
