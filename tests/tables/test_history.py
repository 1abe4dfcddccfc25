from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import json

from earpiece.rules.refusals import AgainstTheRules, Malformed
from earpiece.tables.corrections import REACH, forms
from earpiece.tables.lobby import Lobby
from earpiece.tables.patches import diff, patched
from tests.sitting import as_sent, do


@pytest.fixture
def fight(lobby):
    table = lobby.create("mega-spies", seed=1)
    do(table, "add_spy", name="Linda", owner="ana")
    do(table, "add_enemy", name="Guard", hp=3)
    do(table, "add_enemy", name="Cook", hp=3)
    do(table, "start_combat")
    return table


def attack(table, face=None):
    return do(table, "attack", spy="linda", enemy="guard", **({"dice": {"attack": [face]}} if face else {}))


def hp(table):
    return [table.state.spies["linda"].hp, *(enemy.hp for enemy in table.state.enemies.values())]


def struck(table):
    return [entry["seq"] for entry in as_sent(table.timeline(None, 100)) if entry["struck"] and entry["role"] == "play"]


keys = st.sampled_from("abc")
documents = st.recursive(
    st.none() | st.integers(2, 4) | st.lists(keys, max_size=2), lambda inner: st.dictionaries(keys, inner)
)


@given(documents, documents)
def test_a_patch_gives_the_later_document(before, after):
    assert patched(before, json.decode(json.encode(diff(before, after)))) == after


def test_a_patch_keeps_the_order_of_characters():
    before, after = {"spies": {"a": 1, "b": 2}}, {"spies": {"b": 2, "a": 1}}
    assert list(patched(before, diff(before, after))["spies"]) == ["b", "a"]


def test_undo_and_redo_behave_like_two_stacks_across_snapshots_and_restarts(lobby, fight):
    random, done, undone = Random(3), [fight.state], []
    for turn in range(300):
        move = random.choice(["play", "play", "undo", "undo", "redo"])
        if move == "play":
            do(fight, "override", target="linda", set={"hp": turn + 1})
            done, undone = [*done, fight.state], []
        elif move == "undo" and len(done) > 1:
            do(fight, "undo")
            undone.append(done.pop())
        elif move == "redo" and undone:
            do(fight, "redo")
            done.append(undone.pop())
        fight = Lobby(lobby.store).table(fight.id)
        assert fight.state == done[-1]
        assert bool(fight.log.redoable) == bool(undone)


def test_undo_brings_back_a_defeated_spy_and_the_open_question(fight):
    do(fight, "override", target="linda", set={"hp": 1})
    do(fight, "pass", spy="linda")
    do(fight, "enemy_attack", enemy="guard", spy="linda", card="7S")
    before = fight.state
    hit = do(fight, "take_hit")
    assert do(fight, "undo").strikes == [hit.seq]
    assert fight.state == before


def test_dice_after_an_undo_are_new(fight):
    faces = set()
    for _ in range(20):
        faces.add(attack(fight).events[0]["rolls"][0]["face"])
        do(fight, "undo")
    assert len(faces) > 3


def test_there_is_an_end_to_undo_and_redo(lobby):
    table = lobby.create("mega-spies")
    for command in ("undo", "redo"):
        with pytest.raises(AgainstTheRules, match=f"nothing to {command}"):
            do(table, command)


def test_rewind_goes_to_any_moment_even_an_undone_one(fight):
    hit = attack(fight, 6)
    after_hit = fight.state
    do(fight, "rewind", to=1)
    assert (fight.state.enemies, struck(fight)) == ({}, [2, 3, 4, 5])
    do(fight, "add_enemy", name="Robot")
    do(fight, "rewind", to=hit.seq)
    assert (fight.state, struck(fight)) == (after_hit, [7])
    do(fight, "undo")
    assert hp(fight) == [5, 3, 3]


