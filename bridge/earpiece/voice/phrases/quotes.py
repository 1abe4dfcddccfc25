"""The free text that a verb brings in: "Cher says I dodge", "tell the guard to give up"."""

from earpiece.voice.phrases.clauses import Clause
from earpiece.voice.phrases.lexicon import LOOKS, PART
from earpiece.voice.phrases.offers import Offer
from earpiece.voice.phrases.spotting import Mention, Phrase


def quoted(phrase: Phrase, clause: Clause, offer: Offer, verb: Mention) -> range:
    """The places of its words, or none."""
    if not (offer.verb.story and offer.text):
        return range(0)
    if verb.text_before:
        start = clause.start if clause.start < verb.start else 0
        return range(start + (phrase[start] in phrase.grammar.joiners), verb.start)
    first = start = max(verb.places) + 1
    while (later := _past_a_lead(phrase, offer, start, may_name=start == first)) > start:
        start = later
    text = range(start, len(phrase.words))
    if all(map(phrase.is_filler, text)):
        return range(0)
    a_name = phrase.written(start)[0].isupper() and phrase[start] not in phrase.grammar.me
    return text if verb.text_after or a_name else range(0)


def _past_a_lead(phrase: Phrase, offer: Offer, place: int, *, may_name: bool) -> int:
    """Where the text may start instead, if the words here are still the verb's or say who is spoken to."""
    if phrase[place] in phrase.grammar.hesitations:
        return place + 1
    hearers = {key for role in offer.objects for key in offer.values[role]} if may_name else set()
    for at in range(place, min(place + 3, phrase.reach)):
        for one in phrase.starting[at]:
            own = (one.kind == "also" and offer.verb in one.meanings) or not offer.settled.isdisjoint(one.meanings)
            if own and one.cost <= PART and not phrase.words[place].pause:
                return one.end
            if one.kind == "who" and one.cost <= LOOKS and not hearers.isdisjoint(one.meanings):
                return one.end
        if phrase[at] not in ("to", "at", "the"):
            break
    return place
