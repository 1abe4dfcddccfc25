"""What a spy can try on someone who will not talk."""

from random import Random

from earpiece.people.addressing import Address
from earpiece.people.replies import Reply
from earpiece.rules.actions import Action
from earpiece.rules.mission.playbook import Pressure
from earpiece.rules.play import Play, copy_of
from earpiece.rules.refusals import Refusal
from earpiece.rules.state import Command, Player
from earpiece.tables.table import Table

_VERBS: dict[Pressure, str] = {"lie": "Lie to", "threat": "Threaten", "bribe": "Bribe", "charm": "Persuade"}


def is_rolled(table: Table) -> bool:
    """Whether this game settles it with dice."""
    return any(table.game.playbook.persuasion(table.state, spy, "lie") for spy in table.state.spies)


def gives_way(address: Address, reply: Reply, sore: int) -> bool:
    """With no GM and nothing to roll, it is enough to press on the right topic, or to raise it twice running."""
    if address.person.captive:
        return bool(address.how)
    return bool(reply.touchy and (address.how or reply.touchy == sore))


def ways_to_press(table: Table, address: Address, player: Player, spy: str, topic: int) -> list[Action]:
    """The way that the spy has chosen, or else all of them."""
    state, (person, words, chosen, _) = table.state, address
    terms = {"person": person.name, **({"topic": topic} if topic else {})}
    if not is_rolled(table):
        label = f"{_VERBS[chosen] if chosen else 'Lean on'} {person.name}: ask the GM"
        command = {"type": "lean_on", "spy": spy, **terms, "description": words}
        return [Action(label, command, (), "extra")] if state.mission and not state.mission.over else []
    rolls = {how: table.game.playbook.persuasion(state, spy, how) for how in ([chosen] if chosen else _VERBS)}
    actions = [
        Action(
            f"{_VERBS[how]} {person.name} ({roll[0]})" if chosen else _VERBS[how].removesuffix(" to"),
            roll[1] | terms | {"description": words if chosen else f"{_VERBS[how]} {person.name}"},
            (),
            "turn",
            odds=True,
        )
        for how, roll in rolls.items()
        if roll
    ]
    return [action for action in actions if _is_allowed(table, action.command, player, insist=bool(chosen))]


def _is_allowed(table: Table, command: Command, player: Player, *, insist: bool) -> bool:
    """Tried on a copy, with dice that are not the table's. One who has chosen their way is told why not."""
    try:
        Play(table.game, copy_of(table.state), Random).step(command, player)
    except Refusal:
        if insist:
            raise
        return False
    return True
