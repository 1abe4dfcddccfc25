"""Telling table talk from a move: what rules a fit out altogether."""

from earpiece.voice.phrases.fitting import SWITCH, Fit
from earpiece.voice.phrases.lexicon import LOOKS, PART, VERBS
from earpiece.voice.phrases.spotting import Mention

A_TALE = 7  # words


def is_ruled_out(fit: Fit) -> bool:
    offer, verb = fit.offer, fit.verb
    if fit.misfit or (offer.switches and SWITCH not in fit.filled and offer.verb.when):
        return True
    if _is_not_now(fit) or _is_a_remark(fit):
        return True
    at_home = any(fit.phrase[one.start] == "my" for one in fit.phrase.plainly("aside"))  # "my cat", "my notes"
    anothers = fit.clause.subject == "someone" and not fit.by_actor
    if offer.verb.needs and not fit.filled and (at_home or anothers):
        return True
    if not verb:
        return not (is_a_list(fit) or _is_a_deed(fit))
    if verb.cost > PART and all(map(fit.phrase.is_filler, verb.places)):
        return True  # "my turn" is not a misheard "miss turn"
    if verb.kind == "short":
        return not _is_all_there_is(fit, verb)
    if fit.text and fit.phrase[fit.text.start] == "is" and not offer.objects:  # "Simon says is a silly rule"
        return True
    if offer.objects and (fit.phrase[verb.end] in ("me", "us") or (offer.verb.story and not _has_a_hearer(fit, verb))):
        return True
    # "Shouts" is a word of its own, and not a misheard "shoots".
    known = len(verb.places) == 1 and fit.phrase.kinds_at[verb.start] & {"idle", "peaceful"}
    guessed_story = offer.verb.story and not fit.phrase.strange[verb.start]
    borne_out = fit.plain or (fit.targets and fit.leads and verb.cost <= LOOKS)
    return verb.misheard and bool(known or guessed_story or not borne_out)


def is_a_list(fit: Fit) -> bool:
    """Such as "finesse and stealth"."""
    enough = 1 if fit.offer.verb.when_called else 2
    return fit.offer.verb.bare and fit.plain and not fit.slight and len(fit.filled) >= enough


def _is_not_now(fit: Fit) -> bool:
    """Supposed, denied, hedged, or about another time."""
    clause, phrase, verb = fit.clause, fit.phrase, fit.verb
    if clause.supposed and not (verb and verb.text_before):
        return True
    later = (at for at in range(clause.head + 1, verb.start if verb else 0) if phrase.is_doubt(at))
    timed = (at for at in clause.places if "time" in phrase.kinds_at[at])
    if not fit.own.issuperset([*clause.doubts, *later, *timed]):
        return True
    past = phrase[clause.head] in phrase.grammar.past or phrase.is_past(clause.head)
    return past and clause.subject != "" and not (clause.head in fit.own or fit.receives or clause.request)


def _is_a_remark(fit: Fit) -> bool:
    """It says how things are, or what someone thinks of them."""
    phrase, clause, grammar, phrasing = fit.phrase, fit.clause, fit.phrase.grammar, fit.offer.verb
    states = [at for at in clause.places if at > clause.head and at not in fit.own and phrase[at] in grammar.stating]
    stated = clause.subject != "me" and any(phrase[at - 1] not in grammar.someone | grammar.things for at in states)
    if fit.verb and fit.plain and not (fit.offer.objects and fit.slight):
        return stated and not fit.filled  # "the next scene is a good one"
    described = phrase.any_of(grammar.being, (at for at in fit.slight if at <= clause.head))  # "I'm good at stealth"
    if stated or (described and not (phrasing.jargon and fit.plain)):
        return not fit.receives
    said_first = fit.verb and len(fit.verb.places) > 2 and fit.verb.end <= clause.head  # "I try not to laugh"
    if not (clause.head in fit.own or fit.receives or said_first):
        listed = any(phrasing in one.meanings and one.kind in ("say", "deeds") for one in phrase.starting[clause.head])
        if ("idle" in fit.head_kinds and not listed) or phrase[clause.head] in grammar.praise:
            return True
    foreign = clause.subject in ("thing", "we", "you") and fit.offer.first.actor and clause.start not in fit.own
    tale = phrasing.told and fit.offer.asked and fit.verb and len(phrase.words) >= A_TALE  # "the pan flies off and…"
    blow = clause.subject == "thing" and fit.borne_out and fit.targets  # "my boot finds the cook's knee"
    return bool(foreign and not (fit.plain or tale or blow or (fit.offer.which and clause.subject == "thing")))


def _is_a_deed(fit: Fit) -> bool:
    """Told with a verb that no list has, or with none: "I nut him", "ladle to the pilot's knee"."""
    phrase, clause, offer = fit.phrase, fit.clause, fit.offer
    if not (offer.verb.told or fit.signs) or (offer.objects and not fit.targets):
        return False
    if fit.receives:
        return fit.borne_out
    harmless = bool(offer.objects) and "peaceful" in fit.head_kinds
    if fit.by_actor:
        return clause.has_head and (not harmless or fit.armed)
    if not offer.objects:
        return fit.borne_out and phrase[clause.head - 1] in ("use", "try")
    ordered = phrase[clause.head + 1] in phrase.grammar.articles and fit.head_kinds.isdisjoint(VERBS)
    return (fit.borne_out or ordered) and not harmless


def _is_all_there_is(fit: Fit, short: Mention) -> bool:
    """A word such as "leave it" counts only as a whole clause, and "yes" only as the whole phrase."""
    phrase, offer = fit.phrase, fit.offer
    if not fit.plain or (offer.objects and not any(one.start in fit.clause.places for one in fit.targets)):
        return False
    if any(phrase[at] not in phrase.grammar.being for at in fit.slight) or (fit.slight and not fit.receives):
        return False
    own_subject = fit.by_actor and (short.start > fit.clause.start or bool(fit.picks[fit.doer]))
    if own_subject or (len(short.places) > 1 and not all(map(phrase.is_filler, short.places))):
        return True
    own = {at for one in phrase.plainly("short") if offer.verb in one.meanings for at in one.places}
    own.update(at for picks in fit.picks.values() for one in picks for at in one.places)
    alone = all(at in own or phrase.is_filler(at) for at in range(phrase.reach))
    return alone and bool(offer.asked or len(short.places) > 1 or fit.filled)


def _has_a_hearer(fit: Fit, verb: Mention) -> bool:
    """As "tell the guard" and "tell him" have, and "screaming about taxes" has not."""
    phrase, between = fit.phrase, range(verb.end, fit.text.start)
    named = any(one.start in between for one in fit.targets) or phrase.any_of(phrase.grammar.them, between)
    return named and phrase[between.stop] != "and"
