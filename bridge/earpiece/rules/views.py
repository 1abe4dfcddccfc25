"""What a viewer is shown. Everything sent to a player or to a model passes through here."""

from collections.abc import Iterable

from msgspec import to_builtins

from earpiece.rules.actions import Action
from earpiece.rules.game import Game
from earpiece.rules.mission import shown
from earpiece.rules.roster import claims
from earpiece.rules.state import Json, Player, StateT

PUBLIC = ""  # a viewer who owns no spy: what the whole table knows

_TAKE_DEFAULT = Action("Take the default", {"type": "take_default"}, (), "extra")


def view_of(game: Game[StateT], state: StateT, player: Player) -> Json:
    return {**sight_of(game, state, player), "actions": actions_of(game, state, player)}


def sight_of(game: Game[StateT], state: StateT, player: Player) -> Json:
    """A view without its actions."""
    view: Json = {
        "game": game.name,
        "player": player,
        "session": state.session,
        "spies": to_builtins(state.spies),
        "enemies": to_builtins(state.enemies),
        "pending": to_builtins(state.pending),
        "fight": bool(state.pending or game.moment(state)),
        "house_rules": to_builtins(state.house_rules),
        "mission": state.mission and shown.headline(state.mission),
    }
    if player is None:
        view["dossiers"] = state.dossiers
    else:
        view["enemies"] = {key: sheet for key, sheet in view["enemies"].items() if not sheet["hidden"]}
        for key, sheet in view["enemies"].items():
            for secret in state.enemies[key].SECRETS:
                del sheet[secret]
    game.show(state, player, view)
    return view


def actions_of(game: Game[StateT], state: StateT, player: Player) -> list[Action]:
    actions = game.actions(state, player) + claims(state, player)
    if player is None and state.pending:
        actions.append(_TAKE_DEFAULT)
    if player is None and state.mission:
        actions += shown.offers(game.playbook, state, state.mission)
    return actions


def events_for(events: Iterable[Json], player: Player) -> list[Json]:
    return [event for event in events if player is None or not event.get("secret")]
