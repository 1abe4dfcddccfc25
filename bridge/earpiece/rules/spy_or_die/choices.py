"""What can be decided as a check is committed, and which side decides it."""

from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.spy_or_die import outcomes, rolling, spending
from earpiece.rules.spy_or_die.rulebook import END_FIGHT_COST, FLOW_ADRENALINE, LAST_RESORT_MARGIN, label
from earpiece.rules.spy_or_die.state import Check, Choices, State
from earpiece.rules.state import Player

_CHOICES = ("negate", "last_resort", "end_fight", "change_engagement", "knock_down", "stun_and_hit", "escape")


def open_to(state: State, player: Player) -> list[str]:
    """The choices that this viewer could commit with."""
    check = state.open_check
    legal = (choice for choice in _CHOICES if not _obstacle(state, check, choice))
    legal = (choice for choice in legal if cost(state, choice) <= state.pool + _coming(check, choice))
    return [choice for choice in legal if player is None or not is_directors(check, choice)]


def nothing_to_decide(state: State) -> bool:
    """Whether committing the open check as it lies is all that anyone could want to do."""
    check = state.open_check
    best = check.row is outcomes.best_first(check.table, defending=check.defending)[0]
    return (best or not state.pool) and not (questions(state) or spending.way_down(state))


def questions(state: State) -> list[str]:
    """Everything that a commit could decide."""
    check, row = state.open_check, state.open_check.row
    return [*open_to(state, None), *["targets"] * (0 < row.targets < len(check.enemies)), *["effects"] * row.effects]


def is_directors(check: Check, choice: str | None) -> bool:
    return choice == "escape" and not check.defending


def cost(state: State, choice: str | None) -> int:
    if choice == "negate":
        return state.house_rules.negate_cost
    return END_FIGHT_COST if choice == "end_fight" and state.open_check.table == "single" else 0


def most_effects(check: Check, choice: str | None) -> int:
    return 0 if choice in ("negate", "end_fight") else check.row.effects


def verify(state: State, made: Choices, player: Player) -> None:
    check, row = state.open_check, state.open_check.row
    if player is not None:
        if is_directors(check, made.choice):
            raise NotYours("The Director decides whether an enemy escapes.")
        if made.effects and check.defending:
            raise NotYours("The Director picks the effects of an enemy's blow.")
        if row.kills and len(made.targets) > row.targets:
            raise NotYours(f"Only the Director can let a rout take more than {row.targets}.")
    if made.choice:
        if obstacle := _obstacle(state, check, made.choice):
            raise AgainstTheRules(obstacle)
        state.require_funds(cost(state, made.choice), "That", _coming(check, made.choice))
    for key in made.targets:
        if key not in check.enemies:
            raise AgainstTheRules(f"{state.active_enemy(key).name} is not in this fight.")
    if len(made.targets) > row.targets > 0 and not row.kills:
        raise AgainstTheRules(f"{row.label} reaches {row.targets} at most.")
    verify_effects(state, made.effects, most_effects(check, made.choice))


def verify_effects(state: State, effects: list[str], most: int) -> None:
    if len(effects) > most:
        raise AgainstTheRules(f"That result gives {most or 'no'} extra effect{'s' * (most != 1)}.")
    for effect in effects:
        if effect not in state.house_rules.conditions:
            known = ", ".join(state.house_rules.conditions)
            raise AgainstTheRules(f"This table has no condition called {effect}. It has {known}.")


def _obstacle(state: State, check: Check, choice: str) -> str | None:
    row = check.row
    if choice == "last_resort":
        if state.mode != "solo" or check.table != "task" or rolling.reading(check) > LAST_RESORT_MARGIN:
            return f"Lone Wolf's Survival is for a solo spy's task at {LAST_RESORT_MARGIN} or lower."
        return "Lone Wolf's Survival works once a mission." if state.spies[check.spy].last_resort_used else None
    if choice == "negate":
        if not (row.damage if check.defending else rolling.reading(check) < 0):
            return f"{check.title} leaves nothing to negate."
    elif choice not in row.choices or (check.defending and choice != "escape"):
        return f"{label(choice)} is not a choice here."
    return None


def _coming(check: Check, choice: str) -> int:
    """Flow's Adrenaline arrives before a finishing blow is paid for."""
    return FLOW_ADRENALINE if choice != "negate" and check.row.flow and not check.flow else 0
