"""Enemies hurting spies: the card, the dodge and the ace."""

from earpiece.rules.mega_spies import combat, deck, simons
from earpiece.rules.mega_spies.attacks import answered, damage
from earpiece.rules.mega_spies.state import Pending, Turn
from earpiece.rules.refusals import AgainstTheRules, NotYours
from earpiece.rules.state import Json
from earpiece.rules.turn import Verbs

verbs = Verbs()


@verbs.add(gm_only=True)
def enemy_attack(turn: Turn, *, enemy: str, spy: str, verdict: str | None = None) -> None:
    state = turn.state
    target = state.active_spy(spy)
    attacker = combat.take_enemy_turn(state, enemy)
    combat.require_in_play(state, target)
    card = deck.draw(turn, spy)
    told: Json = {"spy": spy, "enemy": enemy, "card": card}
    attacks = f"{attacker.name} attacks {target.name}"
    match verdict or deck.KINDS[card]:
        case "face" | "miss":
            turn.tell("enemy_misses", f"{attacks} and misses.", cue="enemy_misses", **told)
        case "ace":
            state.ace = spy
            turn.tell("ace", f"{attacks}. An ace: {target.name} can turn it to advantage!", cue="ace", **told)
        case "joker":
            turn.tell("joker", f"{attacks}. A joker: it backfires!", cue="joker", **told)
            damage(turn, spy, enemy, backfire=True)
        case _:
            turn.tell("enemy_threatens", f"{attacks}, dead on target.", cue="enemy_threatens", **told)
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
    turn.tell("dodge", text, cue="dodge", spy=threat.spy, enemy=threat.enemy, simon=simon)


@verbs.add(answers="dodge")
def take_hit(turn: Turn) -> None:
    threat = answered(turn)
    spy = turn.state.spies[threat.spy]
    spy.hp -= 1
    spy.defeated = spy.hp == 0
    told: Json = {"spy": threat.spy, "enemy": threat.enemy, "damage": 1}
    if spy.defeated:
        turn.tell("spy_defeated", f"{spy.name} takes the hit and is defeated.", cue="spy_down", **told)
    else:
        turn.tell("spy_hurt", f"{spy.name} takes the hit and is down to {spy.hp} HP.", cue="enemy_hits", **told)


@verbs.add(any_time=True)
def describe_ace(turn: Turn, *, description: str, spy: str | None = None) -> None:
    state = turn.state
    if state.ace is None or spy not in (None, state.ace):
        raise AgainstTheRules("There is no ace to describe.")
    lucky = state.spies[state.ace]
    if not lucky.answers_to(turn.player):
        raise NotYours(f"That ace is {lucky.name}'s.")
    turn.tell("ace_described", f"{lucky.name} turns the attack to advantage.", spy=state.ace, description=description)
    state.ace = None
