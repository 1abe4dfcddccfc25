"""Picking the thing or the deed out of what a player said."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from earpiece.banter.topics import TOPICS, topics_in
from tests.banter.scene import Scene, eventually
from tests.sitting import new_spy


@pytest.mark.parametrize(
    ("typed", "slot", "found"),
    [
        ("I swing from the chandelier and kick him", "scenery", "chandelier"),
        ("I throw the fire extinguisher", "prop", "fire extinguisher"),
        ("I PICK THE LOCK", "act", "picking the lock"),
        ("ladle to the pilot's knee", "part", "knee"),
        ("I pretend to be a health inspector", "disguise", "a health inspector"),
        ("I sweet-talk the doorman", "person", "doorman"),
        ("I steal his hat", "belonging", "hat"),
        ("I vault the counter and clock him with a baguette", "thing", "baguette"),
        ("we both grab the tablecloth", "thing", "tablecloth"),
        ("Fireball!", "move", "fireball"),
        ("Was that supposed to hurt?", "thing", None),
        ("I just bite", "deed", "biting"),
        ("I kick the door open", "act", None),
        ("I don't use the rope", "thing", None),
        ("I shoot the Turret", "thing", None),
        ("I shake up a can of cola", "thing", "can of cola"),
        ("I roll marbles under his feet", "prop", "marbles"),
        ("I eavesdrop", "deed", "eavesdropping"),
        ("I outstare him", "deed", "outstaring"),
        ("I take him down", "deed", None),
        ("I wait until he cries", "deed", None),
        ("Je lance la chaise", "thing", None),
    ],
)
def test_a_topic_is_found_or_left_alone(typed, slot, found):
    assert topics_in(typed, ("Turret",)).get(slot) == found


def test_an_insult_is_found_in_talk():
    assert topics_in("You fight like a wet sock", spoken=True) == {"insult": "a wet sock"}
    assert topics_in("I've seen scarier ducks", spoken=True) == {"word": "ducks"}


def test_the_target_of_an_attack_is_no_bystander():
    assert [topics_in("I trip the guard", aimed=aimed).get("person") for aimed in (False, True)] == ["guard", None]


@given(
    st.text()
    | st.lists(
        st.sampled_from(["I", "the", "a", "of", "her", "with", "to", "is", "'s", ",", "swing", "lamp", "like"])
    ).map(" ".join)
)
def test_any_typing_gives_only_known_slots(text):
    assert set(topics_in(text)) | set(topics_in(text, spoken=True)) <= set(TOPICS)


def test_a_hit_a_gfy_an_ace_and_a_talk_back_are_all_built_round_the_words(bridge):
    scene = Scene(bridge)
    hit = scene.do("attack", spy="linda", enemy="guard", description="I use the tuba", dice={"attack": [6]})
    scene.do("enemy_attack", enemy="guard", spy="linda", card="AS")
    ace = scene.do("describe_ace", description="I use the tuba")
    retort = scene.retort("Nice tuba")
    gfy = scene.do("gfy", spy="linda", enemy="guard", description="I use the tuba")
    lines = [*map(scene.line, (hit, ace, gfy)), retort]
    assert [line["cue"] for line in lines if "tuba" in line["text"]] == ["enemy_hurt", "ace_described", "gfy", "retort"]


def test_a_task_is_told_from_the_words_that_came_with_its_roll(bridge):
    table = bridge.table("spy-or-die")
    table.do("add_spy", spy="vera", **new_spy("spy-or-die"))
    table.do("start_mission", difficulty="medium")
    table.do("check", spy="vera", kind="task", skill="stealth", description="I use the dumbwaiter")
    seq = table.do("commit")["seq"]
    lines = eventually(lambda: [line for line in table.ask("GET", "/lines")["lines"] if line["seq"] == seq])
    assert "dumbwaiter" in lines[0]["text"]
