"""The tables themselves, what is made from them, and the words that ask for it."""

from random import Random

import pytest

from earpiece import schemas
from earpiece.banter.content_filter import ContentFilter
from earpiece.missions import files, lab
from earpiece.rules.games import GAMES
from earpiece.whispers.book import book_of, called_up
from earpiece.whispers.dealer import Dealer, mark, slots_of
from earpiece.whispers.making import Maker
from earpiece.whispers.surprise import surprise
from earpiece.whispers.wishes import Wish, choice_in, wish_in


@pytest.fixture(params=GAMES)
def game(request):
    return request.param


def maker(game):
    return Maker(book_of(game), Dealer(Random(0)))


def test_every_line_is_new_has_known_slots_and_suits_a_family(game):
    book = book_of(game)
    lines = [*book.complications, *(line for each in (*book.deeds, *book.places) for line in each.complications)]
    assert len(set(lines)) == len(lines) > 170
    assert set().union(*map(slots_of, lines)) == {"spy", "ally", "weapon", "enemy", "person"}
    entries = [*lines, *book.yes, *book.no, *book.people, *book.trades, *book.foes, *book.places, *book.plots]
    entries += [*book.fights, *book.lulls, *book.anywhere, *book.any_trade]
    assert all(called_up([foe for foe in book.foes if foe.rank == "crowd"], place.crowd) for place in book.places)
    assert [entry for entry in entries if not ContentFilter("family").allows(str(entry))] == []


def test_every_place_person_and_foe_makes_a_valid_scene(game):
    making, book = maker(game), book_of(game)
    scenes = [making.scene(place.name, "Next") for place in book.places] + [making.scene("the zeppelin " * 15)]
    assert [scene["title"] for scene in scenes[:-1]] == [place.scene["title"] for place in book.places]
    scenes += [{"title": "X", "enemies": [foe.sheet | book.ranks[foe.rank]]} for foe in book.foes]
    scenes += [{"title": "X", "people": [person]} for person in book.people]
    for scene in scenes:
        schemas.check(scene, f"missions/{game}.json#/$defs/scene", "It")
        assert not slots_of(str(scene))


def test_a_second_visit_and_a_second_sniper_get_new_words(game):
    making = maker(game)
    first, second = making.scene("the docks"), making.scene("the docks")
    assert not set(first["read_aloud"].split("\n\n")) & set(second["read_aloud"].split("\n\n"))
    assert not set(map(str, first["people"][0]["tells"])) & set(map(str, second["people"][0]["tells"]))
    making = maker(game)
    assert making.enemy("a sniper")[0] != (again := making.enemy("a sniper"))[0]
    assert again[1]["name"] == "Sniper"


def test_an_enemy_comes_in_the_number_asked_for(game):
    assert "per_spy" not in maker(game).enemy("a guard")[1]
    assert maker(game).enemy("some guards")[1]["per_spy"]
    sheet = maker(game).enemy("some angry postmen")[1]
    assert (sheet["name"], sheet["per_spy"]) == ("Angry Postman", True)


def test_a_spent_table_gives_the_oldest_line_that_was_never_told():
    dealer = Dealer(Random(0))
    first, second, _ = (dealer.deal(["a", "b", "c"]) for _ in range(3))
    dealer.heard = [mark(first)]
    assert dealer.deal(["a", "b", "c"]) == second


def test_a_topic_that_is_off_limits_is_never_dealt():
    dealer = Dealer(Random(0), [], ContentFilter(off_limits=("wasps",)))
    assert {dealer.deal(["A wasp.", "A goose."]) for _ in range(5)} == {"A goose."}


def test_every_plot_makes_a_mission_that_saves_and_that_bots_can_win(game):
    missions = {mission["title"]: mission for mission in (surprise(game, seed) for seed in range(40))}
    assert len(missions) == len(book_of(game).plots)
    assert surprise(game, 7) == surprise(game, 7)
    won = []
    for seed, mission in enumerate(missions.values()):
        assert files.read(files.written(mission).encode()).mission == mission
        assert not slots_of(str(mission))
        assert [bool(scene["intel"]) for scene in mission["scenes"]] == [True] * 3
        [runs] = lab.simulate(mission, 2, seed, GAMES[game].playbook.bot.habits, 1)
        won.append(lab.overall(mission, runs).won.value)
    assert sum(won) / len(won) > 0.8


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("I need a customs officer", Wish("person", "a customs officer")),
        ("OK, give me a grumpy lighthouse keeper, please.", Wish("person", "a grumpy lighthouse keeper")),
        ("I need a security guard", Wish("person", "a security guard")),
        ("I need someone to talk to", Wish("person")),
        ("I need a sniper", Wish("enemy", "a sniper")),
        ("give me some police", Wish("enemy", "some police")),
        ("I need an angry butcher", Wish("enemy", "an angry butcher")),
        ("I need an enemy", Wish("enemy")),
        ("they went to the docks instead", Wish("scene", "the docks")),
        ("They\u2019re heading for the sewers", Wish("scene", "the sewers")),
        ("the players want to go to Gary's shed instead", Wish("scene", "Gary's shed")),
        ("give me a scene", Wish("scene")),
        ("is the door locked?", Wish("oracle", "is the door locked")),
        ("oracle, can I trust her?", Wish("oracle", "can I trust her")),
        ("What have they missed?", Wish("missed")),
        ("what clues haven't they found yet", Wish("missed")),
        ("throw a complication at them", Wish("complications")),
        ("they're leaving and heading for the harbour", Wish("scene", "the harbour")),
        ("I need a couple of guards", Wish("enemy", "some guards")),
        ("give me a name for the organist", Wish("person", "an organist")),
        ("who could they run into here", Wish("person")),
        ("would the guard notice?", Wish("oracle", "would the guard notice")),
        ("the window opens, yes or no?", Wish("oracle", "the window opens")),
        ("any ideas for what could go wrong", Wish("complications")),
        ("what goes wrong?", Wish("complications")),
        *((text, None) for text in ("I need a beer", "give me a minute", "give me a security check", "I need a spy")),
        *((text, None) for text in ("they went to bed", "is it my turn?", "did you order the pizza?", "can I attack?")),
        ("does a hit do two damage?", None),
    ],
)
def test_words_ask_for_what_they_say(game, text, wish):
    assert wish_in(text, book_of(game)) == wish


def test_a_whisper_is_taken_only_by_name():
    said = ("use the second complication", "take complication 3", "use that whisper", "use the second one")
    assert [choice_in(text) for text in said] == [1, 2, 0, None]
