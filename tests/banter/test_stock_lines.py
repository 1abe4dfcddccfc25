"""The lines that ship, one by one and over a whole evening."""

import re
from collections import Counter

import pytest
from rapidfuzz import fuzz, process

from earpiece.banter.content_filter import TONES, ContentFilter
from earpiece.banter.personas import ready_personas
from earpiece.banter.stock import GASP, Moment, Stock
from earpiece.banter.wording import words
from tests.banter.evening import COMMANDS, Evening
from tests.banter.scene import NARRATED
from tests.harness import Bridge

STOCK = Stock()
LINES = [
    (cue, line, "Kit".join(line.prose)) for (_, cue), lines in STOCK.lines.items() for line in lines if cue != GASP
]


def repeats(spoken):
    """The stock lines that were heard twice, whatever filled their slots."""
    shapes = [(cue, re.compile(".+".join(map(re.escape, line.prose)))) for cue, line, _ in LINES]
    heard = Counter()
    for line in spoken:
        [shape] = [shape for cue, shape in shapes if cue == line["cue"] and shape.fullmatch(line["text"])]
        heard[shape.pattern] += 1
    return [shape for shape, times in heard.items() if times > 1]


def test_every_file_reads_cleanly():
    assert STOCK.problems == []
    assert len(LINES) > 2000


def test_every_line_suits_its_tone():
    assert [text for _, line, text in LINES if not ContentFilter(line.tone).allows(text)] == []


def test_every_line_is_short_and_can_be_read_aloud():
    assert [text for _, _, text in LINES if len(text.split()) > 22] == []
    assert [text for _, _, text in LINES if not re.fullmatch(r"[A-Z\"][\w ,.:!?'\"-]*[.!?]", text)] == []
    assert sum(len(text.split()) < 16 for _, _, text in LINES) > 0.9 * len(LINES)


def test_no_two_lines_are_nearly_the_same():
    texts = [" ".join(words(text)) for _, _, text in LINES]
    twins = [
        (text, twin[0])
        for place, text in enumerate(texts)
        if (twin := process.extractOne(text, texts[:place], scorer=fuzz.ratio, score_cutoff=82))
    ]
    assert twins == []


def test_slots_are_used_where_they_can_be_filled_and_read_well():
    for cue, line, text in LINES:
        assert "simon" not in line.slots or cue == "dodge", text
        assert {"description", "word"}.isdisjoint(line.slots) or cue == "retort", text
        assert not (cue in NARRATED and line.personas), text
        for before, slot, after in zip(line.prose, line.slots, line.prose[1:], strict=False):
            # "Sword" and "karate" both follow "your", and neither they nor "insults" agree with every verb.
            assert slot != "weapon" or re.search(r"\b(your|the) $", before, re.IGNORECASE), text
            assert slot not in ("weapon", "look") or not re.match(r"'s| (is|are|has|have|does)\b", after), text


@pytest.mark.parametrize("persona", ready_personas())
def test_every_persona_has_a_line_for_every_enemy_cue(persona):
    assert {cue for cue, line, _ in LINES if persona in line.personas} == {cue for cue, _, _ in LINES} - NARRATED


@pytest.mark.parametrize("persona", ["robot", "hound"])
def test_in_a_thriller_a_machine_or_a_beast_says_only_its_own_lines(persona):
    for cue in {cue for game, cue in STOCK.lines if game == "spy-or-die"} - NARRATED - {GASP}:
        own = {line.template for line in STOCK.lines["spy-or-die", cue] if persona in line.personas}
        assert set(STOCK.all_for(Moment("spy-or-die", cue, persona), "savage")) == own


@pytest.mark.parametrize("game", ["mega-spies", "spy-or-die"])
@pytest.mark.parametrize(("tone", "types"), [("family", False), ("cheeky", True)])
def test_a_whole_evening_has_no_repeat_even_across_a_restart(tmp_path, game, tone, types):
    with Bridge(tmp_path / "data") as bridge:
        table = bridge.table(game, seed=TONES.index(tone))
        table.ask("PATCH", "/banter", {"chattiness": "chatty", "tone": tone})
        evening = Evening(table, seed=7, types=types)
        evening.play(COMMANDS // 2)
        bridge.stop()
        bridge.start()
        spoken = evening.play()
    assert len(spoken) > 0.6 * COMMANDS
    assert repeats(spoken) == []
    assert [line["text"] for line in spoken if not ContentFilter(tone).allows(line["text"])] == []
