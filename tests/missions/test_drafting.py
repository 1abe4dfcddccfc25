import json

import pytest

from tests.harness import Bridge, Refused
from tests.missions.samples import DROP, mission
from tests.mock_llm import MockLLM

IDEA = "a casino on a glacier, three rookies"
GOOD = json.dumps(mission(DROP))


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with MockLLM() as mock, Bridge(tmp_path_factory.mktemp("drafts") / "data", **mock.environment) as bridge:

        def draft(*replies):
            coming = iter(replies)
            mock.requests.clear()
            mock.reply = lambda _: next(coming)
            drafted = bridge.ask("POST", "/api/mission-drafts", {"game": "spy-or-die", "idea": IDEA})
            return mission(drafted["text"]), drafted["repairs"]

        yield draft, mock


@pytest.mark.parametrize(
    "reply",
    [
        GOOD,
        f"<think>hm</think>Here you are!\n```json\n{GOOD}\n```\nEnjoy.",
        f"Sure: {GOOD[:-1]},}} Have fun",
        f"```yaml\n{DROP}```",
    ],
    ids=range(4),
)
def test_an_idea_gives_a_valid_file(studio, reply):
    draft, mock = studio
    assert draft(reply) == (mission(DROP, pitch=IDEA), [])
    assert IDEA in mock.prompts[0]
    assert "scenes" in mock.requests[0]["response_format"]["json_schema"]["schema"]["required"]


def test_small_faults_are_repaired_and_listed(studio):
    faulty = json.loads(GOOD) | {"moral": "none", "game": "chess", "house_rules": {"negate_cost": 0}}
    faulty["spies"][0] |= {"talents": dict.fromkeys(faulty["spies"][0]["talents"], 9), "archetypes": ["a", "b"]}
    faulty["scenes"][1]["enemies"] = [
        {"hp": 2},
        {"name": "Boss", "hp": 5000, "talent_die": 7},
        "a dog",
        {"name": "Guard", "count": 40, "hp": 100},
    ]
    faulty["scenes"][0]["checks"][0]["talent"] = "charm"
    found, repairs = studio[0](json.dumps(faulty))
    assert sum(found["spies"][0]["talents"].values()) == 10
    assert found["scenes"][1]["enemies"] == [{"name": "Boss", "hp": 10}, {"name": "Guard", "count": 6, "hp": 1}]
    assert (found["scenes"][0]["checks"], found["game"], "house_rules" in found) == ([], "spy-or-die", False)
    assert {"Moral is no field. It was left out.", "Spy 1 was adjusted to fit the rules."} < set(repairs)


def test_what_cannot_be_repaired_is_asked_for_again_with_the_cause(studio):
    draft, mock = studio
    assert draft('{"title": "Only a title"}', GOOD)[0]["title"] == "Dead Drop"
    assert "needs briefing and scenes" in mock.prompts[1]


@pytest.mark.parametrize(
    "reply", ["I cannot help with that.", GOOD[:-40], "[1, 2]", '{"title": "x", "briefing": "y", "scenes": [7]}']
)
def test_a_hopeless_draft_is_refused(studio, reply):
    with pytest.raises(Refused, match="nothing usable in 2 tries") as refused:
        studio[0](reply, reply)
    assert refused.value.status == 424


def test_without_a_model_the_gm_is_told_where_to_choose_one(bridge):
    with pytest.raises(Refused, match="No language model is chosen"):
        bridge.ask("POST", "/api/mission-drafts", {"game": "mega-spies", "idea": IDEA})
