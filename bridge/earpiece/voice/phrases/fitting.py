"""Trying one clause on one offer: which of its words ask for it, fill its blanks, or are left over."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from earpiece.voice.phrases.clauses import Clause
from earpiece.voice.phrases.lexicon import LOOKS, PART, VERBS
from earpiece.voice.phrases.offers import PEOPLE, Offer
from earpiece.voice.phrases.quotes import quoted
from earpiece.voice.phrases.spotting import Mention, Phrase

# Roles that are not an input's name.
ACTOR, WHICH, SWITCH = "<actor>", "<which>", "<switch>"

_MOST_VERBS = 3  # tried in one clause


def fits(phrase: Phrase, clauses: Sequence[Clause], offer: Offer) -> Iterator["Fit"]:
    """One for each of the offer's verbs in each clause, and one with no verb, if the offer can do without."""
    for clause in clauses:
        own = [one for at in clause.places for one in phrase.starting[at] if offer.verb in one.meanings]
        verbs = [one for one in own if one.kind in VERBS and not _is_a_noun(phrase, clause, one)]
        longest = sorted((one for one in verbs if not any(_outdoes(other, one) for other in verbs)), key=_cost)
        yield from (Fit(phrase, clauses, clause, offer, verb) for verb in longest[:_MOST_VERBS])
        if offer.verb.bare or offer.verb.told or any(one.kind == "signs" for one in own):
            yield Fit(phrase, clauses, clause, offer, None)


