"""Putting actions into words: for buttons, for examples, and for the transcriber's ear."""

from itertools import chain, islice
from string import Formatter

from earpiece.rules.actions import Input
from earpiece.rules.view import View
from earpiece.voice.phrases.book import book_of
from earpiece.voice.phrases.offers import PEOPLE, Offer, offers_of
from earpiece.voice.phrases.readings import Aim, Reading, spelt
from earpiece.voice.phrases.understanding import speakable, understand

MOST_HOTWORDS = 560  # characters: Whisper's prompt holds about 220 tokens, and each one costs time

_MOST_NAMES = 280


def label_of(reading: Reading, view: View) -> str:
    """Such as "Linda: Attack, Tall Guard"."""
    action = reading.action
    parts = [reading.values.get("goal", action.label)]
    # A story that is kept whole is already on the screen.
    for blank in (blank for blank in action.inputs if blank.kind != "text" or reading.text):
        value = reading.values.get(blank.name, [])
        parts += [_worded(blank, one, view) for one in (value if isinstance(value, list) else [value])]
    return f"{name_of(action.actor, view)}: {', '.join(parts)}" if action.actor else ", ".join(parts)


def name_of(key: str, view: View) -> str:
    """Namesakes are numbered in the order of the roster."""
    cast = view.cast
    namesakes = [other for other, one in cast.items() if one.name == cast[key].name]
    return str(cast[key].name) + (f" ({namesakes.index(key) + 1})" if len(namesakes) > 1 else "")


def examples(view: View, aim: Aim, most: int = 8) -> list[str]:
    """Phrases that would work for this speaker just now."""
    found: dict[str, str] = {}
    for offer in offers_of(book_of(view.game), view, speakable(view)):
        if offer.verb.example and offer.verb.example not in found:
            found[offer.verb.example] = _example(offer, view, aim)
    goals = (goal.goal for goal in view.goals if not goal.tried and view.player)
    proposed = (text for text in goals if understand(text, view, aim).readings)
    working = (text for text in found.values() if text and understand(text, view, aim).verdict == "sure")
    return list(islice(chain(islice(proposed, 2), working), most))


def questions(view: View) -> list[str]:
    """Things to ask, which are no move in the game."""
    book = book_of(view.game)
    return (
        [f"{person.name}, hello" for person in view.people[:1]]
        + book.questions
        + book.gm_questions * (view.player is None)
    )


def hotwords(view: View, aim: Aim) -> str:
    """The names in sight and the game's words. Nothing hidden, since these may go to a provider."""
    return _fitted([_names(view, aim), *book_of(view.game).hotwords, *_options(view)], MOST_HOTWORDS) + "."


def overheard(view: View, aim: Aim) -> str:
    """The same in sentences, for a second hearing: a transcriber that is prompted differently errs differently."""
    talk, names = book_of(view.game).overheard, _names(view, aim)
    options = _fitted(_options(view), MOST_HOTWORDS - len(talk) - len(names))
    return f"{options}. {talk} {names}.".lstrip(". ")


def _names(view: View, aim: Aim) -> str:
    cast = view.cast
    keys = [key for key in (aim.selected, *aim.targets, *cast) if key in cast]
    names = [cast[key].name for key in keys if cast[key].active] + [person.name for person in view.people]
    return _fitted([name.rstrip("0123456789 ") or name for name in names], _MOST_NAMES)


def _options(view: View) -> list[str]:
    return [
        key
        for offer in offers_of(book_of(view.game), view, [action for action in view.actions if action.actor])
        for key in [
            *(key for blank in offer.blanks if blank.kind == "choice" for key in offer.values[blank.name]),
            *sorted(offer.which),
        ]
        if offer.first.group != "setup"
    ]


def _fitted(words: list[str], most: int) -> str:
    kept = ""
    for word in filter(None, dict.fromkeys(words)):
        if len(kept) + len(word) + 2 <= most:
            kept += f", {word}" if kept else word
    return kept


def _example(offer: Offer, view: View, aim: Aim) -> str:
    cast = {"actor": aim.selected if aim.selected in offer.actions else offer.first.actor}
    for blank in offer.blanks:
        if blank.kind in PEOPLE:
            cast["spy" if blank.kind.startswith("sp") else "enemy"] = blank.options[0]
    names = {slot: view.cast[key].name for slot, key in cast.items() if key}
    slots = {slot for _, slot, _, _ in Formatter().parse(offer.verb.example) if slot}
    return offer.verb.example.format_map(names) if slots <= names.keys() else ""


def _worded(blank: Input, value: object, view: View) -> str:
    if blank.kind in PEOPLE:
        return name_of(str(value), view)
    if blank.kind == "text":
        return f"\u201c{value}\u201d"
    if blank.kind == "number":
        return f"{value} {blank.label}"
    return dict(zip(blank.options, blank.labels or blank.options, strict=True)).get(value) or spelt(value)
