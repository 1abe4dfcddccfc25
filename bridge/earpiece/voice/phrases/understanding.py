"""What a phrase asks for: one action, a choice between a few, or nothing."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from earpiece.rules.actions import Action, Input
from earpiece.rules.view import View
from earpiece.voice.phrases.book import Book, Phrasing, book_of
from earpiece.voice.phrases.clauses import clauses_of
from earpiece.voice.phrases.doubts import UNSURE
from earpiece.voice.phrases.fitting import fits
from earpiece.voice.phrases.lexicon import lexicons
from earpiece.voice.phrases.offers import Offer, offers_of
from earpiece.voice.phrases.proposals import ways_to_roll
from earpiece.voice.phrases.readings import MOST, Aim, Reader, Reading
from earpiece.voice.phrases.second_thoughts import last_correction, rewordings
from earpiece.voice.phrases.spotting import Phrase

RETORT = "retort"  # not a command of any game: it changes nothing, and banter answers it
MOST_RETORT = 300

SURE = 1.0
WORTH_ASKING = 1.65
LEAD = 0.25  # over the next reading


class Understanding(NamedTuple):
    verdict: Literal["sure", "choose", "guess", "talk", "impossible", "unclear"]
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
    reworded = [Phrase(words, book, known) for words in rewordings(phrase, last_correction(phrase, book))]
    for wordings in (reworded, [phrase]):
        if readings := _ranked(one for wording in wordings for one in _meant(wording, book, offers, view, aim)):
            break
    else:
        return _without_a_reading(phrase, offers, view)
    best = next((one for one in readings if not one.problem and one.cost < readings[0].cost + 2 * LEAD), None)
    if not best:
        return Understanding("impossible", (), readings[0].problem)
    rivals = [reading for reading in readings if _rivals(reading, best)]
    if rivals == [best] and best.sure and best.cost <= SURE:
        return Understanding("sure", rivals)
    if best.proposed is not None:
        message = f"{readings[0].problem} Roll it another way?" if readings[0].problem else "Roll for it?"
        return Understanding(
            "choose" if best.proposed else "guess", ways_to_roll(best, readings, phrase, view), message
        )
    if task := next((one for one in rivals if one.proposed), None):
        tasks = [one for one in readings if one.proposed]
        rivals = [one for one in rivals if one.proposed is None] + ways_to_roll(task, tasks, phrase, view)[:1]
    return Understanding("choose", rivals[:MOST], "Did you mean this?" if len(rivals) == 1 else "Which one?")


def assents(text: str, view: View) -> bool:
    """Whether it says yes, and no more."""
    book = book_of(view.game)
    phrase = Phrase(text, book, lexicons(book, view, ()))
    yes = {at for mention in phrase.plainly("assent") for at in mention.places}
    others = [at for at in range(len(phrase.words)) if at not in yes]
    return bool(yes) and all(phrase[at] in ("please", "then", "lets") for at in others)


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


def _rivals(reading: Reading, best: Reading) -> bool:
    """Whether it is too close to pass over. So is a second answer to one question: "save, I just miss"."""
    answers = reading.sure and reading.clause != best.clause and reading.action.group == best.action.group == "answer"
    outranked = reading.problem or (best.sure and reading.proposed is not None)
    return not outranked and reading.cost < best.cost + LEAD * (3 if answers else 1)


def _meant(phrase: Phrase, book: Book, offers: list[Offer], view: View, aim: Aim) -> Iterator[Reading]:
    """Without what is taken back, or is only quoted in another reading."""
    readings, correction = list(_readings(phrase, offers, view, aim)), last_correction(phrase, book)
    retractions = phrase.plainly("retraction")
    last = phrase.words[-1].pause and phrase.is_doubt(len(phrase.words) - 1)  # "I attack, maybe"
    quoted = {at for one in readings if one.sure for at in _first_sentence(phrase, one.text)}
    moves = {one.clause.start for one in readings if one.sure and not one.text} - quoted
    for reading in readings:
        start, text = reading.clause.start, reading.text
        if (start in quoted and not text) or (reading.command["type"] == RETORT and not moves.isdisjoint(text)):
            continue  # in "I tell him to pray, and then I brain him", the blow is what counts
        later = [one for one in retractions if one.start > start and one.start not in correction]
        if last or any(one.start not in text or one.end == len(phrase.words) for one in later):
            continue
        first_thought = start < correction.start and correction.start not in text[1:]
        yield reading._replace(cost=reading.cost + UNSURE, sure=False) if first_thought else reading


def _first_sentence(phrase: Phrase, text: range) -> range:
    ends = (at for at in text[1:] if phrase.ends_sentence(at) or "then" in (phrase[at], phrase[at + 1]))
    return range(text.start, next(ends, text.stop))


def _readings(phrase: Phrase, offers: list[Offer], view: View, aim: Aim) -> Iterator[Reading]:
    spoken, clauses = {verb for mention in phrase.mentions for verb in mention.meanings}, clauses_of(phrase)
    actors: defaultdict[Phrasing, set[str | None]] = defaultdict(set)
    for offer in offers:
        actors[offer.verb].update(offer.actions)
    for offer in offers:
        if offer.verb in spoken or offer.verb.bare or offer.verb.told:
            for fit in fits(phrase, clauses, offer):
                yield from Reader(fit, actors[offer.verb], view, aim).readings()


def _ranked(readings: Iterable[Reading]) -> list[Reading]:
    best: dict[Hashable, Reading] = {}
    for reading in sorted(readings, key=lambda reading: round(reading.cost, 3)):
        if reading.cost <= (UNSURE if reading.problem else WORTH_ASKING):
            best.setdefault(reading.gist, reading)
    return list(best.values())


def _without_a_reading(phrase: Phrase, offers: list[Offer], view: View) -> Understanding:
    doubts = [place for place in range(phrase.reach) if phrase.is_doubt(place)]
    if phrase.text.endswith("?") or (doubts and doubts[0] < 3) or phrase.plainly("aside", "retraction"):
        return _TALK
    said = phrase.said(0, len(phrase.words))
    dictations = [
        Reading(action, {offer.text.name: said}, UNSURE, text=range(len(phrase.words)))
        for offer in offers
        if offer.verb.dictated and offer.text and len(said) <= (offer.text.max or len(said))
        for action in offer.actions.values()
    ]
    remarks = phrase.grammar.being | {"its", "thats"}
    if dictations and not (phrase.plainly("idle") or phrase.any_of(remarks, range(phrase.reach))):
        return Understanding("guess", dictations, "Did you mean this?")
    if doubts:
        return _TALK
    if obstacle := _obstacle(phrase, offers, view):
        return Understanding("impossible", (), obstacle)
    return Understanding("unclear", (), "That matches nothing that you can do now.")


def _obstacle(phrase: Phrase, offers: list[Offer], view: View) -> str:
    """Why a phrase that looks like a command is not one of the speaker's."""
    spoken = phrase.plainly("say")
    if not spoken:
        return ""
    verbs = {verb for mention in spoken for verb in mention.meanings}
    actors = {actor for offer in offers if offer.verb in verbs for actor in offer.actions}
    if not actors and view.pending:
        return f"Not now. {view.pending.prompt}"
    cast = view.cast
    for mention in phrase.plainly("who"):
        named = [cast[str(key)] for key in mention.meanings]
        name = named[0].name if len(named) == 1 and not getattr(named[0], "hidden", False) else "That one"
        if all(one.defeated for one in named):
            return f"{name} is already defeated."
        if mention.end <= min(verb.start for verb in spoken) and actors.isdisjoint({None, *mention.meanings}):
            others = view.player is not None and all(getattr(one, "owner", None) != view.player for one in named)
            return f"{name} is not yours to play." if others else f"{name} cannot do that now."
    return "" if actors else "That is not something that you can do now."
