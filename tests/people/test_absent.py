"""A question to someone who is not in the scene."""

from tests.people.parlour import MARK, Parlour


def test_it_is_no_rules_question_and_gives_away_nobody_who_hides(bridge):
    parlour, question = Parlour(bridge, "mega-spies"), "how do we get to the next level?"
    assert parlour.say(f"Vane, {question}")["message"] == "Said to Margot Vane."
    parlour.table.do("enter_scene")
    assert parlour.say(f"Vane, {question}")["message"] == "Nobody of that name is here to answer."
    hidden, stranger = (parlour.say(f"{name}, {question}")["message"] for name in (MARK, "Dave"))
    assert hidden == stranger
    assert stranger.startswith("Level")
