"""earpiece odds"""

from collections.abc import Collection, Sequence
from typing import Annotated, Literal

import typer

from earpiece.cli.app import app
from earpiece.rules import mega_spies, spy_or_die
from earpiece.rules.game import Chance
from earpiece.rules.mega_spies.cards import FULL_DECK
from earpiece.rules.refusals import Malformed
from earpiece.rules.spy_or_die.rulebook import DIE_SIZES, DIFFICULTIES, MAX_HEAT, TALENT_DICE
from earpiece.rules.spy_or_die.state import Enemy, Gear, Spy, State
from earpiece.rules.state import TABLE

_RATINGS = {sides: rating for rating, sides in TALENT_DICE.items()}
_DIFFICULTY_OF = {sides: name for name, sides in DIFFICULTIES.items()}
_BAR = 40

odds = typer.Typer()
app.add_typer(odds, name="odds")


def _die(meaning: str, sizes: Collection[int] = DIE_SIZES) -> object:
    def size(text: str) -> int:
        for sides in sizes:
            if str(text).lower() in (str(sides), f"d{sides}"):
                return sides
        raise typer.BadParameter(f"{text} is not one of {', '.join(f'd{sides}' for sides in sizes)}.")

    return typer.Option(parser=size, metavar="DIE", help=meaning)


@odds.callback(invoke_without_command=True)
def check(
    context: typer.Context,
    kind: Annotated[Literal["task", "attack", "defend"], typer.Option(help="What the spy does.")] = "task",
    talent: Annotated[int, _die("The Talent die, such as d8.", _RATINGS)] = 8,
    skill: Annotated[int, _die("The Skill die.", _RATINGS)] = 8,
    gear: Annotated[int | None, _die("A weapon's or gadget's die.")] = None,
    unproficient: Annotated[Literal["melee", "ranged", "gadget"] | None, typer.Option(help="The gear's kind.")] = None,
    lent: Annotated[int | None, _die("A die that an ally has lent.", _RATINGS)] = None,
    bonus: Annotated[int, typer.Option(min=-20, max=20, help="A number from the Director.")] = 0,
    bonus_die: Annotated[int | None, _die("A die from the Director.")] = None,
    advantage: Annotated[bool, typer.Option("--advantage", help="The spy has advantage, in a fight.")] = False,
    heat: Annotated[int, typer.Option(min=0, max=MAX_HEAT, help="The spy's Heat.")] = 0,
    mission: Annotated[int, _die("The Mission die.")] = 6,
    scenario: Annotated[int, _die("The Scenario die, for a task.")] = 6,
    enemies: Annotated[int, typer.Option(min=1, max=500, help="How many the spy fights.")] = 1,
    enemy_talent: Annotated[int | None, _die("A lone enemy's own Talent die.")] = None,
    enemy_skill: Annotated[int | None, _die("Its Skill die.")] = None,
    enemy_gear: Annotated[int | None, _die("Its weapon when it attacks, its armour when it defends.")] = None,
    enemy_advantage: Annotated[bool, typer.Option("--enemy-advantage", help="The attackers have advantage.")] = False,
) -> None:
    """Print the exact odds of a Spy or Die check, before any spending."""
    if context.invoked_subcommand:
        return
    own_dice = enemy_talent or enemy_skill
    _refuse_any(
        {
            "--unproficient needs --gear.": unproficient and not gear,
            "A task has no enemies and no advantage: add --kind attack or --kind defend.": kind == "task"
            and (enemies > 1 or own_dice or advantage),
            "Only a lone enemy rolls dice of its own.": enemies > 1 and own_dice,
            "--enemy-gear needs --enemy-talent.": enemy_gear and not own_dice,
            "--enemy-advantage needs --kind defend.": enemy_advantage and kind != "defend",
            "A defence has advantage only against one enemy.": advantage and kind == "defend" and enemies > 1,
        }
    )
    item = [Gear(name="gear", kind=unproficient or "ranged", die=gear, proficient=not unproficient)] if gear else []
    spy = Spy(
        name="Spy", hp=1, career="rookie", talents={"finesse": _RATINGS[talent], "leverage": _RATINGS[skill]},
        gear=item, heat=heat, lent_die=lent, advantage=advantage, overwatched=advantage, exposed=enemy_advantage,
    )  # fmt: skip
    enemy = Enemy(
        name="Enemy", hp=1, max_hp=1,
        talent_die=enemy_talent, skill_die=enemy_skill, weapon_die=enemy_gear, armor_die=enemy_gear,
    )  # fmt: skip
    state = State(
        spies={"spy": spy},
        enemies={str(number): enemy for number in range(enemies)},
        mode="team",
        mission_difficulty=_DIFFICULTY_OF[mission],
        scene_difficulty=_DIFFICULTY_OF[scenario],
    )
    command = {"type": "check", "spy": "spy", "kind": kind, "talent": "finesse", "skill": "cqc"}
    terms = {"gear": gear and "gear", "enemies": list(state.enemies), "bonus": bonus, "bonus_die": bonus_die}
    _print(spy_or_die.GAME.odds(state, command | terms))


@odds.command()
def attack() -> None:
    """The odds of a spy's attack in Mega Spies, with the save taken."""
    _print(mega_spies.GAME.odds(mega_spies.GAME.state(), {"type": "attack"}))


@odds.command()
def card(drawn: Annotated[list[str] | None, typer.Argument(help="Cards that are out: AS 10H joker.")] = None) -> None:
    """The odds of an enemy's attack in Mega Spies, from what is left in the deck."""
    out = ["joker" if name.lower() == "joker" else name.upper() for name in drawn or ()]
    _refuse_any({f"A deck has no {name} left to draw.": out.count(name) > FULL_DECK.count(name) for name in out})
    state = mega_spies.GAME.state(drawn={TABLE: out})
    _print(mega_spies.GAME.odds(state, {"type": "enemy_attack", "spy": "spy"}))


def _refuse_any(mistakes: dict[str, object]) -> None:
    if mistake := next(filter(mistakes.get, mistakes), None):
        raise Malformed(mistake)


def _print(chances: Sequence[Chance]) -> None:
    for chance in chances:
        bar = ("+" if chance.good else "-") * round(chance.probability * _BAR)
        print(f"{chance.label:<24}{float(chance.probability):.5f}  {bar}".rstrip())
    good = float(sum(chance.probability for chance in chances if chance.good))
    print(f"\n{'Good for the spy':<24}{good:.5f}")
