"""The Director's frame round the checks: missions, scenes, engagements, groups and intel."""

from earpiece.rules.refusals import AgainstTheRules, Refusal
from earpiece.rules.spy_or_die import choices, rolling
from earpiece.rules.spy_or_die.rulebook import DIFFICULTIES, SOLO_ADRENALINE
from earpiece.rules.spy_or_die.state import Call, Check, Event, State, Turn
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add(gm_only=True)
def start_mission(turn: Turn, *, difficulty: str) -> None:
    state = turn.state
    team = state.active_spies()
    if not team:
        raise AgainstTheRules("A mission needs a spy. Add one first.")
    solo = len(team) == 1
    state.mode = "solo" if solo else "team"
    state.pool = SOLO_ADRENALINE if solo else state.house_rules.pool_share * len(team)
    state.mission_difficulty = difficulty
    for spy in state.spies.values():
        spy.shared = spy.active
        if not spy.defeated:
            spy.heat, spy.hp, spy.group = 0, spy.full_hp, 1
            spy.advantage = spy.exposed = spy.last_resort_used = False
    _open_scene(state, "medium")
    text = f"A {state.mode} mission begins: {_worded(difficulty)}, with {state.pool} Adrenaline."
    turn.tell(Event("mission_starts", text))


@verbs.add(gm_only=True)
def start_scene(turn: Turn, *, difficulty: str) -> None:
    turn.state.require_mission()
    _open_scene(turn.state, difficulty)
    turn.tell(Event("scene_starts", f"A new scene: {_worded(difficulty)}."))


@verbs.add(gm_only=True, any_time=True)
def set_difficulty(turn: Turn, *, difficulty: str) -> None:
    turn.state.require_mission()
    turn.state.scene_difficulty = difficulty
    turn.tell(Event("difficulty", f"The scene is now {_worded(difficulty)}."))


@verbs.add(gm_only=True, any_time=True)
def engage(turn: Turn, *, spy: str, enemies: list[str]) -> None:
    state = turn.state
    fighter = state.active_spy(spy)
    cue = None if any(ally.engaged for ally in state.spies.values()) else "opening"
    set_engagement(state, spy, enemies)
    if enemies:
        turn.tell(
            Event("engagement", f"{fighter.name} faces {state.names(enemies)}.", cue=cue, spy=spy, enemy=enemies[0])
        )
    else:
        turn.tell(Event("disengage", f"{fighter.name} is out of the fight.", spy=spy))


def set_engagement(state: State, spy: str, enemies: list[str]) -> None:
    for key in enemies:
        state.active_enemy(key)
    state.spies[spy].engaged = list(enemies)


@verbs.add(gm_only=True, any_time=True)
def split_party(turn: Turn, *, spies: list[str]) -> None:
    leaving = [turn.state.active_spy(key) for key in spies]
    taken = {spy.group for key, spy in turn.state.spies.items() if key not in spies}
    group = min(set(range(1, len(taken) + 2)) - taken)
    if all(key in spies for key, spy in turn.state.active_spies().items() if spy.group == leaving[0].group) and (
        len({spy.group for spy in leaving}) == 1
    ):
        raise AgainstTheRules("They are a group already. Leave someone out of it.")
    for spy in leaving:
        spy.group = group
    turn.tell(Event("split", f"The party splits. Group {group}: {', '.join(spy.name for spy in leaving)}."))


@verbs.add(gm_only=True, any_time=True)
def regroup(turn: Turn) -> None:
    for spy in turn.state.spies.values():
        spy.group = 1
    turn.tell(Event("regroup", "The team is back together."))


@verbs.add(gm_only=True, any_time=True)
def give_intel(turn: Turn, *, intel: str = "") -> None:
    turn.state.intel_due = None
    turn.tell(Event("intel", f"Intel: {intel.strip()}" if intel.strip() else "The Director hands over the intel."))


@verbs.add(gm_only=True, any_time=True)
def new_session(turn: Turn) -> None:
    turn.state.session += 1
    turn.tell(Event("new_session", "A new game session begins."))


def settle(turn: Turn) -> None:
    """Drop whatever refers to someone who has fallen, left or gone into hiding."""
    state = turn.state
    standing = state.active_enemies()
    _keep_engagements(state)
    for spy in state.spies.values():
        if not spy.active:
            spy.engaged, spy.call, spy.next_calls = [], None, []
        if spy.engaged:
            spy.engaged = [key for key in spy.engaged if key in standing]
        if spy.call or spy.next_calls:
            calls = [call for call in (spy.call, *spy.next_calls) if call and _still_stands(state, call)]
            spy.call, spy.next_calls = next(iter(calls), None), calls[1:]
        if spy.call and state.pool:
            spy.call.quick = False
    opening = state.opening
    if opening and not (opening.spy in state.active_spies() and opening.enemy in (None, *standing)):
        state.opening = None
    if state.pending:
        state.pending.enemies = [key for key in state.pending.enemies if key in standing]
        _settle_check(turn, state.pending)


def _keep_engagements(state: State) -> None:
    """An enemy who is hidden and shown again is back in the same fights."""
    for key, enemy in state.enemies.items():
        if enemy.hidden:
            enemy.faced += [name for name, spy in state.spies.items() if key in spy.engaged]
        if enemy.escaped:
            enemy.escaped = not any(key in spy.engaged for spy in state.spies.values())
        while enemy.faced and not enemy.hidden:
            if (spy := state.spies.get(enemy.faced.pop())) and key not in spy.engaged:
                spy.engaged.append(key)


def _settle_check(turn: Turn, check: Check) -> None:
    state = turn.state
    roller = state.spies.get(check.spy)
    if not (roller and roller.active and (check.enemies or check.check == "task")):
        state.pending = None
        turn.tell(Event("check_dropped", "The open check is called off."))
    elif check.held:
        try:
            choices.verify(state, check.held, None)
        except Refusal:  # the GM has changed something that the player's choice relied on
            rolling.hand_to_player(state, check)


def _still_stands(state: State, call: Call) -> bool:
    if not call.enemies:
        return call.kind == "task" or bool(state.active_enemies())
    standing = state.active_enemies()
    call.enemies = [
        key for key in call.enemies if key in standing and (call.kind == "attack" or standing[key].can_attack)
    ]
    return bool(call.enemies)


def _open_scene(state: State, difficulty: str) -> None:
    state.scene_difficulty = difficulty
    state.criticals, state.intel_due, state.opening = [], None, None
    state.tried, state.moves = [], 0
    # The last scene's fallen stayed until now, so that the GM could revive them.
    state.enemies = {key: enemy for key, enemy in state.enemies.items() if not enemy.defeated}
    for enemy in (*state.enemies.values(), *state.departed.values()):
        enemy.faced = []
    for spy in state.spies.values():
        spy.engaged, spy.call, spy.next_calls, spy.lent_die = [], None, [], None
        spy.overwatched = spy.savant_used = spy.fade_used = False


def _worded(difficulty: str) -> str:
    return f"{difficulty} (d{DIFFICULTIES[difficulty]})"