def test_moving_an_attack_keeps_its_dice_and_what_followed(fight):
    step = str(attack(fight, 2).seq)
    do(fight, "save_fumble", dice={"save": [5]})
    do(fight, "enemy_attack", enemy="guard", spy="linda", card="2C")
    do(fight, "take_hit")
    before = fight.state
    entry = do(fight, "amend", step=step, set={"enemy": "cook"}, reason="She said the cook")
    assert hp(fight) == [4, 3, 2]
    assert (entry.events[0]["action"], entry.events[-1]["reason"]) == (step, "She said the cook")
    do(fight, "undo")
    assert (fight.state, struck(fight)) == (before, [entry.seq])


def test_a_verdict_drops_answers_that_are_no_longer_asked_for(fight):
    step = str(attack(fight, 1).seq)
    do(fight, "accept_miss")
    do(fight, "amend", step=step, set={"verdict": "hit"})
    assert hp(fight) == [5, 2, 3]
    do(fight, "amend", step=step, set={"dice": {"attack": [2]}})
    assert (hp(fight), fight.state.pending.kind) == ([5, 3, 3], "fumble")


def test_later_actions_that_no_longer_fit_are_dropped_and_named(fight):
    do(fight, "override", target="cook", set={"hp": 1})
    step = str(attack(fight, 6).seq)
    do(fight, "pass", enemy="cook")
    entry = do(fight, "amend", step=step, set={"enemy": "cook"})
    assert entry.events[-1]["text"].endswith("1 action goes: “Cook passes.”")


def test_a_correction_is_headed_by_its_roll(lobby):
    table = lobby.create("mega-spies")
    do(table, "add_spy", name="Linda")
    do(table, "add_enemy", name="Guard", hp=3)
    entry = attack(table, 6)
    assert forms(table.game, table.log, str(entry.seq))[0].label == entry.events[1]["text"] != entry.events[0]["text"]


def test_a_reroll_rolls_new_dice(fight):
    step = str(attack(fight, 6).seq)
    faces = {do(fight, "amend", step=step, reroll=True).events[0]["rolls"][0]["face"] for _ in range(20)}
    assert len(faces) > 3


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [({"enemy": "nobody"}, AgainstTheRules), ({"hp": 1}, Malformed), ({"type": "gfy"}, Malformed)],
)
def test_a_bad_amendment_changes_nothing(fight, changes, refusal):
    entry = attack(fight, 6)
    with pytest.raises(refusal):
        do(fight, "amend", step=str(entry.seq), set=changes)
    assert (fight.log.seq, hp(fight)) == (entry.seq, [5, 2, 3])


def test_amendments_reach_only_so_far(fight):
    step = str(attack(fight, 6).seq)
    assert [blank.name for blank in forms(fight.game, fight.log, step)[0].inputs] == [
        *("set.verdict", "set.enemy", "set.spy", "set.description", "set.dice.attack", "reroll", "reason")
    ]
    for _ in range(REACH):
        do(fight, "shuffle")
    assert forms(fight.game, fight.log, step) == []
    with pytest.raises(AgainstTheRules, match="Rewind"):
        do(fight, "amend", step=step, reroll=True)


def test_the_gm_chooses_whether_players_see_overrides(fight):
    for shown in (True, False):
        do(fight, "house_rules", set={"show_overrides": shown})
        do(fight, "override", target="linda", set={"hp": 4}, reason="Bad oysters")
        assert as_sent(fight.timeline(None, 1))[0]["events"][0]["reason"] == "Bad oysters"
        assert ("Bad oysters" in str(as_sent(fight.timeline("ana", 1)))) == shown


def test_a_dossier_reaches_every_enemy_of_an_actor(fight):
    do(fight, "add_enemy", name="Clone", actor="Actor.1")
    do(fight, "dossier", actor="Actor.1", set={"invincible": "a mirror suit"})
    do(fight, "add_enemy", name="Clone", actor="Actor.1")
    assert [enemy.invincible for enemy in fight.state.enemies.values()] == [None, None, *["a mirror suit"] * 2]
    with pytest.raises(Malformed, match="holds only"):
        do(fight, "dossier", actor="Actor.1", set={"hp": 2})
