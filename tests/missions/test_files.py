import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from earpiece.assets import ASSETS
from earpiece.missions import files, outline
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, NotFound, Refusal, TooLarge
from tests.missions.samples import DROP, HEIST, mission

ACCENTED = HEIST.replace("Linda", "Zoë 🦊")


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def refusal(data):
    with pytest.raises(Malformed) as refused:
        files.read(data if isinstance(data, bytes) else data.encode())
    return str(refused.value)


@pytest.mark.parametrize(
    "saved",
    [
        ACCENTED.encode("utf-8-sig"),
        ACCENTED.encode("utf-16"),
        ACCENTED.replace("\n", "\r\n").encode(),
        ACCENTED.replace("\n", "\r").encode(),
        ACCENTED.replace("\n", "  \n").encode(),
        ACCENTED.replace("\n", "\t\n").encode(),
        ACCENTED.replace("  ", "\u00a0\u00a0").encode(),
        f"```yaml\n{ACCENTED}```\n".encode(),
        f"%YAML 1.1\n---\n# mine\n{ACCENTED}...\n".encode(),
        ACCENTED.replace("read_aloud", "Read aloud").replace("mega-spies", "Super Soldier Mega Spies").encode(),
        ACCENTED.replace("hidden: true", "hidden: Yes").replace("hp: 2", 'hp: "2"').encode(),
        ACCENTED.replace("clues:\n      - ", "clues: ").replace("game:", "pitch:\ngame:").encode(),
        json.dumps(mission(ACCENTED), indent="\t").encode(),
        json.dumps(mission(ACCENTED), separators=(",", ":"), ensure_ascii=False).encode(),
    ],
    ids=range(14),
)
def test_a_file_means_the_same_however_it_was_saved(saved):
    assert files.read(saved).mission == mission(ACCENTED)


@pytest.mark.parametrize("name", ["No", "007", "1.10", "true", "12:30", "2027-01-02", "Null", "0x1F", "d8"])
def test_a_name_stays_as_written(name):
    assert mission(HEIST.replace("Linda", name))["spies"][0]["name"] == name


def test_a_sentence_with_a_colon_is_still_a_sentence():
    assert mission(HEIST.replace("is 1234", "is: 1234"))["scenes"][0]["intel"][0] == "The code is: 1234."


def test_dice_and_choices_are_read_as_a_gm_writes_them():
    assert mission(DROP.replace("die: 8", "die: d8").replace("die: 6", "die: D6").replace("hard", "Hard")) == mission(
        DROP
    )
    assert mission(HEIST.replace("hp: 2", "gfy_cost: none"))["scenes"][1]["enemies"][0]["gfy_cost"] is None


def test_an_enemy_can_be_repeated_and_changed():
    text = HEIST.replace("- name: Guard", "- &guard\n        name: Guard").replace("name: Baker", "<<: *guard")
    assert mission(text)["scenes"][1]["enemies"] == [
        {"name": "Guard", "count": 2, "weakness": "SECRET tickling", "hp": 2}
    ]


