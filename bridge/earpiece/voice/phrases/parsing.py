"""Accounting for every word of a phrase as part of one offer: a beam search, cheapest account first."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from earpiece.voice.phrases.offers import PEOPLE, SEVERAL, Offer
from earpiece.voice.phrases.preambles import preamble_ends
from earpiece.voice.phrases.spotting import Mention, Phrase

# Roles that are not an input's name.
ACTOR, ME, WHICH, SWITCH = "<actor>", "<me>", "<which>", "<switch>"

NEAR = 0.3  # a mention that is good enough with nothing else to bear it out
HOPELESS = 3.0
UNSURE = 0.7  # what a doubt adds, besides turning an action into a button

_FILLER = 0.01
_SLIGHT = 0.3
_STRAY = 0.8  # a word that means nothing here
_CLASH = 1.3  # a word that means something else here
_EVIDENCE = -0.25  # a blank that a word fills
_CUE = -0.05  # a word of the verb's own
_NAMESAKE = 0.4  # "will", at a table with a Will
_AUDIBLE = 0.4  # a mention that costs more is a guess
_TEXT = 0.2
_INNER_TEXT = 0.4
_INNER_WORDS = 6
_DEED_WORDS = 4  # before a pause: "I hack the terminal, subterfuge and hacking"
_LONG_WORD = 6
_BEAM = 12


class Pick(NamedTuple):
    role: str
    meanings: frozenset[Hashable]
    place: int
    cost: float = 0  # of its best-heard word


class Parse(Struct, frozen=True):
    cost: float = 0
    verb: int | None = None  # its place
    picks: tuple[Pick, ...] = ()
    text: tuple[int, int] | None = None
    strays: tuple[int, ...] = ()
    text_follows: bool = False  # free text may start without a word to bring it in
    slight: bool = False
    preamble: range = range(0)
    guessed_verb: bool = False
    sure: bool = True

    def picked(self, role: str) -> list[Pick]:
        return [pick for pick in self.picks if pick.role == role]


class Parser:
    def __init__(self, phrase: Phrase, offer: Offer) -> None:
        self.phrase, self.offer = phrase, offer
        self.words, self.grammar = phrase.words, phrase.grammar
        self._roles = {mention: [role for role in self._roles_of(mention) if role[1]] for mention in phrase.mentions}
        self._after_text = [one for one in phrase.mentions if one.text_before and offer.verb in one.meanings]
        doubts = (place for place, word in enumerate(self.words) if word.plain in self.grammar.doubts)
        self._last_doubt = max(doubts, default=-1)

    def parses(self) -> list[Parse]:
        reach, end = self.phrase.reach, len(self.words)
        beams: list[list[Parse]] = [[Parse()]] + [[] for _ in range(end)]
        for place in range(reach):
            for parse in sorted(set(beams[place]), key=_order)[:_BEAM]:
                for after, grown in self._steps(parse, place):
                    if grown.cost < HOPELESS:
                        beams[after].append(grown)
        return sorted(set(beams[end]), key=_order)[: 2 * _BEAM]

    def _steps(self, parse: Parse, place: int) -> Iterator[tuple[int, Parse]]:
        yield place + 1, self._pass_over(parse, place)
        for mention in self.phrase.starting[place]:
            yield from ((mention.end, grown) for grown in self._take(parse, mention))
        yield from self._preamble(parse, place)
        yield from self._text_before(parse, place)
        yield from self._inner_text(parse, place)
        yield from self._closing_text(parse, place)

    def _pass_over(self, parse: Parse, place: int) -> Parse:
        word, kinds = self.words[place], self.phrase.kinds_at[place]
        if self.phrase.doubts(place):
            return _plus(parse, 2 * HOPELESS)
        if word.plain in self.grammar.hesitations:
            return _plus(parse, -_FILLER)
        if self.phrase.is_filler(place) or (word.plain == "you" and parse.picked(ACTOR)):
            return _plus(parse, _NAMESAKE if "who" in kinds else _FILLER)
        if word.plain in self.grammar.slight and not kinds:
            return replace(_plus(parse, _SLIGHT), slight=True)
        return replace(
            _plus(parse, _CLASH if kinds or self.phrase.is_noun(place) else _STRAY), strays=(*parse.strays, place)
        )

    def _take(self, parse: Parse, mention: Mention) -> Iterator[Parse]:
        parse, verb, length = _plus(parse, mention.cost), self.offer.verb, mention.end - mention.start
        if mention.cost > _AUDIBLE and (mention.kind != "verb" or parse.verb is not None):
            spare = replace(parse, strays=(*parse.strays, mention.start))  # it may well be some other word
        else:
            spare = parse
        match mention.kind:
            case "verb" if verb in mention.meanings and not mention.text_before:
                place = mention.start if parse.verb is None else parse.verb
                follows = parse.text_follows or mention.text_after
                guessed = self._is_a_guess(mention) and (parse.verb is None or parse.guessed_verb)
                spare = _doubted(spare, self._is_a_report(mention))
                yield replace(_plus(spare, _CUE * length), verb=place, text_follows=follows, guessed_verb=guessed)
            case "also" if verb in mention.meanings:
                # A bonus keeps it out of free text, unless a pause says that the text starts with it.
                yield _plus(spare, 2 * _FILLER if self.words[mention.start].pause and length == 1 else _CUE)
            case "filler":
                yield _plus(spare, _FILLER)
            case "me":
                slight = parse.slight or ("im" in mention.meanings and not self.phrase.is_filler(mention.start))
                picks = (*parse.picks, Pick(ME, mention.meanings, mention.start))
                yield replace(_plus(spare, _FILLER), picks=picks, slight=slight)
            case "everyone":
                yield from self._take_everyone(parse, mention)
            case "who" | "option" | "number":
                yield from self._fill(parse, mention)
                if not self.offer.settled.isdisjoint(mention.meanings):
                    yield _plus(parse, 2 * _FILLER)

    def _is_a_report(self, verb: Mention) -> bool:
        """Whether it is in the past tense. "Is attacked by" is not."""
        passive = "by" in (word.plain for word in self.words[verb.end : verb.end + 1])
        return verb.cost > 0 and self.words[verb.start].plain.endswith("ed") and not passive

    def _is_a_guess(self, verb: Mention) -> bool:
        """Short words have many neighbours that mean something else: "kiss" is as near to "kick" as a slip is."""
        if not verb.misheard:
            return False
        if verb.cost > NEAR or (self.offer.verb.story and "verb" in self.phrase.kinds_at[verb.start]):
            return True  # a story fits any words, so "shoots" must not pass for "shouts"
        return sum(len(word.plain) for word in self.words[verb.start : verb.end]) < _LONG_WORD

    def _take_everyone(self, parse: Parse, mention: Mention) -> Iterator[Parse]:
        blanks = [blank for blank in self.offer.blanks if blank.kind in PEOPLE]
        if not self.offer.first.actor and not any(blank.required for blank in blanks):
            yield parse
        for blank in blanks:
            if blank.kind in SEVERAL and blank.required and parse.verb is not None:
                picks = (Pick(blank.name, frozenset({option}), mention.start) for option in blank.options)
                yield replace(_plus(parse, _EVIDENCE), picks=(*parse.picks, *picks))

    def _fill(self, parse: Parse, mention: Mention) -> Iterator[Parse]:
        for role, fitting, several in self._roles[mention]:
            earlier = parse.picked(role)
            if earlier and (narrowed := earlier[-1].meanings & fitting) and mention.kind != "number":
                # More of the same name: "the guard, the tall one".
                merged = earlier[-1]._replace(meanings=narrowed, cost=min(earlier[-1].cost, mention.cost))
                picks = tuple(merged if pick is earlier[-1] else pick for pick in parse.picks)
                yield replace(_plus(parse, 2 * _FILLER - mention.cost / 2), picks=picks)
            elif several or not earlier:
                evidence = 0 if role == ACTOR else _EVIDENCE
                yield replace(
                    _plus(parse, evidence), picks=(*parse.picks, Pick(role, fitting, mention.start, mention.cost))
                )

    def _roles_of(self, mention: Mention) -> Iterator[tuple[str, frozenset[Hashable], bool]]:
        """Each role that a mention might play, the meanings that suit it, and whether it takes several."""
        offer, meanings = self.offer, mention.meanings
        if mention.kind == "who" and offer.first.actor:
            # All who could be meant, so that "the guard" is not settled by which guard has this offer.
            yield ACTOR, meanings if not meanings.isdisjoint(offer.actions) else frozenset(), False
        if mention.kind == "option":
            yield WHICH, meanings & offer.which, False
            yield SWITCH, meanings & offer.switches, False
        for blank in offer.blanks:
            kind = "who" if blank.kind in PEOPLE else "number" if blank.kind == "number" else "option"
            if kind == mention.kind:
                fitting = meanings if kind == "number" else frozenset(offer.values[blank.name].keys() & meanings)
                yield blank.name, fitting, blank.kind in SEVERAL

    def _preamble(self, parse: Parse, place: int) -> Iterator[tuple[int, Parse]]:
        if parse.verb is None and not (parse.strays or parse.preamble):
            for end in preamble_ends(self.phrase, place, has_subject=bool(parse.picks)):
                # "The doctor cackles and attacks" has said who acts, so less can go wrong.
                cost = _TEXT if parse.picked(ACTOR) and not self.words[end].pause else _INNER_TEXT
                yield end, replace(_plus(parse, cost), preamble=range(place, end))

    def _text_before(self, parse: Parse, place: int) -> Iterator[tuple[int, Parse]]:
        """As in "Dolly Parton says I dodge"."""
        if parse.verb is not None or parse.strays or not self.offer.text:
            return
        for mention in self._after_text:
            if mention.start > place:
                inside = range(place, mention.start)
                cost = _TEXT + mention.cost + 0.1 * any(self.words[at].pause for at in inside[1:])
                doubt = any(self.words[at].plain in self.grammar.doubts for at in inside)
                yield (
                    mention.end,
                    replace(_doubted(_plus(parse, cost), doubt), verb=mention.start, text=(place, mention.start)),
                )

    def _inner_text(self, parse: Parse, place: int) -> Iterator[tuple[int, Parse]]:
        """As in "throw a chair at the guard", "with my sword, I attack" and "I pick the lock with finesse"."""
        instrument = self.words[place].plain in self.grammar.instruments
        deed = self.offer.verb.bare and parse.verb is None and bool(parse.picked(ME) or parse.picked(ACTOR))
        told = not (self.words[place].pause or self.words[place].plain in self.grammar.slight)  # not "I have…"
        if parse.text or self.offer.verb.story or not (instrument or deed or parse.verb is not None):
            return
        for end in range(place + 1, min(place + _INNER_WORDS, self.phrase.reach - 1) + 1):
            if self.phrase.weighs(end - 1):
                return
            ends_deed = self.words[end].plain in self.grammar.instruments or (
                told and self.words[end].pause and end - place <= _DEED_WORDS
            )
            if deed and not instrument and ends_deed:
                yield end, replace(_plus(parse, _INNER_TEXT + _FILLER), text=(place, end))
            elif instrument and end > place + 1 and self.offer.text:
                yield end, replace(_plus(parse, _INNER_TEXT + 2 * _FILLER * (end - place)), text=(place, end))
            elif parse.verb is not None and self.words[end].plain in self.grammar.aims and self.offer.blanks:
                yield end, replace(_plus(parse, _INNER_TEXT), text=(parse.verb, end))

    def _closing_text(self, parse: Parse, place: int) -> Iterator[tuple[int, Parse]]:
        word, end, verb = self.words[place], len(self.words), self.offer.verb
        led = word.plain in self.grammar.leads or word.plain in self.grammar.instruments
        if not (parse.verb is not None or verb.bare) or not (parse.text_follows or led or word.pause):
            return
        if parse.text and verb.story:
            return
        parse = _plus(parse, _TEXT if self.offer.text else _INNER_TEXT)
        if not verb.story:
            conditional = self._last_doubt >= place
            parse = _doubted(_plus(parse, _STRAY * conditional), conditional or place == end - 1)
            parse = _doubted(parse, self._hides_something(parse, place, names=not led or word.plain == "and"))
        elif place < self.phrase.correction.stop:  # "I'll save, no, let it miss"
            parse = _doubted(
                parse, any("verb" in kinds for kinds in self.phrase.kinds_at[self.phrase.correction.stop :])
            )
        yield end, replace(parse, text=(parse.text[0] if parse.text else place, end))

    def _hides_something(self, parse: Parse, place: int, *, names: bool) -> bool:
        """What looks like a description may be a second command, or the very thing that was to be filled in."""
        for mention in self.phrase.mentions:
            if mention.kind == "verb" and (mention.start, mention.end, mention.cost) == (place + 1, len(self.words), 0):
                return True  # "with GFY"
            if mention.start >= place and mention.cost <= _AUDIBLE:
                roles = [role for role, _, _ in self._roles[mention]]
                if (names or not all(map(parse.picked, roles))) if mention.kind == "who" else roles:
                    return True
        return False


def _plus(parse: Parse, cost: float) -> Parse:
    return replace(parse, cost=parse.cost + cost)


def _doubted(parse: Parse, doubt: bool) -> Parse:
    return replace(parse, cost=parse.cost + UNSURE, sure=False) if doubt else parse


def _order(parse: Parse) -> tuple[float, tuple[int, int], list[tuple[str, int]]]:
    """Ties break the same way in every run."""
    return parse.cost, parse.text or (0, 0), [(pick.role, pick.place) for pick in parse.picks]
