"""What a viewer may do now. Buttons, voice commands, bots and property tests all read these."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from earpiece.rules.state import Command

InputKind = Literal["text", "words", "number", "flag", "choice", "choices", "faces", "spy", "spies", "enemy", "enemies"]


class Input(Struct, omit_defaults=True, frozen=True):
    """A blank in a command. A dotted name fills a nested field."""

    name: str
    kind: InputKind
    label: str
    required: bool = False
    options: Sequence[Any] = ()  # values, or ids for spies and enemies
    labels: Sequence[str] = ()  # what to call each option, where its value will not do
    default: Any = None
    min: int | None = None
    max: int | None = None  # of a number, of a text's length, or of how many are picked
    nullable: bool = False
    secret: bool = False  # not to be read off a shared screen


class Action(Struct, omit_defaults=True, frozen=True):
    label: str
    command: Command
    inputs: Sequence[Input]
    group: Literal["turn", "answer", "extra", "scene", "setup", "mission", "history"]
    actor: str | None = None
    cost: str | None = None
    warning: str | None = None
    odds: bool = False  # whether `Game.odds` has something to say about it


def choice(name: str, label: str, options: Mapping[Any, str], *, required: bool = True, default: Any = None) -> Input:
    return Input(name, "choice", label, required, list(options), list(options.values()), default)


def fill(command: Command, values: Mapping[str, Any]) -> Command:
    """An action's command with its inputs filled in."""
    filled = dict(command)
    for name, value in values.items():
        head, _, rest = name.partition(".")
        filled[head] = fill(filled.get(head, {}), {rest: value}) if rest else value
    return filled


NAME = Input("name", "text", "Name", required=True, max=80)
HIDDEN = Input("hidden", "flag", "Hidden from players")
COUNT = Input("count", "number", "How many", min=1, max=60)
PERSONA = Input("persona", "text", "Persona", max=1000, secret=True)
WEAKNESS = Input("weakness", "text", "Weakness", max=1000, secret=True)
APPEARANCE = Input("appearance", "text", "Appearance", max=1000)
