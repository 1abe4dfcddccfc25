"""Which dice a check rolls, and what they count for."""

import pytest

from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.rules.spy_or_die.cast import MOB, change, cues, roll, rule, settle, sizes
from tests.sitting import do

LOW = {"talent": [2], "skill": [2]}
SKILLS = {
    "leverage": ["cqc", "brute_force", "intensity"],
    "finesse": ["marksmanship", "stealth", "agility"],
    "composure": ["toughness", "discipline", "driving"],
    "subterfuge": ["infiltration", "hacking", "deception"],
}


@pytest.mark.parametrize(("rating", "sides"), [(1, 4), (2, 6), (3, 8), (4, 10), (5, 12)])
def test_a_rating_sets_the_die(solo, rating, sides):
    change(solo, "ida", composure=rating)
    assert sizes(roll(solo, talent="composure"))["talent"] == sides


@pytest.mark.parametrize(("talent", "skill"), [(talent, skill) for talent in SKILLS for skill in SKILLS[talent]])
def test_a_skill_rolls_its_own_talents_die_whatever_talent_is_called(solo, talent, skill):
    change(solo, "ida", talents=dict.fromkeys(SKILLS, 1) | {talent: 4})
    other = next(name for name in SKILLS if name != talent)
    dice = sizes(roll(solo, talent=other, skill=skill))
    assert (dice["talent"], dice["skill"]) == (4, 10)


@pytest.mark.parametrize(("gear", "talent"), [(None, "leverage"), ("dart GUN", "leverage"), ("Jammer", "subterfuge")])
def test_the_usual_talent_is_the_gears_focus_or_else_the_skills_own(solo, gear, talent):
    do(solo, "check", spy="ida", kind="task", skill="cqc", gear=gear)
    assert solo.state.pending.talent == talent


@pytest.mark.parametrize(
    ("difficulty", "sides"),
    [("easy", 4), ("medium", 6), ("difficult", 8), ("hard", 10), ("intense", 12), ("impossible", 20)],
)
def test_a_task_faces_the_mission_and_scenario_dice(solo, difficulty, sides):
    do(solo, "start_mission", difficulty=difficulty)
    assert sizes(roll(solo)) == {"talent": 12, "skill": 12, "mission": sides, "scenario": 6}
    do(solo, "commit")
    do(solo, "start_scene", difficulty=difficulty)
    assert sizes(roll(solo))["scenario"] == sides


@pytest.mark.parametrize("kind", ["attack", "defend"])
@pytest.mark.parametrize(
    ("count", "sides"),
    [(1, 4), (2, 6), (3, 6), (4, 8), (6, 8), (7, 10), (9, 10), (10, 12), (12, 12), (13, 20), (30, 20)],
)
def test_the_threat_die_grows_with_the_enemies(solo, kind, count, sides):
    crowd = [f"extra-{number}" for number in range(count)]
    for extra in crowd:
        do(solo, "add_enemy", enemy=extra, name="Extra")
    check = roll(solo, kind, enemies=crowd)
    assert sizes(check) == {"talent": 12, "skill": 12, "mission": 12, "threat": sides}
    assert check.table == ("multiple" if kind == "attack" and count > 1 else "single")


@pytest.mark.parametrize(("kind", "gear"), [("attack", 4), ("defend", 8)])
def test_a_lone_enemy_rolls_its_own_dice_with_armour_or_weapon(solo, kind, gear):
    change(solo, "boss", armor_die=4, weapon_die=8)
    dice = sizes(roll(solo, kind, enemies=["boss"]))
    assert dice == {"talent": 12, "skill": 12, "enemy_talent": 12, "enemy_skill": 10, "enemy_gear": gear}


def test_in_a_crowd_even_a_boss_is_part_of_the_threat_die(solo):
    assert sizes(roll(solo, "attack", enemies=["boss", "goon-1"])).keys() == {"talent", "skill", "mission", "threat"}


def test_heat_three_makes_a_five_and_a_one_count_eight(solo):
    change(solo, "ida", heat=3)
    check = roll(solo, dice={"talent": [1], "skill": [1], "mission": [5], "scenario": [1]})
    assert (check.total, check.against) == (2, 8)


@pytest.mark.parametrize(("past_size", "against"), [(True, 10), (False, 9)])
def test_heat_lifts_a_die_past_its_size_unless_the_table_says_no(solo, past_size, against):
    rule(solo, floor_past_size=past_size)
    change(solo, "ida", heat=5)
    assert roll(solo, "attack", enemies=["goon-1"], dice={"mission": [1], "threat": [1]}).against == against


def test_the_floor_is_the_heat_from_before_the_roll(solo):
    change(solo, "ida", heat=1)
    check = roll(solo, dice={"talent": [12, 12, 1], "skill": [1], "mission": [1], "scenario": [1]})
    assert (check.against, solo.state.spies["ida"].heat) == (2, 2)


def test_a_top_face_explodes_and_flow_pays_once(solo):
    check = roll(solo, dice={"talent": [12, 3], "skill": [1], "mission": [5], "scenario": [5]})
    assert (check.total, check.flow, check.outcome, solo.state.pool) == (16, True, "masterstroke", 8)
    do(solo, "commit")
    assert (solo.state.pool, solo.state.spies["ida"].heat) == (8, 0)
    assert not roll(solo, dice=LOW).flow


