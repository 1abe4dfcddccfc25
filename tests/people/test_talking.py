"""Conversations with no model, and what unlocks a secret."""

from functools import partial

import pytest

from tests.harness import Refused
from tests.people.parlour import BAG, CORD, MARK, Parlour

GAMES = ["mega-spies", "spy-or-die"]


def offered(parlour):
    return {action["label"]: action for action in parlour.table.view()["actions"]}


def test_a_conversation_runs_on_without_a_name_until_goodbye(bridge):
    parlour = Parlour(bridge)
    for text in ("I ask the conductor about the bag", "anything else?", "where was that luggage?", "what do you want?"):
        assert parlour.say(text)["outcome"] == "answered"
    first, more, again, wants = parlour.lines
    assert (first["speaker"], first["text"], first["answers"]["text"]) == (
        "The Conductor",
        BAG,
        "Tell me about the bag.",
    )
    assert more["text"] == "We cross it at ten."
    assert again["text"].endswith(f". {BAG}")
    assert wants["text"].endswith("A quiet night.")
    for text in ("whose turn is it?", "I search the bag", "should we ask about the viaduct?", "thanks, bye"):
        parlour.say(text)
    parlour.say("where is the bag?")
    assert [line["answers"]["text"] for line in parlour.lines[4:]] == ["thanks, bye"]


@pytest.mark.parametrize("game", GAMES)
def test_shrugs_start_with_their_own_and_do_not_repeat(bridge, game):
    parlour = Parlour(bridge, game)
    shrugs = [parlour.ask("Do you like cheese?") for _ in range(10)]
    assert shrugs[0] == "Not a railway matter."
    assert "the bag" in shrugs[1]
    assert len({shrug[:20] for shrug in shrugs}) == 10


def test_a_check_offers_the_gm_the_unlock_which_is_intel_and_can_be_undone(bridge):
    parlour = Parlour(bridge)
    assert len(parlour.say("Conductor, how do we stop the train?")["readings"]) == 4
    assert parlour.lines[-1]["text"] == "Mind the gap."
    [threat] = parlour.say("I threaten him")["readings"]
    assert (threat["command"]["skill"], threat["odds"]) == ("intensity", True)
    assert parlour.table.ask("POST", "/odds", {"commands": [threat["command"]]}, "ana")
    parlour.choose(threat, verdict="success")
    parlour.table.do("commit")
    assert parlour.intel == []
    with pytest.raises(Refused, match="Only the GM"):
        parlour.table.do("unlock", by="ana", person="The Conductor")
    parlour.table.do(**offered(parlour)["The Conductor comes clean"]["command"])
    assert parlour.intel == [f"The Conductor: \u201c{CORD}\u201d"]
    assert parlour.lines[-1]["text"] == CORD
    assert CORD in parlour.ask("And the brakes?")
    parlour.table.do("undo")
    assert parlour.intel == []
    assert MARK not in parlour.ask("And the brakes?")


def test_a_failed_check_offers_nothing(bridge):
    parlour = Parlour(bridge)
    parlour.choose(parlour.say("I bribe the conductor")["readings"][0], verdict="setback")
    assert parlour.table.do("commit")["events"][-1]["text"] == "The Conductor holds firm."
    assert "The Conductor comes clean" not in offered(parlour)
    assert len(parlour.lines) == 2


def test_where_nothing_is_rolled_the_gm_is_asked(bridge):
    parlour = Parlour(bridge, "mega-spies")
    parlour.choose(parlour.say("I bribe the conductor to talk about the brakes")["readings"][0])
    parlour.table.do(**offered(parlour)["The Conductor holds firm"]["command"])
    assert "The Conductor comes clean" not in offered(parlour)
    parlour.choose(parlour.say("I threaten him")["readings"][0])
    parlour.table.do(**offered(parlour)["The Conductor comes clean"]["command"])
    assert CORD in parlour.intel[0]


def test_with_no_gm_a_check_unlocks_by_itself_and_cannot_be_farmed(bridge):
    parlour = Parlour(bridge, directed=True)
    parlour.choose(parlour.say("Conductor, tell me about the brakes or else")["readings"][0], verdict="success")
    parlour.table.do("commit")
    assert CORD in parlour.intel[0]
    with pytest.raises(Refused, match="has tried Intensity"):
        parlour.say("I threaten him")
    assert [each["label"] for each in parlour.say("what are you hiding?")["readings"]] == ["Lie", "Bribe", "Persuade"]
    [lie] = parlour.say("I lie to him")["readings"]
    parlour.choose(lie, verdict="success")
    parlour.table.do("commit")
    assert parlour.say("I bribe him")["readings"] == []
    with pytest.raises(Refused, match="nothing more to give"):
        parlour.table.do(by="ana", **lie["command"] | {"skill": "stealth"})


def test_with_no_gm_and_no_checks_the_right_topic_unlocks(bridge):
    parlour = Parlour(bridge, "mega-spies", directed=True)
    for text in ("I threaten the conductor", "I bribe him about the bag", "what about the brakes?"):
        parlour.say(text)
    assert parlour.intel == []
    with pytest.raises(Refused, match="no GM to ask"):
        parlour.table.do("lean_on", by="ana", spy="vera", person="The Conductor", topic=2)
    parlour.say("tell me the truth")
    assert CORD in parlour.intel[0]
    parlour.table.do("undo", by="ana")
    assert parlour.intel == []