@pytest.mark.parametrize(
    ("sample", "right", "wrong", "cause"),
    [
        (HEIST, "hp: 2", "hp: lots", "Scene 2, enemy 1, hp must be a whole number"),
        (HEIST, "hp: 2", "hp: 0", "must be at least 1"),
        (HEIST, "hp: 2", "hit_points: 2", "has no field called hit_points"),
        (HEIST, "hidden: true", "hidden: maybe", "true or false"),
        (HEIST, "name: Baker", "persona: chef", "Scene 2, enemy 1 needs name"),
        (HEIST, "        count: 2", "        name: Dog", "already has name, on line 14"),
        (HEIST, "        count: 2", "\tcount: 2", "tab"),
        (HEIST, "        count: 2", "       count: 2", "indentation"),
        (HEIST, "briefing: Steal the biscuit.", "briefing: Orders: steal it.", "colon"),
        (HEIST, "briefing: Steal the biscuit.", 'briefing: "Steal it.', "never closed"),
        (HEIST, "briefing: Steal the biscuit.", 'briefing: "Go," she says.', "closing quote"),
        (HEIST, "briefing: Steal the biscuit.", "briefing: *sighs* Go.", "cannot start with *"),
        (HEIST, "briefing: Steal the biscuit.", "briefing: !Go now.", "cannot start with !"),
        (HEIST, "briefing: Steal the biscuit.", r'briefing: "\ud83d"', "half of a character"),
        (HEIST, "briefing: Steal the biscuit.", r'briefing: "\UFFFFFFFF"', "cannot be read"),
        (HEIST, "briefing: Steal the biscuit.", "briefing: Go\x00", "control character"),
        (HEIST, "briefing: Steal the biscuit.", r'briefing: "\e[2J"', "control character"),
        (HEIST, "simon_theme: a cheese", "// a cheese", "comment starts with #"),
        (HEIST, "name: Keith", "name: Agent #9", "comment"),
        (HEIST, "game: mega-spies", "game: chess", "mega-spies or spy-or-die"),
        (HEIST, "simon_theme: a cheese", "difficulty: hard", "no field called difficulty"),
        (DROP, "goal: Lift the parcel", "goal: Lift it, quietly", 'cuts off "quietly"'),
        (DROP, "talent: finesse", "talent: charm", "one of leverage, finesse"),
        (DROP, "talent_die: 8", "talent_die: d7", "one of 4, 6, 8"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named_with_its_line(sample, right, wrong, cause):
    said = refusal(sample.replace(right, wrong))
    assert said.startswith(f"Line {line_of(sample, right)}: ")
    assert cause in said


def test_spies_are_tried_against_the_rules():
    assert refusal(DROP.replace("leverage: 2", "leverage: 5")) == (
        "Line 6: Spy 1: The rookie career has 10 talent points, not 13."
    )


def test_several_mistakes_come_in_order_of_line():
    said = refusal(HEIST.replace("hp: 2", "hp: x").replace("count: 2", "count: 900")).splitlines()
    assert [mistake.split(":")[0] for mistake in said] == ["Line 15", "Line 29"]


def test_another_encoding_is_refused_rather_than_misread():
    assert refusal(HEIST.replace("Linda", "Zoë").encode("cp1252")).startswith("Line 7: This is not UTF-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("%YAML 1.9\n---\na: 1", "cannot be read"),
        ("- a\n- b", "set of named fields"),
        ("title: x", "needs game"),
        (HEIST + "---\n" + HEIST, "one mission"),
        ("[" * 100_000, "nested more than"),
        ("game: mega-spies\nspies: [" + "1," * 100_000 + "]", "at most 10,000 values"),
        ("game: mega-spies\nscenes: &a [*a]", "too large"),
        ("game: mega-spies\nscenes: &a {<<: *a}", "too large"),
        (
            "game: mega-spies\na0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
            "too large",
        ),
        (f"game: mega-spies\na: &a {'x' * 50_000}\nb: [{'*a,' * 5000}]", "too large"),
        (HEIST.replace("Linda", "!!python/object/apply:os.getcwd []"), "cannot start with !"),
    ],
    ids=range(12),
)
def test_what_is_no_mission_is_refused(text, cause):
    assert cause in refusal(text)


def test_a_file_has_a_largest_size():
    padded = HEIST.encode().ljust(files.MOST_BYTES, b"\n")
    assert files.read(padded).mission == mission(HEIST)
    with pytest.raises(TooLarge, match="256 KiB"):
        files.read(padded + b"\n")


@settings(max_examples=300)
@given(
    st.sampled_from([HEIST, DROP]),
    st.integers(0, 700),
    st.integers(0, 12),
    st.text(" \n\t:-[]{},&*!|>'\"#%?<\\x1", max_size=5),
)
def test_a_damaged_file_is_read_or_refused(sample, place, cut, typed):
    try:
        found = files.read((sample[:place] + typed + sample[place + cut :]).encode())
    except Refusal as refused:
        found = refused
    assert str(found).startswith("Line ") if isinstance(found, Refusal) else found.mission["scenes"]


@settings(max_examples=150)
@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc", "Zs"], include_characters=" \n\t"), max_size=40).filter(
        lambda text: text.strip() == text != ""
    )
)
def test_what_is_written_reads_back(text):
    written = mission(HEIST, briefing=text)
    assert files.read(files.written(written).encode()).mission == written


def test_each_game_has_two_starters_that_open_on_a_fight():
    starters = [file.mission for file in files.starters().values()]
    assert [starter["game"] for starter in starters] == [name for name in sorted(GAMES) for _ in range(2)]
    for starter in starters:
        first = starter["scenes"][0]
        assert first.get("fight", True)
        assert any(not enemy.get("hidden") for enemy in first["enemies"])
    assert [len(starter["spies"]) for starter in starters if starter["game"] == "spy-or-die"] == [4, 1]


def test_a_starter_is_found_by_name_alone():
    with pytest.raises(NotFound, match="last-puddle"):
        files.starter("../missions/last-puddle")


def test_the_examples_in_the_manual_load():
    manual = (ASSETS / "docs" / "missions.md").read_text(encoding="utf-8")
    biscuit, drop = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    assert [mission(text)["game"] for text in (biscuit, drop)] == ["mega-spies", "spy-or-die"]
    assert refusal(biscuit.replace("hp: 3", "hp: lots")) in manual


@pytest.mark.parametrize("slip", ["", "&", "*a: ", "\t", " #x", "\n  # x\n", "|", "'", "- ", "? ", "{", "\n---\n", "!"])
def test_a_file_reads_the_same_without_libyaml(monkeypatch, slip):
    texts = [DROP[:place] + slip + DROP[place:] for place in range(0, len(DROP) if slip else 1, len(DROP) // 6)]
    monkeypatch.setattr(files, "outline", outline.outline.__wrapped__)
    quickly = [files.examine(text.encode()) for text in texts]
    monkeypatch.setattr(outline, "_READ_OTHERWISE", re.compile(""))
    assert [files.examine(text.encode()) for text in texts] == quickly
