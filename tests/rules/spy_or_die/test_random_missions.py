"""Solo and team missions played at random, by the GM and by players, against what must always hold."""

from collections import Counter
from random import Random

import pytest

from tests.rules.spy_or_die.cast import SHEET, change, mission, rule
from tests.sitting import do, random_command, seen

WEIGHTS = {"turn": 10, "answer": 12, "extra": 5, "scene": 3}


def play_one(table, random, players):
    by = random.choice([None, None, *players])
    actions = [action for action in seen(table, by)["actions"] if action.group in WEIGHTS]
    if not actions:
        return None
    (action,) = random.choices(actions, [WEIGHTS[action.group] for action in actions])
    return do(table, by=by, **random_command(random, action))


def restock(table, random, players):
    state = table.state
    if not state.pending and (len(state.active_spies()) < len(players) or random.random() < 0.02):
        for key in state.spies:
            change(table, key, defeated=False)
        do(table, "start_mission", difficulty=random.choice(["easy", "hard", "impossible"]))
    if len(state.active_enemies()) < 3:
        dice = random.choice([{}, {"talent_die": 8, "skill_die": 6, "weapon_die": 4, "armor_die": 4}])
        do(table, "add_enemy", name="Guard", hp=random.randint(1, 4), adrenaline=random.randint(0, 4), **dice)


def check_table(state):
    assert state.pool >= 0
    assert all(enemy.adrenaline >= 0 and enemy.defeated == (enemy.hp == 0) for enemy in state.enemies.values())
    for spy in state.spies.values():
        assert 0 <= spy.heat <= 5
        assert 0 <= spy.hp <= 4
        assert len(set(spy.conditions)) == len(spy.conditions)
        assert len(set(spy.engaged)) == len(spy.engaged)
        assert set(spy.engaged) <= state.active_enemies().keys()


def check_arithmetic(check):
    totals = Counter(spy=check.bonus)
    for die in check.dice:
        *earlier, newest = (face for face in check.rolls if face.name == die.name and not face.dropped)
        assert all(face.exploded and face.value == die.sides for face in earlier)
        assert not newest.exploded
        assert newest.value < die.sides if die.explodes else not earlier
        for face in (*earlier, newest):
            assert face.value == max(face.face, die.floor) + face.boost
            totals[die.side] += face.value
    lead = totals["spy"] - totals["director"]
    assert (check.total, check.margin) == (totals["spy"], -lead if check.defending else lead)
    assert check.flow == any(face.exploded for face in check.rolls)


def check_step(before, after, entry):
    was, now, verb = before.pending, after.pending, entry.command["type"]
    if verb in ("boost", "climb", "press"):
        bought = sum(face.boost for face in now.rolls) - sum(face.boost for face in was.rolls)
        assert adrenaline(before) - adrenaline(after) == bought - 3 * (now.flow - was.flow)
    if verb == "commit" and was.flow:
        assert not after.spies[was.spy].defeated
    if any(before.spies[key].heat < spy.heat == 5 for key, spy in after.spies.items()):
        assert {spy.heat for spy in after.active_spies().values()} <= {0, 5}
    assert all("cue" in event for event in entry.events if event["kind"].endswith("_defeated"))


def adrenaline(state):
    return state.pool + sum(enemy.adrenaline for enemy in state.enemies.values())


@pytest.mark.parametrize(
    ("players", "own_tools"),
    [(["ida"], {"fade", "savant", "last_resort"}), (["ida", "max", "zed"], {"lend_die", "overwatch", "split_party"})],
    ids=["solo", "team"],
)
def test_whatever_is_offered_keeps_the_rules(players, own_tools):
    seen = set()
    for seed in range(4):
        random, table = Random(seed), mission(*players, seed=seed)
        do(table, "add_spy", name="Absent", away=True, **SHEET)
        rule(table, explosion_heat=["all", "bought"][seed % 2], floor_past_size=seed < 2)
        for _ in range(600):
            before = table.state
            if entry := play_one(table, random, players):
                seen |= {entry.command["type"], entry.command.get("choice"), *entry.command}
                check_step(before, table.state, entry)
            check_table(table.state)
            if table.state.pending:
                check_arithmetic(table.state.pending)
            restock(table, random, players)
    assert seen >= own_tools | {"boost", "reroll", "climb", "press", "negate", "called", "run_enemies"}
    assert len(seen & {"fade", "savant", "last_resort", "lend_die", "overwatch", "split_party"}) == 3
