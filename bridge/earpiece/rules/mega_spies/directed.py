"""How Earpiece rules on invincibility when there is no GM: a good guess works, and a bad one earns a hint."""

from earpiece.rules.mega_spies.state import Enemy, Turn
from earpiece.rules.mission.directed import uses_weakness
from earpiece.rules.mission.steps import narrate

_BLOWS_BEFORE_THE_HINT = 2


def gets_through(turn: Turn, enemy: Enemy, *, backfire: bool) -> bool:
    """Once the weakness is out, players are trusted to have used it in any blow that they describe."""
    said = " ".join(event.description for event in turn.events)
    told = enemy.shrugs >= _BLOWS_BEFORE_THE_HINT
    return backfire or uses_weakness(said, enemy) or enemy.hp < enemy.max_hp or (told and bool(said.strip()))


def hint(turn: Turn, enemy: Enemy) -> None:
    enemy.shrugs += 1
    if enemy.shrugs < _BLOWS_BEFORE_THE_HINT:
        narrate(turn, f"{_sentence(enemy.invincible or '')} Describe a way round that.")
    elif enemy.weakness:
        narrate(
            turn, f"Word comes through on {enemy.name}'s weak spot: {_sentence(enemy.weakness)} Say how you use it."
        )
    else:
        narrate(turn, f"{enemy.name} is getting careless. Describe something daring.")


def _sentence(text: str) -> str:
    return text.strip().rstrip(".") + "."
