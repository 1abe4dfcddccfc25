"""A round trip through the forms keeps the author's file as it was typed."""

import json
from copy import deepcopy
from difflib import ndiff

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earpiece.missions import files
from earpiece.missions.rewriting import rewritten
from earpiece.rules.refusals import Malformed

TYPED = """\
# For Tuesday.
Title: Heist   # working title
game: mega-spies
briefing: |  # slowly
  Go.
  #Not a comment.

scenes:
  # The warm-up.
  - title: Gate
    notes: Unlocked.  # really
    enemies:
      - {name: Guard, count: 2}  # Dave's idea
      # - {name: Dog}

  # The big one.
  - title: Vault
    enemies:
    - name: Baker
      hp: 2  # was 9
# The end.
"""
COMMENTS = [line[line.index("#") :] for line in TYPED.split("\n") if "#" in line]


def edited(edit, text=TYPED):
    mission = deepcopy(files.examine(text.encode()).mission)
    edit(mission)
    written, _ = rewritten(text, mission)
    assert files.examine(written.encode()).mission == mission
    return written


def changes(text):
    return [line for line in ndiff(TYPED.split("\n"), text.split("\n")) if line[0] in "+-"]


def test_only_the_lines_that_changed_are_written():
    assert edited(lambda mission: None) == TYPED

    def edit(mission):
        gate, vault = mission["scenes"]
        mission["title"] = "No"
        gate["read_aloud"] = "A gate."
        gate["enemies"][0]["count"] = 5
        vault["enemies"][0]["hp"] = 3
        vault["enemies"].append({"name": "Cat"})

    assert [line for line in changes(edited(edit)) if line[0] == "+"] == [
        "+ title: No   # working title",
        "+     read_aloud: A gate.",
        "+       - {name: Guard, count: 5}  # Dave's idea",
        "+       hp: 3  # was 9",
        "+     - name: Cat",
    ]


def test_a_scene_takes_its_comments_with_it_though_it_is_renamed_too():
    def edit(mission):
        mission["scenes"].reverse()
        mission["scenes"][0]["title"] = "The Vault"

    text = edited(edit)
    assert "scenes:\n  # The big one.\n  - title: The Vault\n" in text
    assert "# was 9\n\n  # The warm-up.\n  - title: Gate\n" in text
    assert text.endswith("      # - {name: Dog}\n# The end.\n")


def test_a_cleared_field_leaves_its_comment_and_text_does_not_become_one():
    def edit(mission):
        del mission["scenes"][0]["notes"], mission["scenes"][0]["title"]
        mission["briefing"] = "Stop.\n\nHer handle is #nightowl."

    text = edited(edit)
    assert [comment for comment in COMMENTS if comment not in text] == ["#Not a comment."]


def test_a_repeated_enemy_is_changed_in_one_place_only():
    text = TYPED.replace("- {name: Guard", "- &guard {name: Guard").replace(
        "    - name: B", "    - *guard\n    - name: B"
    )
    written = edited(lambda mission: mission["scenes"][0]["enemies"][0].update(count=3), text)
    assert "# The big one.\n  - title: Vault" in written


def test_json_stays_json():
    text = json.dumps(files.read(TYPED.encode()).mission)
    assert json.loads(edited(lambda mission: mission.update(title="Zoë"), text))["title"] == "Zoë"


@pytest.mark.parametrize("name", ["last-puddle", "night-train"])
def test_a_starter_changes_by_one_line(name):
    text = files.starter(name).text
    written = edited(lambda mission: mission["scenes"][1].update(title="Elsewhere"), text)
    assert sum(old != new for old, new in zip(text.split("\n"), written.split("\n"), strict=True)) == 1


BITS = [
    "notes: x",
    "#",
    " #1",
    "- ",
    "\n",
    "null",
    "'",
    '"',
    "{",
    "*a",
    "|",
    "é",
    "😀",
    "```",
    "007",
    ": ",
    "hp:3",
]
WORDS = st.lists(st.sampled_from(BITS), min_size=1, max_size=5).map("".join)


@settings(max_examples=15)
@given(WORDS)
def test_whatever_is_typed_comes_back_with_every_comment(words):
    words = "\n".join(line.rstrip() for line in words.strip().split("\n")) or "x"

    def edit(mission):
        gate = mission["scenes"][0]
        mission["title"] = gate["notes"] = gate["read_aloud"] = gate["enemies"][0]["name"] = words
        gate["intel"] = [words]

    text = edited(edit)
    assert all(comment in text for comment in COMMENTS)


def test_a_field_that_does_not_exist_is_refused_by_name():
    with pytest.raises(Malformed, match="Scene 1 has no field called enemys"):
        rewritten("", {"game": "mega-spies", "scenes": [{"enemys": []}]})
