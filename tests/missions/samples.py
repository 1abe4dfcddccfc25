"""Small missions. Every secret in them has the word SECRET in it."""

from earpiece.missions import files

HEIST = """\
title: The Biscuit Job
game: mega-spies
simon_theme: a cheese
briefing: Steal the biscuit.
notes: SECRET It is a cake.
spies:
  - name: Linda
  - name: Keith
scenes:
  - title: The Gate
    read_aloud: A gate, with guards.
    notes: SECRET The gate is unlocked.
    enemies:
      - name: Guard
        count: 2
        weakness: SECRET tickling
      - name: SECRET Sniper
        hidden: true
    intel:
      - The code is 1234.
      - SECRET The dog is a cat.
    clues:
      - SECRET Crumbs.
    milestone: Get past the gate.
  - title: SECRET Vault
    read_aloud: SECRET A vault.
    enemies:
      - name: Baker
        hp: 2
epilogue: SECRET It was delicious.
"""

DROP = """\
title: Dead Drop
game: spy-or-die
difficulty: hard
briefing: Collect the parcel.
spies:
  - name: Ash
    career: rookie
    talents: {leverage: 2, finesse: 3, composure: 2, subterfuge: 3}
    gear:
      - {name: Pistol, kind: ranged, die: 6}
scenes:
  - title: The Park
    difficulty: easy
    checks:
      - {goal: Lift the parcel, talent: finesse}
    intel: [One., Two., Three.]
    clues: [Four., Five.]
    milestone: Get the parcel.
  - title: The Bridge
    enemies:
      - {name: Thug, count: 2}
      - {name: Rival, hp: 3, talent_die: 8}
"""


def mission(text, **changes):
    return files.read(text.encode()).mission | changes
