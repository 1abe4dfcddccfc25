"""A correction changes what the GM changed, and what depends on it. Nothing else."""

import pytest

from earpiece.rules.refusals import AgainstTheRules
from earpiece.tables.corrections import forms
from earpiece.tables.previews import preview
from tests.rules.spy_or_die import cast
from tests.sitting import as_sent, do, seen


@pytest.fixture
def fight(lobby):
    table = lobby.create("mega-spies", seed=1)
    for name in ("Ann", "Bob", "Cy"):
        do(table, "add_spy", name=name, owner=name.lower())
    for name, hp in (("G1", 1), ("G2", 1), ("Tank", 5)):
        do(table, "add_enemy", name=name, hp=hp)
    do(table, "start_combat")
    return table


def attack(table, spy, enemy, face):
    return str(do(table, "attack", spy=spy, enemy=enemy, dice={"attack": [face]}).seq)


def draw(table, enemy, spy, card):
    return str(do(table, "enemy_attack", enemy=enemy, spy=spy, card=card).seq)


def pass_(table, *spies):
    for spy in spies:
        do(table, "pass", spy=spy)


def hp(table):
    return {key: one.hp for key, one in (table.state.spies | table.state.enemies).items()}


def shown(table, step, **fields):
    return as_sent(preview(table, {"type": "amend", "step": step, **fields}))


def test_a_new_question_is_asked_of_its_owner_and_later_play_waits(fight):
    pass_(fight, "ann", "bob", "cy")
    step = draw(fight, "g1", "ann", "KS")
    draw(fight, "g2", "bob", "2S")
    do(fight, "take_hit")
    [question] = shown(fight, step, set={"verdict": "hit"})["questions"]
    assert question == {"prompt": "Ann can dodge with a Simon, or take the hit.", "supposed": "Take the hit"}
    do(fight, "amend", step=step, set={"verdict": "hit"})
    assert (fight.state.pending.awaiting, len(seen(fight)["later"]), hp(fight)["ann"]) == ("ann", 1, 5)
    do(fight, "dodge", "ann", simon="Simon Pegg")
    assert (fight.state.pending, hp(fight)["ann"], hp(fight)["bob"]) == (None, 5, 4)
    assert fight.state.drawn == {"table": ["KS", "2S"]}


def test_a_ruling_that_a_correction_raises_is_the_gms_to_make(fight):
    do(fight, "override", target="tank", set={"invincible": "a mirror suit"})
    step = attack(fight, "ann", "g1", 6)
    attack(fight, "bob", "g2", 6)
    do(fight, "amend", step=step, set={"enemy": "tank"})
    assert fight.state.pending.kind == "ruling"
    do(fight, "rule", circumvents=True)
    assert [hp(fight)[key] for key in ("g1", "g2", "tank")] == [1, 0, 4]


def test_an_enemy_who_stands_again_has_missed_its_turns(fight):
    pass_(fight, "ann", "bob")
    step = attack(fight, "cy", "g1", 6)
    draw(fight, "g2", "ann", "KS")
    draw(fight, "tank", "ann", "QS")
    attack(fight, "ann", "g2", 6)
    do(fight, "amend", step=step, set={"enemy": "tank"})
    assert [hp(fight)[key] for key in ("g1", "g2", "tank")] == [1, 0, 4]
    assert (fight.state.round, fight.state.phase, fight.state.spies["ann"].acted) == (2, "spies", True)


def test_only_the_action_whose_target_has_gone_is_dropped(fight):
    step = attack(fight, "ann", "g1", 1)
    do(fight, "accept_miss")
    attack(fight, "bob", "g1", 6)
    pass_(fight, "cy")
    draw(fight, "g2", "ann", "2S")
    do(fight, "take_hit")
    assert shown(fight, step, set={"verdict": "hit"})["dropped"] == ["Bob hits G1."]
    do(fight, "amend", step=step, set={"verdict": "hit"})
    assert (hp(fight)["ann"], hp(fight)["g1"], fight.state.phase) == (4, 0, "enemies")


def test_a_preview_names_each_value_and_plays_nothing(fight):
    step = attack(fight, "ann", "g1", 6)
    before = fight.state
    changes = shown(fight, step, set={"enemy": "tank"})["values"]
    assert [list(change.values()) for change in changes] == [
        ["G1: HP", "0", "1"],
        ["G1: Defeated", "yes", "no"],
        ["Tank: HP", "5", "4"],
    ]
    assert fight.state is before
    pass_(fight, "bob")
    with pytest.raises(AgainstTheRules, match="moved on"):
        do(fight, "amend", step=step, set={"enemy": "tank"}, seen=int(step))


