"""What a phrase asks for: one action, a choice between a few, or nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from earpiece.rules.actions import Action, Input
from earpiece.rules.view import View
from earpiece.voice.phrases.book import Book, Phrasing, book_of
from earpiece.voice.phrases.lexicon import lexicons
from earpiece.voice.phrases.offers import Offer, key_of, offers_of
from earpiece.voice.phrases.parsing import UNSURE, Parser
from earpiece.voice.phrases.readings import MOST, Aim, Reader, Reading
from earpiece.voice.phrases.second_thoughts import rewordings
from earpiece.voice.phrases.spotting import Phrase

RETORT = "retort"  # not a command of any game: it changes nothing, and banter answers it
MOST_RETORT = 300

SURE = 0.6
WORTH_ASKING = 1.6
LEAD = 0.3  # over the next reading


class Understanding(NamedTuple):
    verdict: Literal["sure", "choose", "talk", "impossible", "unclear"]
    readings: Sequence[Reading] = ()
    message: str = ""


_TALK = Understanding("talk", (), "That sounds like a question or table talk, so nothing was done.")


def understand(text: str, view: View, aim: Aim = Aim()) -> Understanding:  # noqa: B008
    """`view` is the speaker's own, so nothing can be said or learned that could not be clicked or seen."""
    book = book_of(view.game)
    offers = offers_of(book, view, speakable(view))
    known = lexicons(book, view, offers)
    phrase = Phrase(text, book, known)
    if not phrase.words:
        return Understanding("talk", (), "No words were heard, so nothing was done.")
    for wordings in ([Phrase(words, book, known) for words in rewordings(phrase)], [phrase]):
        if readings := _ranked(one for wording in wordings for one in _readings(wording, offers, view, aim)):
            break
    else:
        return _without_a_reading(phrase, offers, view)
    if all(_retracted(book, wording, readings[0]) for wording in wordings):
        return _TALK
    best = readings[0]
    rivals = [reading for reading in readings if reading.cost < best.cost + LEAD and not reading.problem]
    if not rivals:
        return Understanding("impossible", (), best.problem)
    if rivals == [best] and best.sure and best.cost <= SURE:
        return Understanding("sure", rivals)
    return Understanding("choose", rivals[:MOST], "Did you mean this?" if len(rivals) == 1 else "Which one?")


def speakable(view: View) -> list[Action]:
    """The view's actions, and talking back."""
    foes = [key for key, enemy in view.enemies.items() if not (enemy.hidden or enemy.defeated)]
    inputs = [Input("enemy", "enemy", "To", True, foes), Input("text", "text", "What you say", True, max=MOST_RETORT)]
    retorts = [
        Action("Talk back", {"type": RETORT, "spy": key}, inputs, "extra", key)
        for key, spy in view.spies.items()
        if foes and view.player in (None, spy.owner) and not (spy.defeated or spy.away)
    ]
    return [*view.actions, *retorts]


def gist(reading: Reading) -> str:
    """The same for readings that differ only in where the free text starts."""
    texts = {blank.name for blank in reading.action.inputs if blank.kind == "text"}
    fields = sorted((name, value) for name, value in reading.command.items() if name not in texts)
    return repr((reading.action.actor, fields))


def _readings(phrase: Phrase, offers: list[Offer], view: View, aim: Aim) -> Iterator[Reading]:
    spoken = {verb for mention in phrase.mentions if mention.kind == "verb" for verb in mention.meanings}
    named = any(mention.kind in ("option", "who") for mention in phrase.mentions)
    actors: defaultdict[Phrasing, set[str | None]] = defaultdict(set)
    for offer in offers:
        actors[offer.verb].update(offer.actions)
    for offer in offers:
        if offer.verb in spoken or (offer.verb.bare and named):
            reader = Reader(phrase, offer, actors[offer.verb], view, aim)
            for parse in Parser(phrase, offer).parses():
                yield from reader.readings(parse)


def _ranked(readings: Iterator[Reading]) -> list[Reading]:
    best: dict[str, Reading] = {}
    for reading in sorted(readings, key=lambda reading: reading.cost):
        if reading.cost <= (SURE if reading.problem else WORTH_ASKING):
            best.setdefault(gist(reading), reading)
    return list(best.values())


def _retracted(book: Book, phrase: Phrase, reading: Reading) -> bool:
    """In a story that the speaker tells, "never mind" counts only as its last words."""
    kind = reading.action.command["type"]
    end = " |" if any(verb.story and verb.when["type"] == kind for verb in book.verbs) else " "

    def holds(listed: list[str], start: int) -> bool:
        said = f" {' '.join(word.plain for word in phrase.words[start:])} |"
        return any(f" {key_of(words)}{end}" in said for words in listed)

    return holds(book.figures, 0) or holds(book.retractions, reading.start)


def _without_a_reading(phrase: Phrase, offers: list[Offer], view: View) -> Understanding:
    doubts = [place for place in range(len(phrase.words)) if phrase.doubts(place)]
    if phrase.text.endswith("?") or (doubts and doubts[0] < 3):
        return _TALK
    said = phrase.said(0, len(phrase.words))
    dictations = [
        Reading(action, {offer.text.name: said}, UNSURE)
        for offer in offers
        if offer.verb.dictated and offer.text and len(said) <= (offer.text.max or len(said))
        for action in offer.actions.values()
    ]
    if dictations:
        return Understanding("choose", dictations, "Did you mean this?")
    if doubts:
        return _TALK
    if obstacle := _obstacle(phrase, offers, view):
        return Understanding("impossible", (), obstacle)
    return Understanding("unclear", (), "That matches nothing that you can do now.")


def _obstacle(phrase: Phrase, offers: list[Offer], view: View) -> str:
    """Why a phrase that looks like a command is not one of the speaker's."""
    spoken = phrase.plainly(("verb",))
    if not spoken:
        return ""
    verbs = {verb for mention in spoken for verb in mention.meanings}
    actors = {actor for offer in offers if offer.verb in verbs for actor in offer.actions}
    if not actors and view.pending:
        return f"Not now. {view.pending.prompt}"
    cast = view.cast
    for mention in phrase.plainly(("who",)):
        named = [cast[str(key)] for key in mention.meanings]
        name = named[0].name if len(named) == 1 and not getattr(named[0], "hidden", False) else "That one"
        if all(one.defeated for one in named):
            return f"{name} is already defeated."
        if mention.end <= min(verb.start for verb in spoken) and actors.isdisjoint({None, *mention.meanings}):
            others = view.player is not None and all(getattr(one, "owner", None) != view.player for one in named)
            return f"{name} is not yours to play." if others else f"{name} cannot do that now."
    return "" if actors else "That is not something that you can do now."
