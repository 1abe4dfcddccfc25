"""Play that holds on to what people chose, and cards that show all their arithmetic."""

import pytest

from earpiece.rules.refusals import AgainstTheRules, Malformed
from tests.rules.spy_or_die import cast
from tests.sitting import do, seen


@pytest.fixture
def fight(lobby):
    table = lobby.create("mega-spies", seed=1)
    for name in ("Ann", "Bob"):
        do(table, "add_spy", name=name, owner=name.lower())
    do(table, "add_enemy", name="Guard", count=2, hp=2)
    do(table, "start_combat")
    return table


@pytest.fixture
def heist():
    return cast.mission("ida", "max")


def told(entry):
    return " ".join(text for event in entry.events for text in (event["text"], *event.get("working", ())))


def test_two_aces_are_two_offers(fight):
    do(fight, "override", target="table", set={"phase": "enemies"})
    do(fight, "enemy_attack", enemy="guard-1", spy="ann", card="AS")
    do(fight, "enemy_attack", enemy="guard-2", spy="bob", card="AH")
    for player in ("ann", "bob"):
        assert do(fight, "describe_ace", player, description="a cartwheel").events[0]["spy"] == player


def test_a_surplus_face_is_named(fight):
    assert "did not call for: 5 (attack)" in told(
        do(fight, "attack", spy="ann", enemy="guard-1", dice={"attack": [4, 5]})
    )


def test_namesakes_are_numbered(fight):
    for name in ("Guard 1", "Cook", "Cook"):
        do(fight, "add_enemy", name=name)
    assert [enemy.name for enemy in fight.state.enemies.values()] == ["Guard 1", "Guard 2", "Guard 3", "Cook", "Cook 2"]


def test_an_override_tells_what_came_of_it(fight):
    assert "Full HP 2" in told(do(fight, "override", target="guard-1", set={"max_hp": 1}))


def test_a_new_game_session_keeps_the_simon_theme(fight):
    do(fight, "new_session", simon_theme="cheeses")
    do(fight, "new_session")
    assert fight.state.simon_theme == "cheeses"


def test_only_cards_that_are_in_the_deck_can_be_reported(fight):
    do(fight, "override", target="table", set={"phase": "enemies"})
    do(fight, "enemy_attack", enemy="guard-1", spy="ann", card="KS")
    [blank] = fight.game.real_dice(fight.state, {"type": "enemy_attack", "enemy": "guard-2", "spy": "ann"})
    assert ("King of spades" in blank.labels, "King of hearts" in blank.labels) == (False, True)


@pytest.mark.parametrize(
    ("fields", "message"),
    [({}, "Name must be given."), ({"name": "Cy", "good_at": ["x" * 300]}, "Good at, item 1 must be at most 200")],
)
def test_a_refusal_has_no_field_names(fight, fields, message):
    with pytest.raises(Malformed, match=message):
        do(fight, "add_spy", **fields)


def test_a_second_call_waits_behind_an_attack(heist):
    do(heist, "call_check", spy="ida", kind="defend", talent="finesse", enemies=["boss"])
    do(heist, "call_check", spy="ida", kind="task", talent="composure")
    cast.settle(heist, 0, "defend")
    assert heist.state.spies["ida"].call.talent == "composure"


def test_enemies_do_not_reach_across_a_split_party(heist):
    with pytest.raises(AgainstTheRules, match="a group already"):
        do(heist, "split_party", spies=["ida", "max"])
    do(heist, "split_party", spies=["ida"])
    assert not cast.offered(heist, "run_enemies")


def test_a_check_shows_its_sums(heist):
    cast.change(heist, "ida", heat=3)
    dice = {"talent": [5], "skill": [4], "gear": [2], "mission": [1], "scenario": [6]}
    entry = do(heist, "check", spy="ida", kind="task", skill="agility", gear="Sabre", bonus=2, dice=dice)
    assert entry.events[0]["working"] == [
        "Finesse 5 + Agility 4 + Sabre 2 (unproficient, so a d4) + bonus 2 = 13",
        "Mission 3 (Heat floor) + Scenario 6 = 9",
    ]


def test_a_rout_counts_those_who_fell_and_the_last_ends_the_fight(heist):
    do(heist, "withdraw", targets=["boss", *cast.MOB[2:]])
    entry = cast.settle(heist, 7, "attack", cast.MOB[:2])
    assert "2 enemies defeated" in told(entry)
    assert entry.events[-1]["winner"] == "spies"


def test_a_defence_says_who_gains_the_adrenaline(heist):
    assert "Ida +1 Adrenaline" in told(cast.settle(heist, -1, "defend"))


def test_an_escape_and_a_lone_spys_death_are_marked():
    table = cast.mission("ida")
    cast.settle(table, -5, "attack", choice="escape")
    assert seen(table)["enemies"]["boss"]["escaped"]
    cast.change(table, "ida", hp=1)
    assert cast.settle(table, 2, "defend").events[-1]["winner"] == "enemies"


def test_dice_that_an_enemy_never_rolls_are_marked(heist):
    cast.change(heist, "goon-1", weapon_die=8)
    assert seen(heist, "ida")["enemies"]["goon-1"]["idle_dice"]


def test_real_dice_are_exactly_those_of_the_check(heist):
    command = {"type": "check", "spy": "ida", "kind": "attack", "skill": "agility", "enemies": ["goon-1"]}
    labels = [blank.label for blank in heist.game.real_dice(heist.state, command)]
    assert labels == ["Finesse d12", "Agility d12", "Mission d12", "Threat d4"]


def test_with_nothing_to_spend_or_choose_an_exchange_is_one_command_a_side():
    table = cast.mission("ida")
    cast.change(table, "table", pool=0)
    [attack] = [one.command for one in cast.offered(table, "check", "ida") if one.label == "Attack"]
    dice = {"talent": [2], "skill": [2], "mission": [3], "threat": [2]}
    do(table, by="ida", **attack, skill="agility", enemies=["goon-1"], dice=dice)
    assert not table.state.pending
    entry = do(table, **cast.offered(table, "run_enemies")[0].command)
    assert [event["kind"] for event in entry.events[:2]] == ["call", "check"]


def test_a_change_is_told_in_the_panels_words():
    table = cast.mission("ida")
    told = [
        do(table, "house_rules", set={"floor_past_size": False, "explosion_heat": "bought"}),
        do(table, "override", target="boss", set={"armor_die": 6, "defeated": False}),
        do(table, "override", target="ida", set={"engaged": ["goon-1"]}),
    ]
    assert [entry.events[0]["text"] for entry in told] == [
        "House rules: “Heat can lift a die past its size” off, Explosions in Flow that cost Heat: Only bought ones.",
        "The GM changes Boss: Armour die d6, not defeated.",
        "The GM changes Ida: engaged Goon-1.",
    ]