@pytest.mark.parametrize("game", GAMES)
def test_a_beaten_enemy_gives_up_one_piece_of_the_scenes_intel(bridge, game):
    parlour = Parlour(bridge, game)
    with pytest.raises(Refused, match="nobody called Guard"):
        parlour.ask("Who sent you?", "Guard")
    parlour.table.do("override", target="guard", set={"defeated": True})
    assert parlour.table.view("ana")["people"][-1]["name"] == "Guard"
    assert parlour.say("I question the guard")["readings"]
    assert parlour.lines[-1]["enemy"] == "guard"
    parlour.table.do("unlock", person="guard")
    assert parlour.intel == ["The colonel is aboard."]
    with pytest.raises(Refused, match="nothing like that left"):
        parlour.table.do("unlock", person="Guard")


def test_a_stunned_enemy_is_as_good_as_captured(bridge):
    parlour = Parlour(bridge)
    parlour.table.do("override", target="guard", set={"conditions": ["stunned"]})
    assert parlour.say("Guard, who sent you?")["readings"][0]["command"]["person"] == "Guard"


def test_the_gm_speaks_as_anyone_and_may_see_answers_first(bridge):
    parlour = Parlour(bridge)
    parlour.table.ask("PATCH", "/banter", {"approve": True})
    parlour.say("as Vane: Soon.", by=None)
    parlour.say("as Vane: I did it.")
    with pytest.raises(Refused) as refusal:
        parlour.table.ask("POST", "/people/say", {"person": "Margot Vane", "text": "I did it."}, "ana")
    assert refusal.value.status == 403
    assert parlour.ask("The bag?") == ""
    [held] = parlour.table.ask("GET", "/banter")["held"]
    parlour.table.ask("POST", f"/lines/{held['id']}/approve", {"text": "What bag?"})
    assert [(line["speaker"], line["text"]) for line in parlour.lines] == [
        ("Margot Vane", "Soon."),
        ("The Conductor", "What bag?"),
    ]


def test_limits_are_refused_in_plain_words(bridge):
    parlour = Parlour(bridge)
    with pytest.raises(Refused, match="300 letters") as refusal:
        parlour.say("Conductor, " + "why " * 100)
    assert refusal.value.status == 413
    parlour.table.ask("PATCH", "/banter", {"off_limits": ["spiders"]})
    with pytest.raises(Refused, match="not for this table"):
        parlour.ask("Any spiders?")
    with pytest.raises(Refused, match="not your spy"):
        parlour.table.ask("POST", "/people/talk", {"person": "Margot Vane", "text": "Hi", "spy": "vera"}, "bob")
    pester = partial(parlour.table.ask, "POST", "/people/talk", {"person": "Margot Vane", "text": "Well?"})
    for _ in range(30):
        pester()
    with pytest.raises(Refused, match="30 questions in a minute"):
        [pester() for _ in range(300)]


def test_people_stay_in_their_scene(bridge):
    parlour = Parlour(bridge)
    assert [(one["name"], one["topics"]) for one in parlour.table.view("ana")["people"]] == [
        ("The Conductor", ["the bag", "the viaduct"]),
        ("Margot Vane", []),
    ]
    parlour.table.do("enter_scene")
    assert parlour.table.view("ana")["people"] == []
    with pytest.raises(Refused, match="nobody called The Conductor"):
        parlour.ask("The bag?")


def test_an_onlooker_wrings_no_secret_out_of_anyone(bridge):
    parlour = Parlour(bridge, "mega-spies", directed=True)
    parlour.say("I threaten the conductor about the brakes", by="onlooker")
    assert parlour.intel == []
    parlour.say("I threaten the conductor about the brakes")
    assert CORD in parlour.intel[0]


def test_the_gms_own_question_is_not_put_to_whoever_the_players_are_talking_to(bridge):
    parlour = Parlour(bridge)
    parlour.say("Conductor, hello.")
    assert "oracle" in parlour.say("is the bag a fake?", by=None)["message"]
    assert len(parlour.lines) == 1


def test_with_no_gm_the_oracle_makes_no_guess_about_those_who_can_be_asked(bridge):
    assert "asking Margot Vane" in Parlour(bridge, directed=True).say("is Vane the traitor?")["message"]


def test_what_people_still_hide_is_among_what_was_missed(bridge):
    parlour = Parlour(bridge)
    [whisper] = parlour.table.ask("POST", "/whispers", {"kind": "missed"})["whispers"]
    parlour.table.do(**whisper["options"][-1]["command"])
    assert CORD in parlour.intel[0]
    assert CORD not in str(parlour.table.ask("GET", "/whispers"))


def test_before_a_fight_an_enemy_is_spoken_to_and_plans_for_next_week_reach_nobody(bridge):
    parlour = Parlour(bridge, "mega-spies")
    parlour.table.do("add_person", person={"name": "Guard"})
    assert parlour.say("Hi Guard, we're looking for a lake")["message"] == "Said to Guard."
    assert parlour.say("is it Thursday next week or Friday")["outcome"] == "nothing"


def test_a_bribe_is_not_taken_for_the_scenes_check_on_the_same_thing(bridge):
    parlour = Parlour(bridge)
    checks = [{"goal": "Lift the conductor's key", "talent": "finesse"}]
    parlour.table.do("add_scene", scene={"title": "Van", "people": [{"name": "The Conductor"}], "checks": checks})
    assert parlour.say("I slip the conductor a fiver for the key")["readings"][0]["label"].startswith("Bribe")


def test_a_shrug_comes_with_the_open_topics_that_are_left(bridge):
    parlour = Parlour(bridge)
    parlour.ask("Where is the bag?")
    assert parlour.say("Conductor, do you like cheese?")["message"].endswith("You could ask about: the viaduct.")


def test_asking_what_to_do_is_private_in_mid_conversation(bridge):
    parlour = Parlour(bridge)
    parlour.say("I ask the conductor about the bag")
    assert "anyone may act" in parlour.say("what can I do?")["message"]
    assert [line["text"] for line in parlour.lines] == [BAG]
