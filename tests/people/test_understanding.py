"""Whom words are for, and which topic they are about."""

import pytest
from msgspec import convert

from benchmarks.people import QUESTIONS, graded
from earpiece.missions import files
from earpiece.people.addressing import address_in, put_in_a_mouth
from earpiece.people.topics import best_match
from earpiece.people.vocabulary import small_talk
from earpiece.rules.mission.people import Person, Topic

VANE, PENN, PELL = Person("Margot Vane"), Person("Sir Aldous Penn"), Person("Mrs Pell the customs officer")
MOTH = Person("The Stenographer", called=("moth",))
PEOPLE = [VANE, PENN, PELL, MOTH, Person("Guard 1", captive=True)]


@pytest.mark.parametrize(
    ("text", "person", "words", "how"),
    [
        ("Vane, who knew my route?", VANE, "who knew my route?", None),
        ("vane who knew my route", VANE, "who knew my route", None),
        ("Vain, who knew?", VANE, "who knew?", None),
        ("Who knew my route, Margot?", VANE, "Who knew my route?", None),
        ("Excuse me, Sir Aldous: what about Vane?", PENN, "what about Vane?", None),
        ("hello moth", MOTH, "hello", None),
        ("I ask the customs officer about the bag", PELL, "Tell me about the bag.", None),
        ("Nadia asks Penn if he saw Vane", PENN, "Nadia asks Penn if he saw Vane", None),
        ("I walk up to Penn and ask him about the car", PENN, "Tell me about the car.", None),
        ('I sit down next to Penn and say "sad day"', PENN, "sad day", None),
        ("I wave Pell over and quietly ask about the bag", PELL, "Tell me about the bag.", None),
        ("I try to get Penn to open up", PENN, "I try to get Penn to open up", "charm"),
        ("I want to have a quiet word with Penn", PENN, "Hello.", None),
        ("Nadia bows to Penn and asks about the car", PENN, "Tell me about the car.", None),
        ("I talk to Mrs Pell", PELL, "Hello.", None),
        ("I ask her about Penn", VANE, "Tell me about Penn.", None),
        ("I ask about Penn", VANE, "Tell me about Penn.", None),
        ("I threaten her", VANE, "I threaten her", "threat"),
        ("Penn, talk or I'll shoot", PENN, "talk or I'll shoot", "threat"),
        ("I slip Pell a fifty", PELL, "I slip Pell a fifty", "bribe"),
        ("Pell, I'm from the ministry", PELL, "I'm from the ministry", "lie"),
        ("I try to sweet-talk the moth", MOTH, "I try to sweet-talk the moth", "charm"),
    ],
)
def test_words_find_their_person(text, person, words, how):
    assert address_in(text, PEOPLE, VANE, {"guard"})[:3] == (person, words, how)


@pytest.mark.parametrize(
    "text",
    [
        "I shoot Penn",
        "I punch her",
        "I stop Penn and break his arm",
        "Penn attacks Nadia",
        "I pick Vane's pocket",
        "Vane's gun is loaded",
        "should we ask Vane about the gun?",
        "don't threaten Penn",
        "I think that Penn did it",
        "Guard, you fight like a sofa",  # another guard is still standing
        "Nadia says I attack the guard",
        "",
        "?!",
    ],
)
def test_moves_and_table_talk_are_for_nobody(text):
    assert address_in(text, PEOPLE, VANE, {"guard", "nadia"}) is None


def test_the_gm_puts_words_in_a_mouth():
    assert put_in_a_mouth("as Vane: Soon.", PEOPLE)[:2] == (VANE, "Soon.")
    assert put_in_a_mouth('The moth says "Lamp."', PEOPLE)[:2] == (MOTH, "Lamp.")
    assert put_in_a_mouth("Vane, who says so?", PEOPLE) is None


def test_questions_find_their_topics():
    marks = [mark for mark, _ in graded(QUESTIONS / "tuned.txt")]
    assert marks.count("right") > 0.9 * len(marks)


def test_a_slip_of_the_keys_still_finds_its_topic():
    assert best_match("what about the viaduckt", [Topic("the viaduct", "At ten.")], ()).plain


def test_a_past_tense_or_the_words_of_an_evasion_find_their_topic():
    grave, gun = Topic("the grave", "Dry."), Topic("the gun", "Loaded.", "It is a large-print edition.")
    assert best_match("who dug that?", [grave], [gun]).topic == grave
    assert best_match("an edition of what?", [grave], [gun]).topic == gun


@pytest.mark.parametrize(
    ("question", "title"),
    [("who gave her away?", "the traitor"), ("ever ridden a pony?", "horses"), ("do you like jazz?", None)],
)
def test_an_idiom_or_a_word_in_no_list_finds_its_topic(question, title):
    match = best_match(question, [Topic("the traitor", "Not I."), Topic("horses", "Never mind.")], ())
    assert (match and match.topic.title) == title


def test_guessing_at_a_secret_confirms_nothing():
    assert best_match("Is it a mop?", (), [Topic("Tuesday", "I scrub, sweep and mop.")]) is None
    assert best_match("Was it Penn, with a microphone?", (), [Topic("the gun", "Penn hid a microphone.")]) is None


@pytest.mark.parametrize("name", files.starters())
def test_every_starter_scene_has_someone_whose_topics_can_all_be_reached(name):
    for scene in files.starter(name).mission["scenes"]:
        people = convert(scene["people"], list[Person])
        for person in people:
            assert address_in(f"{person.name}, hello.", people, None, set()).person == person
            for topic in (*person.tells, *person.hides):
                question = f"Tell me about {topic.title}."
                assert small_talk(question) != "hiding"
                assert best_match(question, person.tells, person.hides, name=person.name).topic == topic, question
