"""What each viewer may do now."""

from collections.abc import Iterator

from earpiece.rules.actions import APPEARANCE, COUNT, HIDDEN, NAME, PERSONA, WEAKNESS, Action, Input, choice
from earpiece.rules.mega_spies import deck, party
from earpiece.rules.mega_spies.combat import in_play
from earpiece.rules.mega_spies.state import Pending, State
from earpiece.rules.roster import MOST_ENEMIES, MOST_SPIES
from earpiece.rules.state import Player

HOW = Input("description", "text", "How?", max=1000)
SIMON = Input("simon", "text", "Simon (or just say it aloud)", max=200)
_SPY_SHEET = (
    NAME,
    APPEARANCE,
    Input("weapon", "text", "Weapon", max=1000),
    Input("good_at", "words", "Good at"),
)
_ADD_ENEMY = Action(
    "Add an enemy",
    {"type": "add_enemy"},
    (
        NAME,
        COUNT,
        Input("hp", "number", "HP", default=1, min=1, max=999),
        Input("gfy_cost", "number", "GFY cost (empty: immune)", default=1, min=0, max=999, nullable=True),
        Input("invincible", "text", "Invincible because", max=1000, secret=True),
        WEAKNESS,
        PERSONA,
        HIDDEN,
    ),
    "setup",
)
_REFILL = choice("what", "Refill", {"both": "HP and GFY", "hp": "HP", "gfy": "GFY"}, required=False, default="both")


def actions(state: State, player: Player) -> list[Action]:
    if state.pending:
        offers = list(_answers(state.pending)) if state.may_answer(player) else []
    else:
        offers = list(_spy_turns(state, player))
    offers += _extras(state, player)
    if player is None:
        offers += _fight_controls(state)
        offers += _upkeep(state)
    return offers


def _answers(pending: Pending) -> Iterator[Action]:
    if pending.kind == "fumble":
        yield Action("Save the fumble", {"type": "save_fumble"}, [HOW], "answer", pending.spy, odds=True)
        yield Action("Accept the miss", {"type": "accept_miss"}, (), "answer", pending.spy)
    elif pending.kind == "dodge":
        yield Action("Simon says I dodge!", {"type": "dodge"}, [SIMON], "answer", pending.spy)
        yield Action("Take the hit", {"type": "take_hit"}, (), "answer", pending.spy, cost="1 HP")
    else:
        yield Action("It gets through", {"type": "rule", "circumvents": True}, (), "answer")
        yield Action("No effect", {"type": "rule", "circumvents": False}, (), "answer")


def _spy_turns(state: State, player: Player) -> Iterator[Action]:
    foes = in_play(state, state.enemies)
    aim = [Input("enemy", "enemy", "Target", True, list(foes)), HOW]
    for key, spy in in_play(state, state.active_spies(player)).items():
        may_act = not state.phase or (state.phase == "spies" and not spy.acted)
        if may_act and foes:
            yield Action("Attack", {"type": "attack", "spy": key}, aim, "turn", key, odds=True)
        if may_act or not state.house_rules.gfy_takes_turn:
            cheap = [name for name, foe in foes.items() if foe.gfy_cost is not None and foe.gfy_cost <= spy.gfy]
            if cheap:
                target = Input("enemy", "enemy", "Target", True, cheap)
                yield Action("GFY", {"type": "gfy", "spy": key}, [target, HOW], "turn", key)
        if may_act and state.phase:
            yield Action("Pass", {"type": "pass", "spy": key}, (), "turn", key)


def _extras(state: State, player: Player) -> Iterator[Action]:
    mine = state.active_spies(player)
    for key in filter(mine.__contains__, dict.fromkeys(state.aces)):
        how = Input("description", "text", "What happens?", required=True, max=1000)
        yield Action("Describe the ace", {"type": "describe_ace", "spy": key}, [how], "extra", key)
    if state.house_rules.deck_each:
        for key in filter(state.drawn.get, mine):
            yield Action("Shuffle", {"type": "shuffle", "spy": key}, (), "extra", key)
    elif any(state.drawn.get(name) for name in deck.decks(state)):
        yield Action("Shuffle the deck", {"type": "shuffle"}, (), "extra")
    if len(state.spies) < MOST_SPIES and state.needs_a_spy(player):
        usual = party.party_level(state)
        level = Input(
            "level", "number", "Level", default=usual, min=1, max=party.TOP_LEVEL if player is None else usual
        )
        yield Action("Add a spy", {"type": "add_spy"}, [*_SPY_SHEET, level], "setup")


def _fight_controls(state: State) -> Iterator[Action]:
    team, foes = list(in_play(state, state.spies)), in_play(state, state.enemies)
    if state.phase == "enemies" and not state.pending:
        aim = [Input("spy", "spy", "Target", True, team)]
        for key, enemy in foes.items():
            if not enemy.acted:
                yield Action("Attack", {"type": "enemy_attack", "enemy": key}, aim, "turn", key, odds=True)
                yield Action("Pass", {"type": "pass", "enemy": key}, (), "turn", key)
        yield Action("Run all enemies", {"type": "run_enemies"}, (), "scene")
    if state.phase:
        yield Action("End the fight", {"type": "end_combat"}, (), "scene")
    elif team and foes:
        sides = [
            Input("spies", "spies", "Spies", options=team, default=team, min=1),
            Input("enemies", "enemies", "Enemies", options=list(foes), default=list(foes), min=1),
        ]
        yield Action("Start the fight", {"type": "start_combat"}, sides, "scene")


def _upkeep(state: State) -> Iterator[Action]:
    if len(state.enemies) < MOST_ENEMIES:
        yield _ADD_ENEMY
    if standing := [key for key, spy in state.spies.items() if not spy.defeated]:
        who = Input("spy", "spy", "Who (empty: everyone)", options=standing)
        yield Action("Level up", {"type": "level_up"}, [who], "setup")
        yield Action("Refill", {"type": "refill"}, [who, _REFILL], "setup")
    if state.simons:
        spent = Input("simon", "choice", "Simon", True, [simon.name for simon in state.simons.values()])
        yield Action("Free a Simon", {"type": "free_simon"}, [spent], "setup")
    theme = Input("simon_theme", "text", "Simon is…", default=state.simon_theme or None, max=200)
    yield Action("New game session", {"type": "new_session"}, [theme], "setup")
