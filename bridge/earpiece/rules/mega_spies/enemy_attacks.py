"""Enemies hurting spies: the card, the dodge and the ace."""

from functools import partial

from earpiece.rules.mega_spies import combat, deck, simons
from earpiece.rules.mega_spies.attacks import answered, damage, overruled
from earpiece.rules.mega_spies.cards import KINDS
from earpiece.rules.mega_spies.state import Event, Pending, Turn
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add(gm_only=True)
def enemy_attack(turn: Turn, *, enemy: str, spy: str, verdict: str | None = None) -> None:
    state = turn.state
    target = state.active_spy(spy)
    attacker = combat.take_enemy_turn(turn, enemy)
    combat.require_in_play(turn, target)
    card = deck.draw(turn, spy)
    drawn = {"face": "miss", "number": "hit"}.get(KINDS[card], KINDS[card])
    told = partial(Event, spy=spy, enemy=enemy, card=card, working=overruled(verdict, drawn))
    attacks = f"{attacker.name} attacks {target.name}"
    match verdict or drawn:
        case "miss":
            turn.tell(told("enemy_misses", f"{attacks} and misses.", cue="enemy_misses"))
        case "ace":
            state.offer_aces([*state.aces, spy])
            turn.tell(told("ace", f"{attacks}. An ace: {target.name} can turn it to advantage!", cue="ace"))
        case "joker":
            turn.tell(told("joker", f"{attacks}. A joker: it backfires!", cue="joker"))
            damage(turn, spy, enemy, backfire=True)
        case _:
            turn.tell(told("enemy_threatens", f"{attacks}, dead on target.", cue="enemy_threatens"))
            prompt = f"{target.name} can dodge with a Simon, or take the hit."
            state.pending = Pending(
                kind="dodge", awaiting=spy, prompt=prompt, default={"type": "take_hit"}, spy=spy, enemy=enemy
            )


@verbs.add(answers="dodge")
def dodge(turn: Turn, *, simon: str = "") -> None:
    threat = answered(turn)
    name, simon = turn.state.spies[threat.spy].name, " ".join(simon.split())
    if simon:
        simons.spend(turn.state, simon, name)
    text = f"{simon or 'Simon'} says {name} dodges!"
    turn.tell(Event("dodge", text, cue="dodge", spy=threat.spy, enemy=threat.enemy, simon=simon))


@verbs.add(answers="dodge")
def take_hit(turn: Turn) -> None:
    threat = answered(turn)
    spy = turn.state.spies[threat.spy]
    spy.hp -= 1
    spy.defeated = spy.hp == 0
    told = partial(Event, spy=threat.spy, enemy=threat.enemy, damage=1)
    if spy.defeated:
        turn.tell(told("spy_defeated", f"{spy.name} takes the hit and is defeated.", cue="spy_down"))
    else:
        turn.tell(told("spy_hurt", f"{spy.name} takes the hit and is down to {spy.hp} HP.", cue="enemy_hits"))


@verbs.add(any_time=True)
def describe_ace(turn: Turn, *, description: str, spy: str | None = None) -> None:
    state = turn.state
    offered = [key for key in state.aces if spy in (None, key)]
    if not offered:
        raise AgainstTheRules("There is no ace to describe.")
    key = next((key for key in reversed(offered) if state.spies[key].answers_to(turn.limited)), None)
    if key is None:
        raise NotYours(f"That ace is {state.spies[offered[-1]].name}'s.")
    text = f"{state.spies[key].name} turns the attack to advantage."
    turn.tell(Event("ace_described", text, spy=key, description=description, amendable=True))
    aces = state.aces
    aces.remove(key)
    state.offer_aces(aces)
