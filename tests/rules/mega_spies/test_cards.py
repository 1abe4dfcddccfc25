import pytest

from earpiece.rules.mega_spies.simons import key_of
from earpiece.rules.refusals import AgainstTheRules, NotYours
from tests.sitting import do, seen


def draw(table, card=None, spy="linda"):
    while table.state.phase == "spies":
        do(table, "pass", spy=next(key for key, waiting in table.state.spies.items() if not waiting.acted))
    return do(table, "enemy_attack", enemy="guard", spy=spy, **({"card": card} if card else {}))


@pytest.mark.parametrize("card", ["JS", "QD", "KH", "AS"])
def test_faces_and_aces_miss_without_holding_play(fight, card):
    draw(fight, card)
    assert (fight.state.spies["linda"].hp, fight.state.pending, fight.state.round) == (5, None, 2)


def test_a_joker_hurts_the_attacker(fight):
    draw(fight, "joker")
    assert (fight.state.enemies["guard"].hp, fight.state.spies["linda"].hp) == (2, 5)


@pytest.mark.parametrize("card", ["2C", "10H"])
def test_a_number_card_hurts_unless_dodged(fight, card):
    draw(fight, card)
    assert fight.state.pending.kind == "dodge"
    with pytest.raises(NotYours):
        do(fight, "take_hit", by="bo")
    do(fight, "take_hit", by="ana")
    assert fight.state.spies["linda"].hp == 4


def test_an_ace_can_be_described_later_and_once(fight):
    draw(fight, "AS")
    with pytest.raises(NotYours):
        do(fight, "describe_ace", by="bo", description="Mine")
    entry = do(fight, "describe_ace", by="ana", description="The shot opens the door")
    assert entry.events[0]["description"] == "The shot opens the door"
    with pytest.raises(AgainstTheRules):
        do(fight, "describe_ace", description="And a window")


def test_a_card_stays_out_until_a_player_shuffles(fight):
    draw(fight, "KH")
    with pytest.raises(AgainstTheRules, match="King of hearts is not in the deck"):
        draw(fight, "KH")
    do(fight, "shuffle", by="ana")
    draw(fight, "KH")
    assert seen(fight, "ana")["decks"]["table"] == {"left": 53, "number": 36, "face": 11, "ace": 4, "joker": 2}


def test_a_deck_is_52_cards_and_two_jokers_and_reshuffles_when_empty(fight):
    cards = []
    for _ in range(55):
        cards += [event["card"] for event in draw(fight).events if "card" in event]
        if fight.state.pending:
            do(fight, "dodge")
        do(fight, "override", target="guard", set={"hp": 3})
    assert (len(set(cards[:54])), cards[:54].count("joker")) == (53, 2)
    assert seen(fight, None)["decks"]["table"]["left"] == 53


def test_each_spy_can_have_a_deck(fight):
    do(fight, "house_rules", set={"deck_each": True})
    do(fight, "add_spy", name="Keith")
    draw(fight, "KH")
    draw(fight, "KH", spy="keith")
    do(fight, "shuffle", by="ana")
    assert {spy: deck["left"] for spy, deck in seen(fight, None)["decks"].items()} == {"linda": 54, "keith": 53}


def test_a_simon_works_once_in_a_session(fight):
    draw(fight, "2C")
    do(fight, "dodge", simon="Beyoncé")
    draw(fight, "3C")
    with pytest.raises(AgainstTheRules, match="Linda has already used Beyoncé"):
        do(fight, "dodge", simon="  BEYONCE! ")
    do(fight, "dodge", simon="Cher")
    do(fight, "new_session", simon_theme="breakfast cereals")
    draw(fight, "4C")
    do(fight, "dodge", simon="Cher")
    assert (fight.state.spies["linda"].hp, seen(fight, "ana")["simon_theme"]) == (5, "breakfast cereals")


def test_the_gm_can_free_a_simon_and_one_said_aloud_is_on_honour(fight):
    for card, simon in [("2C", "Cher"), ("3C", ""), ("4C", " ")]:
        draw(fight, card)
        do(fight, "dodge", simon=simon)
    assert seen(fight, "ana")["simons"] == [{"name": "Cher", "used_by": "Linda"}]
    do(fight, "free_simon", simon="cher")
    assert seen(fight, "ana")["simons"] == []


@pytest.mark.parametrize(
    ("one", "other"),
    [("Mr. T", "mr t"), ("O'Neil", "O\u02bcneil"), ("Björk", "BJØRK"), ("Straße", "STRASSE"), ("❤️", "❤")],
)
def test_spelling_makes_no_new_simon(one, other):
    assert key_of(one) == key_of(other)


@pytest.mark.parametrize(
    ("one", "other"), [("孫悟空", "貝吉塔"), ("राम", "रोम"), ("ガキ", "カキ"), ("🐶", "🐱"), ("!!!", "?")]
)
def test_any_script_keeps_simons_apart(one, other):
    assert key_of(one) != key_of(other)
