import pytest

from earpiece.rules.spy_or_die import GAME
from tests.harness import earpiece
from tests.rules.spy_or_die.cast import change, mission


def printed(arguments):
    done = earpiece("odds", *arguments.split())
    assert done.returncode == 0, done.stderr
    return {line[:24].strip(): line[24:31] for line in done.stdout.splitlines() if line}


def test_the_known_check():
    assert printed("--talent d8 --skill 8 --mission d6 --scenario d6 --heat 3")["Good for the spy"] == "0.66352"


def test_a_described_check_matches_the_same_one_at_a_table():
    table = mission("ida")
    change(table, "ida", heat=2, lent_die=6, overwatched=True)
    change(table, "boss", weapon_die=8, advantage=True)
    check = {
        "spy": "ida",
        "kind": "defend",
        "talent": "finesse",
        "skill": "cqc",
        "gear": "Harpoon",
        "enemies": ["boss"],
    }
    rows = {row.label: f"{float(row.probability):.5f}" for row in GAME.odds(table.state, {"type": "check", **check})}
    shown = printed(
        "--kind defend --talent d12 --skill d4 --gear d10 --unproficient ranged --lent d6 --advantage --heat 2"
        " --enemy-talent d12 --enemy-skill d10 --enemy-gear d8 --enemy-advantage"
    )
    assert shown.items() > rows.items()


def test_the_die_and_the_card_of_mega_spies():
    assert printed("attack")["Good for the spy"] == "0.75000"
    assert printed("card as JOKER joker")["Ace"] == f"{3 / 51:.5f}"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--talent d20", "d20 is not one of"), ("--enemies 3", "--kind attack"), ("card AS AS", "no AS left")],
)
def test_an_impossible_roll_is_refused_with_its_cause(arguments, cause):
    done = earpiece("odds", *arguments.split())
    assert done.returncode
    assert cause in done.stderr