class Fit:
    def __init__(
        self, phrase: Phrase, clauses: Sequence[Clause], clause: Clause, offer: Offer, verb: Mention | None
    ) -> None:
        self.phrase, self.clauses, self.clause, self.offer, self.verb = phrase, clauses, clause, offer, verb
        self.picks: defaultdict[str, list[Mention]] = defaultdict(list)  # each with only the meanings that fit
        self.signs: list[Mention] = []
        self.doer = offer.verb.subject or ACTOR
        self.misfit = False  # its subject has no part in this
        self.text = quoted(phrase, clause, offer, verb) if verb else range(0)
        self.own = {*(verb.places if verb else ()), *self.text}
        self.receives = self._receives()
        self._taken = set(self.own)
        for name in clause.names:
            self._take_subject(name)
        scope = range(clause.start, self.text.start if verb and self.text.start > verb.start else clause.end)
        for mention in sorted((one for at in scope for one in phrase.starting[at]), key=_precedence):
            if self._taken.isdisjoint(mention.places) and self._take(mention):
                self._taken.update(mention.places)
        spare = [at for at in scope if at not in self._taken and not self._is_small(at)]
        self.slight = [at for at in spare if phrase[at] in phrase.grammar.slight]
        self.strays = [at for at in spare if at not in self.slight]
        self.plain = not (self.strays or self.signs)  # it says nothing but the command
        self.leads = bool(verb and (verb.start <= clause.head or self.plain))  # its verb is the clause's own
        self.head_kinds = set() if clause.head in self.own else phrase.kinds_at[clause.head]

    @property
    def filled(self) -> set[str]:
        return {role for role, picks in self.picks.items() if picks} - {ACTOR}

    @property
    def targets(self) -> list[Mention]:
        return [one for role in self.offer.objects for one in self.picks[role]]

    @property
    def by_actor(self) -> bool:
        return self.clause.subject == "me" or bool(self.picks[self.doer])

    @property
    def armed(self) -> bool:
        """Whether it names something that the actor carries."""
        return bool(self.picks["gear"]) or any(sign.kind == "weapon" for sign in self.signs)

    @property
    def borne_out(self) -> bool:
        return bool(self.signs) or (self.offer.verb.wields is not None and self.armed)

    def roles_of(self, mention: Mention) -> Iterator[tuple[str, Mention]]:
        """Each role that a mention might play, the likeliest first."""
        offer = self.offer
        roles: list[tuple[str, frozenset[Hashable]]] = []
        if mention.kind == "option":
            roles += [(WHICH, mention.meanings & offer.which), (SWITCH, mention.meanings & offer.switches)]
        for blank in offer.blanks:
            kind = "who" if blank.kind in PEOPLE else "number" if blank.kind == "number" else "option"
            if kind == mention.kind:
                known = mention.meanings if kind == "number" else offer.values[blank.name].keys()
                roles.append((blank.name, mention.meanings.intersection(known)))
        if mention.kind == "who" and not mention.meanings.isdisjoint(offer.actions):
            # All who could be meant, so that "the guard" is not settled by which guard has this offer.
            roles.append((ACTOR, mention.meanings))
        return ((role, mention._replace(meanings=meanings)) for role, meanings in roles if meanings)

    def _receives(self) -> bool:
        """Whether it is done to the subject: "the cook gets a boot", "Linda is attacked", "the cook's next"."""
        phrase, head, verb, grammar = self.phrase, self.clause.head, self.verb, self.phrase.grammar
        if self.clause.subject != "named":
            return False
        stated = phrase[head].endswith("ed") and phrase[head - 1] in grammar.being
        if stated or (verb and verb.kind == "short" and phrase[verb.end - 1] in ("next", "mine", "toast", "down")):
            return True
        own_verb = verb and verb.start <= head < verb.end - 1  # "takes a swing"
        return phrase[head] in grammar.receivers and not (own_verb or phrase[head + 1] in grammar.reflexive)

    def _take_subject(self, name: Mention) -> None:
        if not self._taken.isdisjoint(name.places):
            return
        roles, offer, clause = dict(self.roles_of(name)), self.offer, self.clause
        target = next((role for role in roles if role != self.doer), None)
        apart = not clause.has_head or name.start < clause.start
        order = apart and not self.phrase[clause.head].endswith("s")  # "the tall guard: attack him"
        invited = offer.verb.jargon and self.phrase[name.end] == "can"  # "the clerk can GFY"
        if target and (self.receives or not offer.objects or (self.doer not in roles and (order or invited))):
            self.picks[target].append(roles[target])
        elif self.doer in roles:
            self.picks[self.doer].append(roles[self.doer])
        elif offer.settled.isdisjoint(name.meanings):
            self.misfit = bool(offer.first.actor or offer.objects or not order)
        self._taken.update(name.places)

    def _take(self, mention: Mention) -> bool:
        offer, kind = self.offer, mention.kind
        if offer.verb in mention.meanings and mention.cost <= (LOOKS if kind == "also" else PART):
            if kind == "signs" or (kind == "deeds" and self.verb and offer.text):
                self.signs.append(mention)
                return True
            return kind == "also" or bool(self.verb and (kind == "short") == (self.verb.kind == "short"))
        if kind == "weapon" and offer.verb.told and offer.objects and not mention.meanings.isdisjoint(offer.actions):
            self.signs.append(mention)
            return True
        if kind == "who" and self._narrows(mention):
            return True
        if kind not in ("who", "option", "number") or self._is_another_word(mention):
            return False
        for role, fitting in self.roles_of(mention):
            if role == self.doer and offer.objects and not self._is_agent(mention):
                continue
            if role == ACTOR and self.by_actor:
                continue
            if mention.cost <= LOOKS or not self.picks[role] or role not in offer.objects:
                self.picks[role].append(fitting)
                return True
        return not offer.settled.isdisjoint(mention.meanings)

    def _narrows(self, name: Mention) -> bool:
        """Whether it is more of a name that was said already: "the henchman with the beard"."""
        for picks in self.picks.values():
            for place, pick in enumerate(picks):
                if pick.meanings > name.meanings:
                    picks[place] = pick._replace(meanings=name.meanings)
                    return True
        return False

    def _is_another_word(self, name: Mention) -> bool:
        phrase, clause, grammar = self.phrase, self.clause, self.phrase.grammar
        if all(phrase.is_filler(at) or phrase[at] in grammar.me for at in name.places):
            return name.misheard or name.kind == "who"  # "to" is not "2", nor "will" Will
        if name.misheard and phrase[name.start] in grammar.me:
            return True
        if name.start == clause.head and phrase[name.start - 1] in grammar.me | grammar.being and clause.subject:
            return name.kind != "number"  # "I cook the pilot", "I'm driving"
        told = not all(at in self._taken or self._is_small(at) for at in range(clause.start, name.start))
        if name.kind == "option" and name.cost >= PART and not self.offer.verb.say:  # "the coffin" is not its handle
            return name.misheard or not phrase.any_of(grammar.instruments | {"my"}, range(name.start - 2, name.start))
        known = name.misheard and ("signs" in phrase.kinds_at[name.start] or not self.offer.verb.say)
        return known or (name.cost > LOOKS and told)  # in a story, "pot" is not a misheard "pilot"

    def _is_agent(self, name: Mention) -> bool:
        """As in "attack the guard with Linda". In "attack Linda", she is not."""
        before_verb = bool(self.verb and name.end <= self.verb.start) and not self.clause.subject
        marked = self.phrase.word_before(name.start) in self.phrase.grammar.agents
        return before_verb or marked or (self.receives and self.phrase.is_possessive(name))

    def _is_small(self, place: int) -> bool:
        word, phrase = self.phrase[place], self.phrase
        if word in phrase.grammar.everyone:
            return not self.offer.first.actor or bool(self.offer.objects)
        if place < self.clause.head and place not in self.clause.doubts:
            return phrase.is_filler(place) or word not in phrase.grammar.slight - {"have"}
        return phrase.is_filler(place) or word in phrase.grammar.joiners


def _is_a_noun(phrase: Phrase, clause: Clause, verb: Mention) -> bool:
    """As in "shoot the merc", "thanks for the tip" and "composure and driving", but not in "I give him a clout"."""
    if (
        verb.kind != "deeds"
        or len(verb.places) > 1
        or (clause.subject in ("me", "named") and verb.start == clause.head)
    ):
        return False
    before = phrase[verb.start - 1]
    dealt = before in ("a", "an") and clause.subject in ("me", "named")
    named = not phrase.kinds_at[verb.start].isdisjoint(("who", "option"))
    return named or (before in phrase.grammar.articles and not dealt)


def _outdoes(longer: Mention, verb: Mention) -> bool:
    """So that "Simon says I dodge" names no Simon, though "Cher says I dodge" does."""
    same_words = longer.start <= verb.start and set(verb.places) < set(longer.places)
    return same_words and longer.cost <= verb.cost and longer.kind != "short"


def _cost(mention: Mention) -> float:
    return mention.cost


def _precedence(mention: Mention) -> tuple[bool, bool, bool, float]:
    """Of several meanings of the same words."""
    length = mention.end - mention.start
    story = mention.kind in ("signs", "weapon", "deeds")
    return mention.cost > LOOKS, mention.kind != "option", story, mention.cost - length / 5
