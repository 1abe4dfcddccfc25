"""Names and phrases that are as hard to match as we could make them, in any size."""

from itertools import cycle, islice, product

from tests.sitting import do, new_spy

LONGEST_NAME, LONGEST_PHRASE = 80, 1000  # characters
_OPENINGS = {"mega-spies": ("start_combat", {}), "spy-or-die": ("start_mission", {"difficulty": "medium"})}
_ALIKE = ["".join(letters) for letters in product("bpd", "aeiou", ("b", "p", "bb"))]
_SAID = "Spy 0 attacks Guard 1 with finesse and marksmanship and then rolls back to shoot Guard 0 on the run"


def _run(words, count, most, start=0):
    return " ".join(islice(cycle(words), start, start + count))[:most]


# For each: the name of character `n`, and the phrase, both of `size` words.
TANGLES = {
    "plain names": (lambda n, size: f"{'Guard' if n % 2 else 'Spy'} {n // 2}", _SAID.split()),
    "one word repeated": (lambda n, size: _run(["bo"], size, LONGEST_NAME), ["bo"]),
    "small words": (lambda n, size: _run(["of", "my", "bo"], size, LONGEST_NAME, n), ["of", "my", "bo"]),
    "words that sound alike": (lambda n, size: _run(_ALIKE[: 45 - n % 13], size, LONGEST_NAME, n), _ALIKE),
    "named after verbs": (
        lambda n, size: _run(["hit", "roll", "back", "pass"], size, LONGEST_NAME, n),
        ["roll", "back", "hit"],
    ),
    "second thoughts": (lambda n, size: f"Guard {n}", [*["guard"] * 30, ",", "no,", "guard"]),
    "hesitation": (lambda n, size: f"Guard {n}", ["no,", "wait,", "sorry", ",,,,"]),
}


def crowded(lobby, game, tangle, spies, enemies, name_words):
    """The spies all belong to ana."""
    table, name = lobby.create(game, seed=1), TANGLES[tangle][0]
    for n in range(spies):
        do(table, "add_spy", **new_spy(game) | {"name": name(2 * n, name_words)}, spy=f"s{n}", owner="ana")
    for n in range(enemies):
        do(table, "add_enemy", enemy=f"e{n}", name=name(2 * n + 1, name_words))
    do(table, _OPENINGS[game][0], **_OPENINGS[game][1])
    return table


def phrase(tangle, words):
    return f"attack {_run(TANGLES[tangle][1], words, LONGEST_PHRASE)}"[:LONGEST_PHRASE]
