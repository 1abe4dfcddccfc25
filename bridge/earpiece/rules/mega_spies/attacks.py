"""Spies hurting enemies: the attack die, the fumble, invincibility and GFY."""

from functools import partial

from earpiece.rules.events import Roll
from earpiece.rules.mega_spies import combat, directed
from earpiece.rules.mega_spies.state import Event, Pending, Turn
from earpiece.rules.refusals import AgainstTheRules, Unpaid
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
    attacker = combat.take_spy_turn(turn, spy)
    combat.require_in_play(turn, target)
    face = turn.dice.roll("attack", SIDES)
    working = overruled(verdict, "hit" if face >= HITS_ON else "fumble")
    told = partial(
        Event, spy=spy, enemy=enemy, description=description, rolls=[Roll("attack", SIDES, face)], working=working
    )
    if verdict == "miss":
        turn.tell(told("miss", f"{attacker.name} misses {target.name}.", cue="spy_misses"))
    elif verdict == "hit" or face >= HITS_ON:
        turn.tell(told("hit", f"{attacker.name} hits {target.name}."))
        damage(turn, spy, enemy)
    else:
        turn.tell(told("fumble", f"{attacker.name} fumbles against {target.name}.", cue="fumble"))
        prompt = f"{attacker.name} can save the fumble with a {SAVES_ON - face} or better."
        state.pending = Pending(
            kind="fumble", awaiting=spy, prompt=prompt, default={"type": "save_fumble"}, spy=spy, enemy=enemy, face=face
        )


@verbs.add(answers="fumble")
def save_fumble(turn: Turn, *, description: str = "", verdict: str | None = None) -> None:
    fumble = answered(turn)
    first, second = fumble.face or 0, turn.dice.roll("save", SIDES)
    name, sum_ = turn.state.spies[fumble.spy].name, f"{first} + {second} = {first + second}"
    rolled = "hit" if first + second >= SAVES_ON else "miss"
    working = [f"{sum_}. {note}" for note in overruled(verdict, rolled)]
    how = "by the GM's word." if working else f"{sum_}."
    rolls = [Roll("save", SIDES, second)]
    told = partial(Event, spy=fumble.spy, enemy=fumble.enemy, description=description, rolls=rolls, working=working)
    if (verdict or rolled) == "hit":
        turn.tell(told("fumble_saved", f"{name} saves it: {how}", cue="fumble_saved"))
        damage(turn, fumble.spy, fumble.enemy)
    else:
        turn.tell(told("fumble_failed", f"{name} cannot save it: {how}", cue="fumble_failed"))


@verbs.add(answers="fumble")
def accept_miss(turn: Turn) -> None:
    fumble = answered(turn)
    name = turn.state.spies[fumble.spy].name
    turn.tell(Event("miss", f"{name} lets it go.", cue="spy_misses", spy=fumble.spy, enemy=fumble.enemy))


@verbs.add(gm_only=True, answers="ruling")
def rule(turn: Turn, *, circumvents: bool) -> None:
    ruling = answered(turn)
    name = turn.state.enemies[ruling.enemy].name
    told = partial(Event, "ruling", spy=ruling.spy, enemy=ruling.enemy, backfire=ruling.backfire)
    if circumvents:
        turn.tell(told(f"That gets through to {name}."))
        _wound(turn, ruling.spy, ruling.enemy, backfire=ruling.backfire)
    else:
        turn.tell(told(f"{name} shrugs it off.", cue="invincible"))


@verbs.add()
def gfy(turn: Turn, *, spy: str, enemy: str, description: str = "") -> None:
    state = turn.state
    attacker, target = state.active_spy(spy), state.active_enemy(enemy)
    combat.require_in_play(turn, attacker, target)
    if target.gfy_cost is None:
        raise AgainstTheRules(f"No amount of GFY will defeat {target.name}.")
    if target.gfy_cost > attacker.gfy:
        fault = f"{target.name} costs {target.gfy_cost} GFY, and {attacker.name} has {attacker.gfy}."
        raise Unpaid(fault, lambda earlier: setattr(earlier.spies[spy], "gfy", target.gfy_cost))
    if state.phase and state.house_rules.gfy_takes_turn:
        combat.take_spy_turn(turn, spy)
    attacker.gfy -= target.gfy_cost
    target.hp, target.defeated = 0, True
    text = f"{attacker.name} spends {target.gfy_cost} GFY. {target.name} is defeated."
    turn.tell(Event("enemy_defeated", text, cue="gfy", spy=spy, enemy=enemy, description=description, amendable=True))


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
    if turn.keep("ruled", turn.state.house_rules.directed):
        rule(turn, circumvents=(through := directed.gets_through(turn, target, backfire=backfire)))
        if not through:
            directed.hint(turn, target)


def answered(turn: Turn) -> Pending:
    """Take the pending question off the table."""
    pending, turn.state.pending = turn.state.pending, None
    assert pending is not None
    return pending


def _wound(turn: Turn, spy: str, enemy: str, *, backfire: bool) -> None:
    target = turn.state.enemies[enemy]
    target.hp -= 1
    target.defeated = target.hp == 0
    told = partial(Event, spy=spy, enemy=enemy, damage=1, backfire=backfire)
    if target.defeated:
        turn.tell(told("enemy_defeated", f"{target.name} is defeated.", cue="last_words"))
    else:
        cue = None if backfire else "enemy_hurt"
        turn.tell(told("enemy_hurt", f"{target.name} is down to {target.hp} HP.", cue=cue))


def overruled(verdict: str | None, rolled: str) -> list[str]:
    return [] if verdict in (None, rolled) else [f"The GM overrules the {rolled}."]