def test_the_directors_dice_never_explode(solo):
    check = roll(solo, dice={**LOW, "mission": [12], "scenario": [10]})
    assert (check.against, check.flow) == (22, False)


@pytest.mark.parametrize(("setting", "natural", "bought"), [("all", 2, 3), ("bought", 0, 1), ("none", 0, 0)])
def test_later_explosions_cost_heat_as_the_table_chooses(solo, setting, natural, bought):
    rule(solo, explosion_heat=setting)
    roll(solo, dice={"talent": [12, 12, 11], "skill": [12, 1]})
    assert (solo.state.spies["ida"].heat, solo.state.pool) == (natural, 8)
    do(solo, "boost", die="talent", dice={"talent": [1]})
    assert (solo.state.spies["ida"].heat, solo.state.pool) == (bought, 7)


@pytest.mark.parametrize(
    ("gear", "faces", "sides", "adds", "flow"),
    [
        ("Dart gun", [6, 2], 6, 8, True),
        ("Sabre", [4], 4, 4, False),
        ("Harpoon", [9, 3], 10, 3, False),
        ("Harpoon", [10, 10], 10, 10, False),
        ("Jammer", [2, 8], 8, 2, False),
    ],
)
def test_only_proficient_gear_gives_its_full_die_and_explodes(solo, gear, faces, sides, adds, flow):
    check = roll(solo, gear=gear, dice={**LOW, "gear": faces})
    assert (sizes(check)["gear"], check.total, check.flow) == (sides, 4 + adds, flow)


def test_gear_that_the_spy_lacks_is_refused(solo):
    with pytest.raises(AgainstTheRules, match="carries no Laser"):
        roll(solo, gear="Laser")


def test_only_the_director_adds_a_bonus_and_its_die_does_not_explode(solo):
    with pytest.raises(NotYours):
        roll(solo, by="ida", bonus=2)
    check = roll(solo, bonus=-1, bonus_die=6, dice={**LOW, "bonus": [6]})
    assert (check.total, check.flow) == (9, False)


def test_advantage_keeps_the_higher_first_face_and_only_that_explodes(solo):
    settle(solo, -3, "defend")
    do(solo, "start_scene", difficulty="easy")
    assert roll(solo, dice={"talent": [2, 9], "skill": [2]}).total == 4, "a task leaves it for the next attack"
    do(solo, "commit", verdict="success")
    check = roll(solo, "attack", enemies=["goon-1"], dice={"talent": [12, 12, 5], "skill": [2]})
    talent = [(face.face, face.dropped, face.exploded) for face in check.rolls if face.name == "talent"]
    assert talent == [(12, False, True), (12, True, False), (5, False, False)]
    assert (check.total, solo.state.spies["ida"].advantage) == (19, False)


def test_a_displacing_enemy_has_advantage_on_its_next_attack_against_anyone(team):
    settle(team, -3, "attack")
    dice = {**LOW, "enemy_talent": [2, 9], "enemy_skill": [1]}
    assert roll(team, "attack", enemies=["boss"], dice=dice).against == 3
    do(team, "commit")
    assert roll(team, "defend", "max", enemies=["boss"], dice=dice).against == 10
    assert not team.state.enemies["boss"].advantage


def test_lost_momentum_marks_the_spy_and_sources_are_used_up_together(team):
    settle(team, -1, "attack", MOB[:2])
    change(team, "goon-3", advantage=True)
    do(team, "start_scene", difficulty="easy")
    dice = {**LOW, "mission": [1], "threat": [1, 3, 4]}
    assert roll(team, "defend", "max", enemies=["goon-1"], dice=dice).against == 2
    do(team, "commit")
    assert roll(team, "defend", enemies=["goon-3"], dice=dice).against == 4
    assert (team.state.spies["ida"].exposed, team.state.enemies["goon-3"].advantage) == (False, False)


def test_a_real_face_must_be_on_the_die(solo):
    with pytest.raises(AgainstTheRules, match="A d8 has no 9"):
        roll(solo, "attack", enemies=MOB, dice={"threat": [9]})


def test_every_enemy_attack_is_a_cue_when_called_and_when_rolled(solo):
    called = do(solo, "call_check", spy="ida", kind="defend", talent="finesse", enemies=["boss"])
    rolled = do(solo, "check", spy="ida", kind="defend", skill="agility", dice=LOW)
    assert cues(called) == cues(rolled) == ["enemy_threatens"]
    assert rolled.events[0]["enemy"] == "boss"


def test_real_dice_that_are_not_called_for_are_named_and_must_be_possible(solo):
    with pytest.raises(AgainstTheRules, match="No die has a 50"):
        roll(solo, dice={"threat": [50]})
    roll(solo, dice={"threat": [3]})
    assert solo.log.entry(solo.log.seq).events[-1].text.endswith("(threat).")


def test_even_a_task_cannot_name_an_unknown_enemy(solo):
    with pytest.raises(AgainstTheRules, match="no enemy called"):
        roll(solo, enemies=["nobody"])


def test_an_absent_spy_has_no_adrenaline_to_set(team):
    change(team, "zed", away=True)
    with pytest.raises(AgainstTheRules, match="no share"):
        change(team, "zed", adrenaline=1)
