"""Spies hurting enemies: the attack die, the fumble, invincibility and GFY."""

from earpiece.rules.mega_spies import combat
from earpiece.rules.mega_spies.state import Pending, Turn
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Json
from earpiece.rules.turn import Verbs

SIDES = 6
HITS_ON = 4
SAVES_ON = 6

verbs = Verbs()


@verbs.add()
def attack(turn: Turn, *, spy: str, enemy: str, description: str = "", verdict: str | None = None) -> None:
    state = turn.state
    state.active_spy(spy)
    target = state.active_enemy(enemy)
    if not state.phase:
        combat.start_combat(turn)
    attacker = combat.take_spy_turn(state, spy)
    combat.require_in_play(state, target)
    face = turn.dice.roll("attack", SIDES)
    told: Json = {"spy": spy, "enemy": enemy, "description": description, "rolls": [_die("attack", face)]}
    if verdict == "miss":
        turn.tell("miss", f"{attacker.name} misses {target.name}.", cue="spy_misses", **told)
    elif verdict == "hit" or face >= HITS_ON:
        turn.tell("hit", f"{attacker.name} hits {target.name}.", **told)
        damage(turn, spy, enemy)
    else:
        turn.tell("fumble", f"{attacker.name} fumbles against {target.name}.", cue="fumble", **told)
        prompt = f"{attacker.name} can save the fumble with a {SAVES_ON - face} or better."
        state.pending = Pending(
            kind="fumble", awaiting=spy, prompt=prompt, default={"type": "save_fumble"}, spy=spy, enemy=enemy, face=face
        )


@verbs.add(answers="fumble")
def save_fumble(turn: Turn, *, description: str = "", verdict: str | None = None) -> None:
    fumble = answered(turn)
    first, second = fumble.face or 0, turn.dice.roll("save", SIDES)
    name, sum_ = turn.state.spies[fumble.spy].name, f"{first} + {second} = {first + second}"
    told: Json = {"spy": fumble.spy, "enemy": fumble.enemy, "description": description, "rolls": [_die("save", second)]}
    if verdict == "hit" or (verdict is None and first + second >= SAVES_ON):
        turn.tell("fumble_saved", f"{name} saves it: {sum_}.", cue="fumble_saved", **told)
        damage(turn, fumble.spy, fumble.enemy)
    else:
        turn.tell("fumble_failed", f"{name} cannot save it: {sum_}.", cue="fumble_failed", **told)


@verbs.add(answers="fumble")
def accept_miss(turn: Turn) -> None:
    fumble = answered(turn)
    name = turn.state.spies[fumble.spy].name
    turn.tell("miss", f"{name} lets it go.", cue="spy_misses", spy=fumble.spy, enemy=fumble.enemy)


@verbs.add(gm_only=True, answers="ruling")
def rule(turn: Turn, *, circumvents: bool) -> None:
    ruling = answered(turn)
    name = turn.state.enemies[ruling.enemy].name
    told: Json = {"spy": ruling.spy, "enemy": ruling.enemy, "backfire": ruling.backfire or None}
    if circumvents:
        turn.tell("ruling", f"That gets through to {name}.", **told)
        _wound(turn, ruling.spy, ruling.enemy, backfire=ruling.backfire)
    else:
        turn.tell("ruling", f"{name} shrugs it off.", cue="invincible", **told)


@verbs.add()
def gfy(turn: Turn, *, spy: str, enemy: str) -> None:
    state = turn.state
    attacker, target = state.active_spy(spy), state.active_enemy(enemy)
    combat.require_in_play(state, attacker, target)
    if target.gfy_cost is None:
        raise AgainstTheRules(f"No amount of GFY will defeat {target.name}.")
    if target.gfy_cost > attacker.gfy:
        raise AgainstTheRules(f"{target.name} costs {target.gfy_cost} GFY, and {attacker.name} has {attacker.gfy}.")
    if state.phase and state.house_rules.gfy_takes_turn:
        combat.take_spy_turn(state, spy)
    attacker.gfy -= target.gfy_cost
    target.hp, target.defeated = 0, True
    text = f"{attacker.name} spends {target.gfy_cost} GFY. {target.name} is defeated."
    turn.tell("enemy_defeated", text, cue="gfy", spy=spy, enemy=enemy)


def damage(turn: Turn, spy: str, enemy: str, *, backfire: bool = False) -> None:
    target = turn.state.enemies[enemy]
    if not target.invincible:
        _wound(turn, spy, enemy, backfire=backfire)
        return
    turn.state.pending = Pending(
        kind="ruling",
        awaiting=None,
        prompt=f"The GM rules on whether that hurts {target.name}.",
        default={"type": "rule", "circumvents": False},
        spy=spy,
        enemy=enemy,
        backfire=backfire,
    )


def answered(turn: Turn) -> Pending:
    """Take the pending question off the table."""
    pending, turn.state.pending = turn.state.pending, None
    assert pending is not None
    return pending


def _wound(turn: Turn, spy: str, enemy: str, *, backfire: bool) -> None:
    target = turn.state.enemies[enemy]
    target.hp -= 1
    target.defeated = target.hp == 0
    told: Json = {"spy": spy, "enemy": enemy, "damage": 1, "backfire": backfire or None}
    if target.defeated:
        turn.tell("enemy_defeated", f"{target.name} is defeated.", cue="last_words", **told)
    else:
        cue = None if backfire else "enemy_hurt"
        turn.tell("enemy_hurt", f"{target.name} is down to {target.hp} HP.", cue=cue, **told)


def _die(name: str, face: int) -> Json:
    return {"name": name, "sides": SIDES, "face": face}
