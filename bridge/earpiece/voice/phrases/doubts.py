"""Reasons to think that a phrase with all the words of a command is not one."""

from earpiece.voice.phrases.offers import PEOPLE, Offer
from earpiece.voice.phrases.parsing import ACTOR, ME, NEAR, SWITCH, WHICH, Parse, Pick
from earpiece.voice.phrases.spotting import Phrase
from earpiece.voice.phrases.words import plain


class Doubts:
    def __init__(self, phrase: Phrase, offer: Offer, parse: Parse) -> None:
        self.phrase, self.offer, self.parse = phrase, offer, parse
        self.words, self.verb = phrase.words, offer.verb
        roles = {pick.role for pick in parse.picks}
        self.filled = roles - {ACTOR, ME}
        self.has_subject = roles != self.filled
        self.people = {blank.name for blank in offer.blanks if blank.kind in PEOPLE}
        self.subjects = [pick for pick in parse.picks if pick.role in (self.verb.subject or ACTOR, ME)]
        # The blanks for those to whom somebody does this.
        self.objects = self.people - {self.verb.subject} if offer.first.actor or self.verb.subject else set()

    def rule_it_out(self) -> bool:
        if self.offer.switches and SWITCH not in self.filled and self.verb.when:
            return True
        if self.parse.verb is None:
            return not (self.verb.bare and self.filled)
        # "The guard attacks Linda" has the words of "Linda attacks the guard", and "pass me that" of "I pass".
        subjects = self.subjects if self.objects else self.parse.picked(ME)
        return bool(subjects) and all(pick.place > self.parse.verb and not self._is_agent(pick) for pick in subjects)

    def weight(self) -> int:
        """How many there are, of those that make a reading less worth offering."""
        unsaid = not self.filled.issuperset([*self.verb.needs, *[WHICH] * bool(self.verb.which)])
        unsaid |= self._leans_on_the_preamble()
        if (place := self.parse.verb) is None:
            return int(unsaid or self._too_loose_without_a_verb())
        return (unsaid or self._too_loose(place)) + self._qualified(place) + 2 * self._turned_round(place)

    def call_for_a_click(self) -> bool:
        asked = self.phrase.text.endswith("?") and not (self.verb.story and self.parse.text)
        return asked or self.verb.confirm or self._guessed() or self._taken_back() or not self.parse.sure

    def _taken_back(self) -> bool:
        """Whether this is the first thought, and the second was not understood."""
        places = [self.parse.verb, *(pick.place for pick in self.parse.picks if pick.role != ME)]
        earlier = range(self.phrase.correction.start)
        return not self.verb.story and any(place in earlier for place in places)

    def _leans_on_the_preamble(self) -> bool:
        """In "Keith hits the guard, no, GFY him", whoever is selected or targeted may not be the one meant."""
        if not any("who" in self.phrase.kinds_at[place] for place in self.parse.preamble):
            return False
        return not self.people <= self.filled or bool(self.offer.first.actor and not self.has_subject)

    def _too_loose(self, verb: int) -> bool:
        """The less a phrase names, the plainer it has to be."""
        parse = self.parse
        if not self.filled and (parse.strays or parse.slight or (parse.text and not self.offer.text)):
            return True  # "I pass out", "I pass on dessert"
        if self.has_subject or self.offer.first.group != "turn":
            return False
        says_the_label = "".join(word.plain for word in self.words[verb:]).startswith(plain(self.offer.first.label))
        # "Dave, attack the guard" is advice, and "oh, shoot" is no attack.
        return bool(parse.preamble or (self.objects and not self.filled and not says_the_label))

    def _too_loose_without_a_verb(self) -> bool:
        parse = self.parse
        spare_words = parse.strays or parse.slight or parse.preamble or (parse.text and not self.has_subject)
        return bool(spare_words) or len(self.filled) < (1 if self.verb.when_called else 2)

    def _guessed(self) -> bool:
        """Whether it rests on a word that may be meant as it is: "I kiss the guard", "I attack the wall"."""
        people = {ACTOR, ME, *self.people}
        jargon = any(pick.role not in people and pick.cost <= NEAR for pick in self.parse.picks)
        things = [pick for pick in self.parse.picks if pick.role in people and self.phrase.is_noun(pick.place)]
        return (self.parse.guessed_verb and not jargon) or any(pick.cost > NEAR for pick in things)

    def _qualified(self, verb: int) -> bool:
        """Whether a stray word stands in the verb's own clause, before it: "I refuse to attack"."""
        for place in reversed(range(verb)):
            if self.words[place + 1].pause or self.words[place].plain in ("and", "then"):
                break
            if place in self.parse.strays:
                return True
        return False

    def _turned_round(self, verb: int) -> bool:
        """Whether a target is named before the verb with no subject after it, and so is itself the subject."""
        first = min((pick.place for pick in self.parse.picks if pick.role in self.objects), default=verb)
        if first >= verb:
            return False
        order = self.words[verb].pause and not self.words[verb].plain.endswith("s")  # "the tall guard: attack him"
        means = self.words[verb - 1].plain in ("with", "using")  # "take out the guard with GFY"
        return not (order or means or any(pick.place > first for pick in self.subjects))

    def _is_agent(self, pick: Pick) -> bool:
        before = [word.plain for word in self.words[: pick.place] if word.plain != "the"]
        return before[-1] in self.phrase.grammar.agents or (pick.role == ME and "me" not in pick.meanings)
