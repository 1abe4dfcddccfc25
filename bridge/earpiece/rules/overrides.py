"""The GM's word, in any game."""

from typing import Any

from msgspec import Struct, convert, to_builtins

from earpiece.rules.events import Event
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.roster import about, character
from earpiece.rules.state import TABLE, Character, Enemy, Json, secrets_of
from earpiece.rules.turn import Turn, Verbs

verbs = Verbs()


@verbs.add(gm_only=True, any_time=True)
def override(turn: Turn[Any], *, target: str, set: Json, reason: str = "") -> None:
    state = turn.state
    subject = None if target == TABLE else character(state, target)
    name = subject.name if subject else "the table"
    was_hidden = isinstance(subject, Enemy) and subject.hidden
    turn.game.override(turn, target, set)

    who = about(state, target) if subject else {}
    # A secret's value stays out of the text, and the reason with it: the GM's screen may be shared.
    private = isinstance(subject, Enemy) and (was_hidden or any(name in set for name in secrets_of(type(subject))))
    # What the rules made of it, which is not always what was asked for.
    made = {field: getattr(subject, field) if field in ("hp", "max_hp", "defeated") else set[field] for field in set}
    changes = ", ".join(_title(turn, field) for field in set) if private else _listed(turn, made)
    secret = private or not state.house_rules.show_overrides
    turn.tell(Event("override", f"The GM changes {name}: {changes}.", reason=reason, secret=secret, **who))
    if isinstance(subject, Enemy) and was_hidden and not subject.hidden:
        turn.tell(Event("enemy_appears", f"{subject.name} appears.", enemy=target))
    elif set.get("hidden") or set.get("away"):
        turn.tell(Event("leaves", f"{name} steps out.", secret=True, **who))


@verbs.add(gm_only=True, any_time=True)
def house_rules(turn: Turn[Any], *, set: Json) -> None:
    assign(turn.state.house_rules, set)
    turn.tell(Event("house_rules", f"House rules: {_listed(turn, set)}."))


@verbs.add(gm_only=True, any_time=True)
def take_default(turn: Turn[Any]) -> None:
    if turn.state.pending is None:
        raise AgainstTheRules("Nobody is being waited for.")
    turn.play(turn.state.pending.default)


def apply(subject: Character, changes: Json, *, full_hp: int = 1) -> None:
    """Set a character's fields, keeping HP and defeat in step unless both are given."""
    assign(subject, changes)
    if "defeated" not in changes and "hp" in changes:
        subject.defeated = subject.hp == 0
    elif "defeated" in changes and "hp" not in changes:
        subject.hp = 0 if subject.defeated else subject.hp or full_hp
    subject.defeated = subject.defeated or subject.hp == 0
    if isinstance(subject, Enemy):
        subject.max_hp = max(subject.max_hp, subject.hp)


def assign(subject: Struct, changes: Json) -> None:
    changed = convert({**to_builtins(subject), **changes}, type(subject))
    for field in changes:
        setattr(subject, field, getattr(changed, field))


def _listed(turn: Turn[Any], changes: Json) -> str:
    return ", ".join(_change(turn, field, value) for field, value in changes.items())


def _change(turn: Turn[Any], field: str, value: object) -> str:
    title, blank = _title(turn, field), turn.sheets.get(field)
    if field == "owner":  # an id, which means nothing to the table
        return "a new player" if value else "no player"
    if isinstance(value, bool) and " " in title:
        return f"“{title}” {'on' if value else 'off'}"
    if isinstance(value, bool):
        return "not " * (not value) + title.lower()
    if blank and blank.labels and value in blank.options:
        value = blank.labels[blank.options.index(value)]
    elif blank and value is None:
        value = blank.label.partition("(empty: ")[2].rstrip(")")
    return f"{title}{':' * (title.count(' ') > 1)} {_worded(turn, value)}"


def _title(turn: Turn[Any], field: str) -> str:
    return turn.sheets[field].label.partition(" (")[0] if field in turn.sheets else field.replace("_", " ")


def _worded(turn: Turn[Any], value: object) -> str:
    if isinstance(value, dict):
        return f"({_listed(turn, value)})"
    if isinstance(value, list):
        foes = {key: "someone" if enemy.hidden else enemy.name for key, enemy in turn.state.enemies.items()}
        return " and ".join(foes.get(str(item)) or _worded(turn, item) for item in value) or "none"
    return "none" if value in (None, "") else str(value).replace("_", " ")
