"""Files as people type them: text is never cut, or made public, in silence."""

import pytest

from earpiece.missions import files
from tests.harness import earpiece
from tests.missions.samples import DROP, HEIST, mission
from tests.missions.test_files import line_of, refusal

PEOPLE = HEIST.replace(
    "    intel:\n",
    """\
    people:
      - name: Doreen
        called: [Dee, the clerk]
        greets: Hello, dear.
        tells:
          - about: the gate
            says: It sticks.
        hides:
          - about: the key
            says: SECRET Under the mat.
    intel:
""",
)
BRIEFING, ALOUD = "briefing: Steal the biscuit.", "read_aloud: A gate, with guards."
BLOCK = "read_aloud: |\n      A gate.\n      "
GUARD, CODE, SAYS = "- name: Guard", "- The code is 1234.", "says: It sticks."


@pytest.mark.parametrize(
    ("right", "wrong", "below", "cause"),
    [
        (BRIEFING, "briefing: Her handle is #nightowl today", 0, 'cut off "#nightowl today"'),
        (BRIEFING, "briefing: Go now. #YOLO", 0, "cut off"),
        (BRIEFING, "briefing: Key in 4 # 9 and wait", 0, "cut off"),
        (BRIEFING, "briefing: Hold # until it beeps", 0, "cut off"),
        (BRIEFING, "briefing: Meet in room # B at dawn.", 0, "cut off"),
        ("milestone: Get past the gate.", "milestone: pass gate # nine", 0, "cut off"),
        (BRIEFING, "briefing: Her handle is\n  #nightowl today", 1, "drop this line"),
        (BRIEFING, "briefing: &then it began.", 0, 'drop "&then"'),
        (BRIEFING, "briefing: | Steal it.", 0, "lines below"),
        (BRIEFING, "briefing: “Orders: steal it.”", 0, "Curly quotes"),
        (BRIEFING, "briefing: |\n  Steal it.\n  notes: It is a cake.", 2, '"notes:" is indented under briefing'),
        (BRIEFING, "briefing: Steal it.\n  notes:It is a cake.", 1, '"notes:" is indented'),
        (BRIEFING, "briefing:Steal it.", 0, 'after the colon. Write "briefing: Steal it."'),
        ("title: The Biscuit Job", "title:The Biscuit Job", 0, "after the colon"),
        ("simon_theme: a cheese", "simon_theme: #hashtags", 0, "drop this text"),
        ("simon_theme: a cheese", "simon_theme: anything with a # in it", 0, "cut off"),
        (ALOUD, BLOCK + "notes: It is unlocked.", 2, "Line it up with read_aloud"),
        (ALOUD, BLOCK + "Notes: It is unlocked.", 2, '"Notes:" is indented'),
        (ALOUD, BLOCK + "GM note: It is unlocked.", 2, '"GM note:" is indented'),
        (ALOUD, BLOCK.replace("|", ">") + "clues:\n        - Crumbs.", 2, '"clues:" is indented'),
        (ALOUD, BLOCK + "- title: The Vault", 2, '"title:" is indented'),
        (ALOUD, BLOCK + "# the butler did it", 2, "the players would get this"),
        (ALOUD, "read_aloud:\n      notes: It is unlocked.", 1, '"notes:" is indented'),
        (ALOUD, 'read_aloud: "A gate.\n    notes: He says no."', 1, '"notes:" is indented'),
        ("hp: 2", "hp:3", 0, 'A space is missing after the colon. Write "hp: 3".'),
        ("count: 2", "count:2", 0, 'Write "count: 2"'),
        (GUARD, "- name:Guard", 0, 'Write "name: Guard"'),
        ("- name: Keith", "- name:Keith", 0, 'Write "name: Keith"'),
        ("- name: Keith", "- {name: Keith, level:3}", 0, 'Write "level: 3'),
        (GUARD, "-name: Guard", 0, 'A space is missing after the dash. Write "- name: Guard".'),
        ("- name: Keith", "-name: Keith", 0, "after the dash"),
        ("- name: Linda\n  - name: Keith", "-name: Linda", 0, "after the dash"),
        ("- SECRET Crumbs.", "-Crumbs.\n      -Jam.", 0, 'Write "- Crumbs."'),
        ("- SECRET Crumbs.", "Crumbs.\n      Jam.", 1, "run together"),
        ("- SECRET Crumbs.", "• Crumbs\n      • Jam", 1, "run together"),
        (CODE, CODE + "\n        - The dog bites.", 1, "run together"),
        (CODE, CODE + "\n      - notes: It is not.", 1, '"notes:" is indented under intel'),
        (CODE, "- The code is: 12 #34", 0, "cut off"),
        (CODE, "- #nightowl is the mole.", 0, "drop this text"),
        (SAYS, "says: Try locker #9, dear.", 0, "cut off"),
        (SAYS, "says: |\n              It sticks.\n              hides:", 2, '"hides:" is indented under says'),
        (SAYS, "says: [sighs]", 0, "person 1, thing told 1, says must be text. If it"),
        (SAYS, "says: - It sticks.", 0, "cannot start with a dash"),
        ("greets: Hello, dear.", "shrugs: [Sorry, dear.]", 0, 'cuts "Sorry" from "dear."'),
        ("- about: the gate\n            " + SAYS, "- It sticks.", 0, 'Write "about: ..." and, below it, "says: ..."'),
        ("tells:\n          - about", "tells:\n            about", 0, 'Start each item with "- "'),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_slip_is_named_with_its_line_and_its_cure(right, wrong, below, cause):
    said = refusal(PEOPLE.replace(right, wrong, 1))
    assert said.startswith(f"Line {line_of(PEOPLE, right) + below}: "), said
    assert cause in said


@pytest.mark.parametrize(
    ("right", "typed"),
    [
        (GUARD, GUARD + " # the tall one"),
        (GUARD, GUARD + "  #rename him"),
        (GUARD, GUARD + "\n        #hp: 9"),
        ("hp: 2", "hp: 2 #3 was too hard"),
        (BRIEFING, BRIEFING + " # too short?"),
        (BRIEFING, "pitch: # later\n" + BRIEFING),
        (BRIEFING, "briefing: |  # read slowly\n  Steal the biscuit.\n# notes: none"),
        (ALOUD, "read_aloud: >\n      A gate,\n      with guards.\n    # a real comment"),
        (CODE, "- The code\n        is 1234."),
        ("called: [Dee, the clerk]", "called: Dee, the clerk"),
        ("- about: the gate\n            " + SAYS, "- {About: the gate, Says: It sticks.}"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_was_plainly_meant_is_read(right, typed):
    assert mission(PEOPLE.replace(right, typed, 1)) == mission(PEOPLE)


@pytest.mark.parametrize(
    ("right", "comment"),
    [
        (GUARD, "# on Work Experience"),
        (GUARD, "# The tall one."),
        ("weakness: SECRET tickling", "# note"),
        ("simon_theme: a cheese", "# ask Ann first"),
        (BRIEFING, "# Then eat it."),
        (CODE, "# or 4321?"),
    ],
)
def test_what_may_be_a_comment_is_read_as_one_but_not_in_silence(right, comment):
    close, apart = (files.read(PEOPLE.replace(right, right + gap + comment, 1).encode()) for gap in (" ", "  "))
    assert close.mission == apart.mission == mission(PEOPLE)
    [notice] = close.notices
    assert notice.startswith(f'Line {line_of(PEOPLE, right)}: "{comment}" is read as a comment.')
    assert apart.notices == []


def test_the_command_line_prints_a_notice_beside_the_mission(tmp_path):
    (tmp_path / "job.yaml").write_text(HEIST.replace("Keith", "Keith # on Work Experience"))
    said = earpiece("check-mission", tmp_path / "job.yaml")
    assert (said.returncode, mission(said.stdout)) == (0, mission(HEIST))
    assert said.stderr.startswith('Line 8: "# on Work Experience" is read as a comment.')


@pytest.mark.parametrize(
    "text",
    ["Her handle is #nightowl.\nName: Ilse\nObjective: the safe, at 12:30", "Go.\n- Quietly.\nSee https://example.org"],
)
def test_a_block_may_hold_what_only_looks_like_a_slip(text):
    block = "briefing: |\n" + "\n".join(f"  {row}" for row in text.split("\n"))
    assert mission(HEIST.replace(BRIEFING, block))["briefing"] == text


def test_a_missing_space_among_numbers_is_named():
    typed = DROP.replace(
        "{leverage: 2, finesse: 3, composure: 2, subterfuge: 3}", "\n      leverage:2\n      finesse:3"
    )
    assert refusal(typed) == 'Line 9: A space is missing after the colon. Write "leverage: 2".'


@pytest.mark.parametrize("text", ["Go.\nnotes: all of it", "Go.\n# one", "a #b", "&c d", "notes: x", "-x", "Go.\n- a"])
def test_whatever_the_editor_writes_is_no_slip(text):
    written = mission(HEIST, briefing=text)
    written["scenes"][0]["intel"] = [text]
    assert files.read(files.written(written).encode()).mission == written
