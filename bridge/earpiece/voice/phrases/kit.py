"""What a spy carries and has rolled, in a game that shows gear and dice. It settles what a phrase leaves unsaid."""

from typing import Any

from earpiece.rules.actions import Action
from earpiece.rules.state import Json
from earpiece.rules.view import View
from earpiece.voice.phrases.book import Phrasing, book_of
from earpiece.voice.phrases.fitting import Fit
from earpiece.voice.phrases.offers import Offer, key_of
from earpiece.voice.phrases.spotting import Mention

GEAR = "gear"  # the name of the blank, and of the spy's list

_NEXT_DIE = 0.3  # more than a reading's lead, so that the first die is taken


def implied(fit: Fit, action: Action, values: Json, view: View) -> Json:
    """The weapon that goes with the words, and the skill that goes with the weapon."""
    kind = fit.offer.verb.wields
    if kind is None:
        return {}
    armed = {verb.wields: verb for verb in book_of(view.game).verbs if verb.wields and verb.prefer}
    carried = sorted(_carried(view, action.actor), key=lambda item: (item.proficient, item.die), reverse=True)
    if fit.picks[GEAR]:
        carried = [item for item in carried if item.name == values[GEAR]]
        kind = carried[0].kind
    elif spoken_of := _spoken_of(fit):
        kind = spoken_of
    elif kind == "any":  # as the button would
        kind = next((one for one, verb in armed.items() if verb.prefer.items() <= values.items()), "")
    usual = armed[kind].prefer if kind in armed else {}
    weapon = next(({GEAR: item.name} for item in carried if item.kind == kind), {})
    return weapon | {name: value for name, value in usual.items() if not fit.picks[name]}


def suits(fit: Fit, named: Mention, view: View) -> bool:
    """In "I holster the pistol and punch him", the pistol does not."""
    kinds = {item.kind for item in _carried(view, fit.offer.first.actor) if key_of(item.name) in named.meanings}
    means = fit.phrase.word_before(named.start) in fit.phrase.grammar.instruments
    if fit.offer.verb.wields is None:
        return means or not named.cost  # "the coffin" is not its handle
    return fit.offer.verb.wields in ("any", *kinds) or means or not fit.verb


def handicap(offer: Offer, view: View) -> float:
    """For a die that went unsaid: the one nearest its top face is raised, and the furthest rolled again."""
    rooms = {die.name: die.to_explode for die in getattr(view.pending, "dice", ()) if die.to_explode}
    order = sorted(rooms, key=rooms.__getitem__, reverse=not offer.blanks)
    name = offer.first.command[offer.verb.which]
    return _NEXT_DIE * (1 + (order.index(name) if name in order else len(order)) + 1.5 * bool(offer.first.warning))


def _spoken_of(fit: Fit) -> str | None:
    """The kind of weapon that is called by a common name, such as "my blade", unless the verb says otherwise."""
    phrase = fit.phrase
    for sign in phrase.plainly("signs"):
        kinds = {verb.wields for verb in sign.meanings if isinstance(verb, Phrasing) and verb.wields is not None}
        means = phrase.word_before(sign.start) in phrase.grammar.instruments
        if len(kinds) == 1 and (means or fit.offer.verb.wields == "any" or not fit.verb):
            return kinds.pop()
    return None


def _carried(view: View, spy: str | None) -> list[Any]:
    return list(getattr(view.spies.get(spy or ""), GEAR, ()))
