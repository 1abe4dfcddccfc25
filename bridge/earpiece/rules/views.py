"""What a viewer is shown. Everything sent to a player or to a model passes through here."""

from collections.abc import Iterable, Mapping

from msgspec import UNSET, structs

from earpiece.rules.actions import Action
from earpiece.rules.events import EventT, public
from earpiece.rules.game import Game
from earpiece.rules.mission import directed, people, shown
from earpiece.rules.roster import claims
from earpiece.rules.state import Enemy, Player, StateT, secrets_of
from earpiece.rules.view import View

PUBLIC = ""  # a viewer who owns no spy: what the whole table knows

_TAKE_DEFAULT = Action("Take the default", {"type": "take_default"}, (), "extra")


def view_of(game: Game[StateT], state: StateT, player: Player) -> View:
    view = sight_of(game, state, player)
    view.actions = actions_of(game, state, player)
    return view


def sight_of(game: Game[StateT], state: StateT, player: Player) -> View:
    """A view without its actions."""
    view = View(
        game=game.name,
        player=player,
        session=state.session,
        spies=state.spies,
        enemies=enemies_for(game, state, player),
        pending=state.pending,
        question=state.pending.id if state.pending else None,
        fight=bool(state.pending or game.moment(state)),
        later=[step.action for step in state.later.steps if not step.under] if state.later else [],
        house_rules=state.house_rules,
        mission=shown.headline(state.mission, directed=state.house_rules.directed) if state.mission else None,
        people=people.faces(game.playbook, state),
        dossiers=state.dossiers if player is None else UNSET,
    )
    return game.show(state, view)


def enemies_for(game: Game[StateT], state: StateT, player: Player) -> Mapping[str, Enemy]:
    enemies = state.enemies
    if state.later and state.pending:
        unseen = enemies.keys() & set(state.later.unseen) - set(state.pending.foes)
        enemies = enemies | {key: structs.replace(enemies[key], hidden=True) for key in unseen}
    if player is None:
        return enemies
    unsaid = dict.fromkeys(secrets_of(game.enemy), UNSET)
    return {key: structs.replace(enemy, **unsaid) for key, enemy in enemies.items() if not enemy.hidden}


def actions_of(game: Game[StateT], state: StateT, player: Player) -> list[Action]:
    actions = game.actions(state, player) + claims(state, player)
    if state.pending:
        named = {"question": state.pending.id}
        actions = [
            structs.replace(action, command=action.command | named) if game.is_answer(action.command) else action
            for action in actions + [_TAKE_DEFAULT] * (player is None)
        ]
    if state.house_rules.directed:
        actions = [action for action in actions if action.group != "scene" and action.actor not in state.enemies]
        if state.mission and state.active_spies(player) and not (state.pending or game.moment(state)):
            actions += directed.offers(game.playbook, state, state.mission)
    elif player is None and state.mission:
        actions += shown.offers(game.playbook, state, state.mission)
    return [action for action in actions if not game.must_wait(state, action.command)] if state.later else actions


def events_for(events: Iterable[EventT], player: Player) -> list[EventT]:
    return list(events) if player is None else public(events)
