"""Questions over HTTP: the route, the command box and the model."""

import pytest

from tests.harness import Bridge, Refused
from tests.mock_llm import MockLLM, failure

STRANGE = "what do I make of a sandwich"


def ask(table, text, by=None):
    return table.ask("POST", "/questions", {"text": text, **({"as": by} if by else {})})


@pytest.fixture(scope="module")
def with_model(tmp_path_factory):
    with MockLLM() as mock, Bridge(tmp_path_factory.mktemp("questions") / "data", **mock.environment) as bridge:
        yield mock, bridge


def test_each_source_and_no_change_to_the_game(bridge):
    table = bridge.table()
    view = table.do("add_spy", name="Linda", owner="ana")["view"]
    assert ask(table, "What does the joker do?") == {
        "answer": "Joker: The attacking enemy deals 1 damage to itself.",
        "source": "rules",
    }
    assert ask(table, "how much HP have I got?", "ana") == {"answer": "Linda has 5 of 5 HP.", "source": "table"}
    assert ask(table, "how far can I jump?")["source"] == "none"
    assert table.view() == view


@pytest.mark.parametrize("text", ["", "  ", "joker " * 100, 7, None])
def test_a_bad_question_is_refused(bridge, text):
    with pytest.raises(Refused, match=r"[Tt]ext") as refusal:
        ask(bridge.table(), text)
    assert refusal.value.status == 400


def test_search_syntax_and_odd_words_stay_text(bridge):
    table = bridge.table("spy-or-die")
    for text in (
        '"heat" NEAR( OR *',
        "title: heat -",
        "'; DROP TABLE asks; --",
        "?",
        "熱とは",
        "\0",
        "² ٣ by ٣",
        "9" * 500,
    ):
        assert ask(table, text)["source"] in ("rules", "none")
    assert ask(table, "what is Heat")["answer"].startswith("Heat:")


def test_the_command_box_answers_questions_and_leaves_moves(bridge):
    table = bridge.table()
    table.do("add_spy", name="Linda", owner="ana")
    table.do("add_enemy", name="Pilot")
    heard = table.ask("POST", "/phrases", {"id": "1", "text": "can I attack twice on my turn?"}, "ana")
    assert (heard["outcome"], heard["view"]["seq"]) == ("answered", 2)
    assert "Do one thing" in heard["message"]
    heard = table.ask("POST", "/phrases", {"id": "2", "text": "could I just shoot the pilot"}, "ana")
    assert heard["outcome"] != "answered"


def test_only_what_is_unanswered_goes_to_the_model_and_with_no_secret(with_model):
    mock, bridge = with_model
    table = bridge.table()
    table.do("add_enemy", name="Classified", hidden=True, weakness="classified")
    mock.reply, before = "Nothing is rolled\nfor that. " * 50, len(mock.requests)
    sources = [ask(table, text)["source"] for text in ("what is GFY", "whose turn is it", "how does poison work")]
    assert (sources, len(mock.requests)) == (["rules", "table", "none"], before)
    reply = ask(table, STRANGE)
    assert reply["source"] == "llm"
    assert len(reply["answer"]) <= 600
    assert "Attack: Roll a d6" in mock.prompts[-1]
    assert "classified" not in mock.prompts[-1].lower()
    assert mock.requests[-1]["messages"][-1] == {"role": "user", "content": STRANGE}


def test_the_model_is_spared_a_flood_and_may_not_know_or_fail(with_model):
    mock, bridge = with_model
    table, mock.reply = bridge.table(), "UNKNOWN."
    replies = [ask(table, STRANGE, "ana") for _ in range(20)]
    assert {reply["source"] for reply in replies} == {"none"}
    assert any("10 questions a minute" in reply["answer"] for reply in replies)
    mock.reply = lambda _: failure(400, "No.")
    assert ask(table, STRANGE, "bob") == replies[0]
