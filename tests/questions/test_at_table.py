"""Questions about the table, and which words in the command box are questions at all."""

import pytest

from earpiece.questions.answers import MOST_SAID, answer
from earpiece.questions.sorting import claim, sounds_asked
from tests.sitting import do

FIGHT = {
    "How much HP have I got?": "Linda has 4 of 5 HP.",
    "whats my health": "Linda has 4 of 5 HP.",
    "how many hit points does keith have": "Keith has 5 of 5 HP.",
    "how much hp do we have left": "Linda has 4 of 5 HP. Keith has 5 of 5 HP.",
    "how hurt is the boss": "Big Boss has 3 of 3 HP.",
    "Whose turn is it?": "Round 2, the spies' turn. Still to act: Linda, Keith.",
    "who's up next": "Still to act: Linda, Keith.",
    "is it my turn?": "Still to act: Linda, Keith.",
    "what round is it": "Round 2",
    "how many enemies are left": "2 in sight: Pilot, Big Boss.",
    "how many gfy do i have": "Linda has 2 of 2 GFY.",
    "how much GFY for the boss?": "Big Boss costs 2 GFY.",
    "what level am i": "Linda is level 2.",
    "what's my weapon again": "karate",
    "which simons have been used": "Lassie (Keith)",
    "what's the simon theme tonight?": "a famous dog",
    "how many jokers are left in the deck": "52 cards left. Numbers: 34, faces: 12, aces: 4, jokers: 2.",
    "why did I lose HP?": "Pilot attacks Linda, dead on target. Linda takes the hit and is down to 4 HP.",
    "who hit me": "Pilot attacks Linda",
    "why did keith take damage": "Nothing in recent play",
    "what just happened?": "Lassie says Keith dodges!",
}
MISSION = {
    "Why did I lose Adrenaline?": "Vera spends 2 Adrenaline on",
    "where did all our adrenaline go": "Vera spends 2 Adrenaline on",
    "why is the pool so low": "Vera spends 2 Adrenaline on",
    "why did my heat go up?": "Vera: Setback (-2). Goal failed, +1 Heat. Vera's Heat rises to 1.",
    "why did i fail": "Setback (-2)",
    "how much adrenaline do we have": "pool has 4 Adrenaline.",
    "how much is in the pool?": "pool has 4 Adrenaline.",
    "what's my heat": "Vera is at Heat 1.",
    "what heat are we at": "Vera is at Heat 1. Max is at Heat 0, off the radar.",
    "how much health does Max have?": "Max has 4 of 4 HP.",
    "what are my stats": "Finesse d10",
    "what gear do i have": "pistol (d6)",
    "am i bleeding": "Vera has no condition.",
    "how hard is this mission": "hard (d10)",
    "whose turn is it": "no turn order",
}


@pytest.mark.parametrize(("table", "expected"), [("fight", FIGHT), ("mission", MISSION)])
def test_the_table_answers_for_itself(request, table, expected):
    table = request.getfixturevalue(table)
    replies = {question: answer(question, table, "ana") for question in expected}
    assert {q: r.answer for q, r in replies.items() if r.source != "table" or expected[q] not in r.answer} == {}


def test_a_rule_is_not_taken_for_a_reading(fight, mission):
    for question in ("how much hp do i start with", "what happens if my hp hits 0", "how do i get my hp back"):
        assert answer(question, fight, "ana").source == answer(question, mission, "ana").source == "rules"
    for question in ("why is heat bad", "how do i lower my heat", "what's the max heat", "is my adrenaline shared"):
        assert answer(question, mission, "ana").source == "rules", question


def test_the_gm_speaks_for_the_selected_spy(fight):
    assert answer("how much hp do i have", fight, None, "keith").answer == "Keith has 5 of 5 HP."


def test_a_waiting_question_says_who_must_answer(fight):
    do(fight, "attack", spy="keith", enemy="pilot", dice={"attack": [2]})
    said = answer("whose turn is it", fight, "ana").answer
    assert said == "Play waits for Keith. Keith can save the fumble with a 4 or better."


def test_what_was_undone_is_no_reason(mission):
    do(mission, "undo")
    do(mission, "undo")
    assert answer("why did I lose Adrenaline?", mission, "ana").answer.startswith("Nothing in recent play")


