"""A recording that makes no sense at first, through the route, with a server that hears what it is told to."""

import pytest

from earpiece.voice.listening.messages import Guess
from earpiece.voice.phrases.guesses import Heard, likeliest
from earpiece.voice.phrases.mending import mended
from earpiece.voice.phrases.readings import Aim
from tests.listening.scenes import Cast, stage, stage_remotely
from tests.listening.test_clips import speak
from tests.people.parlour import Parlour
from tests.sitting import do

CAST = Cast(spies=("Linda", "Omar", "The Sulking Heron", "Keith"))


@pytest.mark.parametrize(
    ("scene", "heard", "command"),
    [
        ("fight", "The Herring uses GFY against the colonel.", {"type": "gfy", "spy": "c", "enemy": "z"}),
        ("calm", "He'll Linda to fall.", {"type": "refill", "spy": "a", "what": "hp"}),
    ],
)
def test_a_slip_is_mended_in_speech_alone_and_a_server_is_paid_once(listener, transcriber, scene, heard, command):
    table, transcriber.text = stage_remotely(listener, scene, CAST), heard
    assert table.ask("POST", "/phrases", {"id": "typed", "text": heard})["outcome"] != "acted"
    assert speak(table, by=None)["command"] == command
    assert len(transcriber.requests) == 1


def test_a_misheard_name_reaches_the_person(listener, transcriber):
    table, transcriber.text = Parlour(listener).table, "I asked Margaret about the bag."
    assert speak(table, by="ana")["message"] == "Said to Margot Vane."
    assert b"Margot Vane" in transcriber.requests[0]["prompt"]


def test_a_hidden_enemy_lends_no_name_even_to_the_gms_words(lobby):
    table = stage(lobby, "fight")
    do(table, "add_enemy", name="Margot", hidden=True)
    assert mended("Margaret and Lynda", table.view(None)) == "Margaret and Linda"


def test_talk_never_becomes_a_move(listener, transcriber):
    table, transcriber.text = stage_remotely(listener, "fight"), "Until last action."
    assert table.ask("POST", "/phrases", {"id": "typed", "text": transcriber.text})["message"].startswith("That sounds")
    assert speak(table, by=None)["outcome"] == "nothing"


@pytest.mark.parametrize(("behind", "disputed"), [(0.1, True), (2, False)])
def test_a_move_is_disputed_by_a_negation_that_is_nearly_as_likely(lobby, behind, disputed):
    guesses = [Guess("I'm now attacking the colonel."), Guess("I'm not attacking the colonel.", behind)]
    assert likeliest(guesses, stage(lobby, "fight").view("a"), Aim()) == Heard(guesses[0].text, disputed)


def test_a_button_is_not_outvoted_by_another_move(lobby):
    guesses = [Guess("I attack the guard."), Guess("I pass.", 1)]
    assert likeliest(guesses, stage(lobby, "fight").view("a"), Aim()).text == guesses[0].text
