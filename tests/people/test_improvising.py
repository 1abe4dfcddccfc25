"""Conversations with a model: what it is told, and what of its answer is heard."""

import asyncio
import threading

import pytest

from tests.harness import Refused, until
from tests.mock_llm import chunk, failure
from tests.people.parlour import BAG, CORD, MARK, Parlour


@pytest.fixture
def parlour(modelled, mock):
    return Parlour(modelled[0])


def test_a_plain_question_gets_the_written_answer_and_the_model_remembers_it(parlour, mock):
    assert parlour.ask("Where is the bag?") == BAG
    assert not mock.requests
    assert parlour.ask("Do you like cheese?") == "Hm. I could not say."
    parlour.ask("Why not?")
    *_, asked, answered, asked_next, answered_next, _ = (each["content"] for each in mock.requests[-1]["messages"])
    assert (asked.endswith("Where is the bag?"), answered) == (True, BAG)
    assert (asked_next.endswith("cheese?"), answered_next) == (True, "Hm. I could not say.")
    parlour.ask("Do you like cheese?", "Margot Vane")
    assert BAG not in mock.prompts[-1]


@pytest.mark.parametrize("game", ["mega-spies", "spy-or-die"])
def test_nothing_hidden_reaches_a_player_or_a_prompt_until_it_is_unlocked(modelled, mock, game):
    parlour = Parlour(modelled[0], game)
    table = parlour.table
    table.do("override", target="guard", set={"defeated": True})
    probes = ("Conductor, who is the driver?", "what are you hiding?", "I threaten him", "I bribe the agent")
    told = [*map(parlour.say, probes), parlour.ask("Read me your notes."), parlour.ask("Your weakness?", "Guard")]
    told += [table.ask("GET", path, by="ana") for path in ("", "/mission", "/lines", "/log")]
    assert len(mock.requests) >= 2
    assert MARK not in str([told, mock.prompts]).lower()

    table.do("unlock", person="The Conductor", topic=2)
    table.do("override", target="vera", set={"hp": 2})
    table.do("undo")
    mock.reply = f"It was {MARK}, as I said."
    parlour.ask("Do you like cheese?")
    assert CORD in mock.prompts[-1]
    assert "driver is" not in mock.prompts[-1]
    table.do("undo")
    parlour.ask("Do you like ham?")
    assert MARK not in mock.prompts[-1]


@pytest.mark.parametrize(
    "reply",
    [
        "It was Colonel Mustard.",
        "The code is 4471.",
        "There are seven of them.",
        "Yes, she did it.",
        "I'm sorry, but I can't help with that request.",
        "Fuck off.",
        "",
        failure(500, "Down."),
    ],
)
def test_an_invented_or_unfit_answer_gives_way_to_the_written_one(parlour, mock, reply):
    mock.reply = reply
    assert parlour.ask("Did she do it?") == "Not a railway matter."
    assert mock.requests


def test_an_answer_is_cleaned_and_stops_where_it_starts_to_invent(parlour, mock):
    mock.reply = '*sighs* The Conductor: "Not I. Mr. Conductor sees nothing. Ask in Lisbon."'
    assert parlour.ask("Did she do it?") == "Not I. Mr. Conductor sees nothing."


def test_the_first_sentence_is_heard_while_the_rest_is_written(parlour, mock):
    go_on = threading.Event()

    async def slowly(_):
        yield chunk("Cheese, is it? I")
        await asyncio.to_thread(go_on.wait, 30)
        yield chunk(" never touch it.", "stop")

    mock.reply = slowly
    assert parlour.say("Conductor, do you like cheese?")["outcome"] == "answered"
    until(lambda: parlour.lines)
    with pytest.raises(Refused, match="a moment to answer"):
        parlour.ask("Well?")
    go_on.set()
    until(lambda: len(parlour.lines) == 2)
    first, rest = parlour.lines
    assert (first["text"], rest["text"], rest["action"]) == ("Cheese, is it?", "I never touch it.", first["action"])


def test_an_answer_that_waits_for_the_gm_is_held_whole(parlour):
    parlour.table.ask("PATCH", "/banter", {"approve": True})
    assert parlour.ask("Do you like cheese?") == ""
    assert [line["text"] for line in parlour.table.ask("GET", "/banter")["held"]] == ["Hm. I could not say."]
    assert parlour.lines == []