def test_a_change_that_players_are_not_shown_is_no_reason(fight):
    do(fight, "override", target="keith", set={"hp": 3})
    assert "The GM changes Keith" in answer("why did i lose hp", fight, "bob").answer
    do(fight, "undo")
    do(fight, "house_rules", set={"show_overrides": False})
    do(fight, "override", target="keith", set={"hp": 3}, reason="classified")
    assert answer("why did i lose hp", fight, "bob").answer.startswith("Nothing in recent play")
    assert "Keith" not in answer("what just happened", fight, "bob").answer


def test_a_secret_makes_no_difference_to_any_answer(fight):
    probes = ["how much hp does the sniper have", "is the boss invincible", "what is the boss's weakness", *FIGHT]
    before = [answer(probe, fight, "ana") for probe in probes]
    assert "classified" not in str(before)
    assert answer(probes[0], fight, None).answer == "Sniper has 7 of 7 HP."
    do(fight, "override", target="sniper", set={"name": "Cook", "hp": 2})
    do(fight, "override", target="big-boss", set={"invincible": None, "weakness": ""})
    assert [answer(probe, fight, "ana") for probe in probes] == before


def test_nothing_is_spoilt_for_whoever_earpiece_directs(fight):
    do(fight, "house_rules", set={"directed": True})
    assert "Sniper" not in answer("how much hp does the sniper have", fight, None).answer


def test_names_stay_text_and_a_crowd_stays_short(fight):
    do(fight, "add_enemy", name="{{ 7 * 7 }} (a+", count=60)
    said = answer("how many enemies are left", fight, "ana").answer
    assert "{{ 7 * 7 }} (a+" in said
    assert len(said) <= MOST_SAID


def claimed(text, table):
    view = table.view("ana")
    return claim(text, view, answer(text, table, "ana")) if sounds_asked(text, view) else None


NOT_OURS = [
    "could I just shoot the pilot",
    "can I attack the pilot please?",
    "may I have a look around",
    "I attack the pilot",
    "how about I hit the pilot",
    "what if I just shoot the pilot",
    "where were you last night?",
    "what do you know about the attack?",
    "who do you work for",
    "Pilot, how many guards are there?",
    "I ask the pilot who is in charge",
    "is the door locked?",
    "is there a guard at the gate?",
    "does the pilot have a key",
    "is it raining?",
    "are the guards asleep?",
    "is the alarm hidden?",
    "do they attack?",
    "is the pilot lying?",
    "what have they missed?",
    "who wants pizza?",
    "do a barrel roll",
    "what a hit",
    "what's in the safe?",
    "where is the gun?",
    "who has the key",
    "how do I open the door",
    "what's the mission?",
    "is he dead?",
    "who killed the ambassador?",
]


def test_moves_talk_and_the_story_are_left_alone(fight, mission):
    assert [(text, table.game.name) for text in NOT_OURS for table in (fight, mission) if claimed(text, table)] == []


def test_a_plain_question_is_never_played_as_a_move(fight, mission):
    asked = {
        fight: [
            *FIGHT,
            *("What does the joker do?", "can I attack twice on my turn", "how do you dodge", "does GFY take my turn"),
            *("how do I play", "teach me the game", "what happens if you draw an ace", "can I GFY outside a fight"),
            *("who goes first", "explain GFY", "what's the rule for falling", "can you explain Simons"),
        ],
        mission: [*MISSION, "how much is a reroll", "can I reroll twice?", "what is Flow", "is Adrenaline shared"],
    }
    assert [text for table, texts in asked.items() for text in texts if claimed(text, table) != "plainly"] == []


def test_what_may_be_a_move_is_answered_only_if_it_is_none(fight, mission):
    assert claimed("can I dodge?", fight) == claimed("can I reroll", mission) == "if_no_move"
    assert claimed("how much damage for falling off a roof", fight) == "if_no_move"


def test_the_gms_question_about_those_in_sight_names_nobody_who_is_hidden(fight):
    do(fight, "add_enemy", name="Gate Warden", hp=3)
    do(fight, "add_enemy", name="Roof Warden", hidden=True)
    assert answer("how much hp does the warden have", fight, None).answer == "Gate Warden has 3 of 3 HP."
