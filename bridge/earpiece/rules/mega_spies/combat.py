"""Who fights, whose turn it is, and when it is over."""

from collections.abc import Mapping
from typing import Literal, TypeVar

from earpiece.rules.mega_spies.state import Enemy, Event, Spy, State, Turn
from earpiece.rules.mission import intel
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Command
from earpiece.rules.turn import Verbs

verbs = Verbs()
_Fighter = TypeVar("_Fighter", Spy, Enemy)


@verbs.add(gm_only=True)
def start_combat(turn: Turn, *, spies: list[str] | None = None, enemies: list[str] | None = None) -> None:
    state = turn.state
    if state.phase:
        raise AgainstTheRules("A fight is already on.")
    team = [state.active_spy(spy) for spy in (state.active_spies() if spies is None else spies)]
    foes = {key: state.active_enemy(key) for key in (state.active_enemies() if enemies is None else enemies)}
    if not team or not foes:
        raise AgainstTheRules("A fight needs at least one spy and one enemy standing.")
    # The last fight's fallen stayed until now, so that the GM could revive them.
    state.enemies = {key: enemy for key, enemy in state.enemies.items() if not enemy.defeated}
    fighters: list[Spy | Enemy] = [*team, *foes.values()]
    for fighter in fighters:
        fighter.fighting = True
    state.phase, state.round = "spies", 1
    turn.tell(Event("combat_starts", "The fight is on. Spies go first.", cue="opening", enemy=next(iter(foes))))


@verbs.add(gm_only=True, any_time=True)
def end_combat(turn: Turn) -> None:
    if not turn.state.phase:
        raise AgainstTheRules("No fight is on.")
    finish(turn, "The GM ends the fight.")


@verbs.add(name="pass")
def pass_turn(turn: Turn, *, spy: str | None = None, enemy: str = "") -> None:
    if spy is not None:
        turn.tell(Event("pass", f"{take_spy_turn(turn, spy).name} passes.", spy=spy, amendable=True))
    else:
        turn.tell(Event("pass", f"{take_enemy_turn(turn, enemy).name} passes.", enemy=enemy))


@verbs.add(gm_only=True)
def run_enemies(turn: Turn) -> None:
    if turn.state.phase != "enemies":
        raise AgainstTheRules("It is not the enemies' turn.")
    turn.state.running_enemies = True


def next_enemy_attack(state: State) -> Command | None:
    """While all enemies are being run, the next one attacks. They spread their attacks round the team."""
    if not state.running_enemies or state.pending:
        return None
    team, foes = list(fighters(state.spies)), fighters(state.enemies)
    place, enemy = next((place, key) for place, (key, foe) in enumerate(foes.items()) if not foe.acted)
    return {"type": "enemy_attack", "enemy": enemy, "spy": team[(place + state.round - 1) % len(team)]}


def take_spy_turn(turn: Turn, key: str) -> Spy:
    return _take_turn(turn, turn.state.active_spy(key), "spies")


def take_enemy_turn(turn: Turn, key: str) -> Enemy:
    return _take_turn(turn, turn.state.active_enemy(key), "enemies")


def fighters(side: Mapping[str, _Fighter]) -> dict[str, _Fighter]:
    return {key: fighter for key, fighter in side.items() if fighter.fighting and fighter.active}


def in_play(state: State, side: Mapping[str, _Fighter]) -> dict[str, _Fighter]:
    """Those who can act or be attacked: during a fight, only its fighters."""
    return fighters(side) if state.phase else {key: one for key, one in side.items() if one.active}


def require_in_play(turn: Turn, *characters: Spy | Enemy) -> None:
    for character in characters if turn.state.phase else ():
        character.fighting |= turn.again
        if not character.fighting:
            raise AgainstTheRules(f"{character.name} is not in this fight. The GM can bring them in.")


def settle(turn: Turn) -> None:
    state = turn.state
    asked = state.pending
    if asked and not (asked.spy in state.active_spies() and asked.enemy in state.active_enemies()):
        state.pending = None
    if state.ace:
        state.offer_aces(list(filter(state.active_spies().__contains__, state.aces)))
    if state.pending or not state.phase:
        return
    team, foes = fighters(state.spies), fighters(state.enemies)
    if not (foes and team) and any(event.kind == "leaves" for event in turn.events):
        finish(turn, "Nobody is left to fight.")
    elif not foes:
        finish(turn, "No enemy is left standing. The spies win!", winner="spies")
        intel.earn(turn)
    elif not team:
        finish(turn, "No spy is left standing.", winner="enemies")
    elif state.phase == "spies" and all(spy.acted for spy in team.values()):
        open_phase(turn, "enemies")
    elif state.phase == "enemies" and all(enemy.acted for enemy in foes.values()):
        state.round += 1
        open_phase(turn, "spies")


def open_phase(turn: Turn, phase: str) -> None:
    begin_phase(turn.state, phase)
    turn.tell(
        Event("phase", f"Round {turn.state.round}. The spies' turn." if phase == "spies" else "The enemies' turn.")
    )


def begin_phase(state: State, phase: str) -> None:
    state.phase = "spies" if phase == "spies" else "enemies"
    state.running_enemies = False
    for fighter in _everyone(state):
        fighter.acted = False


def finish(turn: Turn, text: str, winner: Literal["spies", "enemies"] | None = None) -> None:
    state = turn.state
    state.phase, state.round, state.pending, state.running_enemies = None, 0, None, False
    state.offer_aces([])
    for fighter in _everyone(state):
        fighter.fighting = fighter.acted = False
    turn.tell(Event("combat_ends", text, winner=winner))


def _take_turn(turn: Turn, fighter: _Fighter, side: str) -> _Fighter:
    state = turn.state
    if not state.phase:
        raise AgainstTheRules("No fight is on. Start one first; the spies go first.")
    if state.phase != side:
        raise AgainstTheRules(f"It is the {state.phase}' turn.")
    if fighter.acted and not turn.again:
        raise AgainstTheRules(f"{fighter.name} has already acted this round.")
    if fighter.acted:
        turn.tell(Event("caution", f"{fighter.name} acts twice in this round, by the GM's word."))
    require_in_play(turn, fighter)
    fighter.acted = True
    return fighter


def _everyone(state: State) -> list[Spy | Enemy]:
    return [*state.spies.values(), *state.enemies.values(), *state.departed.values()]