def test_a_later_draw_keeps_its_card_though_a_correction_has_taken_it(fight):
    pass_(fight, "ann", "bob", "cy")
    step = draw(fight, "g1", "ann", "KS")
    draw(fight, "g2", "bob", "QS")
    assert [event["card"] for event in do(fight, "amend", step=step, set={"card": "QS"}).events[:2]] == ["QS", "QS"]


def test_an_old_attack_keeps_its_old_target_and_a_hidden_name_stays_hidden(lobby):
    table = lobby.create("mega-spies")
    do(table, "add_spy", name="Ann", owner="ann")
    for name in ("Guard", "Cook"):
        do(table, "add_enemy", name=name)
    step = attack(table, "ann", "guard", 6)
    do(table, "end_combat")
    do(table, "start_combat")
    new = do(table, "add_enemy", name="Guard", hidden=True).events[0]["enemy"]
    do(table, "override", target=new, set={"name": "The Mole"})
    do(table, "amend", step=step, set={"verdict": "miss"})
    assert [enemy["name"] for enemy in seen(table, "ann")["enemies"].values()] == ["Guard", "Cook"]
    assert "Mole" not in str(as_sent(table.timeline("ann", 100)))


def test_an_overruled_save_says_so(fight):
    attack(fight, "cy", "tank", 1)
    step = str(do(fight, "save_fumble", dice={"save": [2]}).seq)
    told = do(fight, "amend", step=step, set={"verdict": "hit"}).events[0]
    assert (told["text"], told["working"]) == (
        "Cy saves it: by the GM's word.",
        ["1 + 2 = 3. The GM overrules the miss."],
    )


def test_an_answer_that_is_taken_back_is_asked_again(fight):
    pass_(fight, "ann", "bob", "cy")
    draw(fight, "g1", "ann", "2S")
    step = str(do(fight, "take_hit").seq)
    draw(fight, "g2", "bob", "KS")
    do(fight, "amend", step=step, drop=True)
    do(fight, "dodge", "ann")
    assert (hp(fight)["ann"], fight.state.enemies["g2"].acted) == (5, True)


def test_a_correction_that_changes_nothing_says_so_and_leaves_no_entry(fight):
    step = attack(fight, "ann", "tank", 5)
    for same in ({"enemy": "tank"}, {"verdict": "hit"}, {"dice": {"attack": [5]}}):
        with pytest.raises(AgainstTheRules, match="changes nothing"):
            do(fight, "amend", step=step, set=same)
    assert fight.log.seq == int(step)


def test_a_doubled_answer_is_refused_and_one_that_names_no_question_is_not(fight):
    pass_(fight, "ann", "bob", "cy")
    draw(fight, "g1", "ann", "2S")
    [take] = [one.command for one in fight.view(None).actions if one.command["type"] == "take_hit"]
    do(fight, **take)
    draw(fight, "g2", "bob", "3S")
    with pytest.raises(AgainstTheRules, match="answered already"):
        do(fight, **take)
    do(fight, "take_hit")
    assert [hp(fight)[key] for key in ("ann", "bob")] == [4, 4]


@pytest.fixture
def heist():
    table = cast.mission("ida", "max")
    cast.change(table, "table", pool=9)
    return table


def test_what_was_bought_stays_as_bought(heist):
    dice = {"talent": [2], "skill": [3], "mission": [4], "scenario": [2]}
    step = cast.roll(heist, dice=dice).action
    do(heist, "climb")
    do(heist, "commit")
    outcome = next(e for e in do(heist, "amend", step=step, set={"dice": {"mission": [3]}}).events if "good" in e)
    assert (outcome["total"], outcome["against"], heist.state.pool, heist.state.spies["ida"].heat) == (6, 5, 9, 1)


@pytest.mark.parametrize(("choice", "pool", "asked"), [("stand", 0, False), ("drop", 2, True)])
def test_a_payment_that_can_no_longer_be_met_is_the_gms_choice(heist, choice, pool, asked):
    cast.change(heist, "table", pool=2)
    cast.change(heist, "ida", hp=1)
    step = cast.at_margin(heist, 2).action
    do(heist, "commit")
    cast.at_margin(heist, 3, "defend")
    do(heist, "commit", choice="negate")
    change = {"set": {"verdict": "setback"}}
    [unpaid] = shown(heist, step, **change)["unpaid"]
    assert "spends 3 Adrenaline to negate" in unpaid
    with pytest.raises(AgainstTheRules, match="stand or to drop"):
        do(heist, "amend", step=step, **change)
    do(heist, "amend", step=step, unpaid=choice, **change)
    assert (heist.state.pool, bool(heist.state.pending), heist.state.spies["ida"].hp) == (pool, asked, 1)


def test_a_calls_talent_and_a_bonus_of_nothing_can_be_corrected(heist):
    call = str(do(heist, "call_check", spy="ida", kind="task", talent="finesse", bonus=2).seq)
    dice = {"talent": [3], "skill": [3], "mission": [1], "scenario": [1]}
    step = cast.roll(heist, dice=dice).action
    assert "set.talent" in [blank.name for blank in forms(heist.game, heist.log, call)[0].inputs]
    do(heist, "amend", step=step, set={"bonus": 0})
    do(heist, "amend", step=call, set={"talent": "composure"})
    assert (heist.state.pending.total, heist.state.pending.talent) == (6, "composure")


def test_a_later_check_keeps_its_dice_though_its_engagement_has_grown(heist):
    cast.change(heist, "goon-1", hp=1)
    step = cast.at_margin(heist, 2, "attack", ["goon-1"]).action
    do(heist, "commit")
    later = cast.at_margin(heist, 0, "attack", ["boss"])
    do(heist, "amend", step=step, set={"verdict": "stalemate"})
    now = heist.state.pending
    assert (now.rolls, now.table, heist.state.enemies["goon-1"].hp) == (later.rolls, "single", 1)


def test_a_row_with_a_new_choice_is_put_to_its_player(heist):
    step = cast.at_margin(heist, 2, "attack").action
    do(heist, "commit")
    cast.settle(heist, 2, spy="max")
    do(heist, "amend", step=step, set={"verdict": "finishing_blow"})
    assert (heist.state.pending.awaiting, heist.state.enemies["boss"].hp) == ("ida", 9)
    do(heist, "commit", "ida", choice="end_fight")
    assert (heist.state.pending, heist.state.later, heist.state.enemies["boss"].hp) == (None, None, 0)


def test_a_fight_goes_on_without_the_attack_that_opened_it(fight):
    do(fight, "end_combat")
    step = attack(fight, "ann", "g1", 6)
    attack(fight, "bob", "g2", 6)
    do(fight, "amend", step=step, drop=True)
    assert (fight.state.phase, hp(fight)["g2"], fight.state.enemies["g1"].fighting) == ("spies", 0, True)


def test_while_later_play_waits_the_hidden_stay_hidden_and_no_decree_is_lost(fight):
    pass_(fight, "ann", "bob", "cy")
    step = draw(fight, "g1", "ann", "KS")
    do(fight, "override", target="tank", set={"hidden": True})
    do(fight, "amend", step=step, set={"verdict": "hit"})
    assert list(seen(fight, "ann")["enemies"]) == ["g1", "g2"]
    with pytest.raises(AgainstTheRules, match="needs its answer first"):
        do(fight, "override", target="cy", set={"hp": 4})
    assert "end_combat" not in [action.command["type"] for action in fight.view(None).actions]


def test_an_action_that_goes_after_an_answer_is_named(fight):
    step = attack(fight, "ann", "tank", 6)
    attack(fight, "bob", "g1", 6)
    do(fight, "amend", step=step, set={"enemy": "g1", "dice": {"attack": [3]}})
    assert do(fight, "save_fumble", dice={"save": [6]}).events[-1]["text"] == "1 action goes: “Bob hits G1.”"


def test_a_preview_shows_a_changed_card_a_spent_answer_and_a_second_turn(fight):
    first = attack(fight, "ann", "tank", 6)
    attack(fight, "bob", "tank", 6)
    assert shown(fight, first, set={"spy": "bob"})["cautions"] == ["Bob acts twice in this round, by the GM's word."]
    pass_(fight, "cy")
    step = draw(fight, "g1", "ann", "2S")
    do(fight, "dodge", simon="Pegg")
    told = {change["before"]: change["after"] for change in shown(fight, step, set={"card": "QS"})["results"]}
    assert (told["2 of spades"], told["Pegg says Ann dodges!"]) == ("Queen of spades", "no longer happens")


def test_an_advantage_goes_with_the_row_that_gave_it(heist):
    step = cast.at_margin(heist, -4, "attack").action
    do(heist, "commit")
    dice = {"talent": [3], "skill": [3], "enemy_talent": [2, 9], "enemy_skill": [2]}
    assert cast.roll(heist, "defend", enemies=["boss"], dice=dice).against == 11
    do(heist, "amend", step=step, set={"verdict": "stalemate"})
    assert heist.state.pending.against == 4


def test_an_advantage_that_a_correction_gives_waits_for_a_new_roll(heist):
    step = cast.at_margin(heist, 0, "attack").action
    do(heist, "commit")
    cast.settle(heist, 0, "defend")
    do(heist, "amend", step=step, set={"verdict": "displaced"})
    while heist.state.pending:
        do(heist, "commit")
    assert heist.state.enemies["boss"].advantage
