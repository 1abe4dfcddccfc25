"""The clauses of a phrase: who does something in each, and whether it is done now or only talked about."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from earpiece.voice.phrases.lexicon import LOOKS, VERBS
from earpiece.voice.phrases.spotting import Mention, Phrase

Subject = Literal["", "me", "named", "someone", "you", "we", "thing"]

_PRONOUNS: dict[str, Subject] = {"you": "you", "youre": "you", "youve": "you", "we": "we"}
_MOST_ADJECTIVES = 2


@dataclass(eq=False)
class Clause:
    start: int
    end: int
    head: int  # the first word after its subject and its small words, which is usually its verb
    subject: Subject = ""
    names: list[Mention] = field(default_factory=list)  # of its subject, which may stand in an earlier clause
    doubts: list[int] = field(default_factory=list)  # where words deny or hedge it
    request: bool = False  # "could I just…"
    supposed: bool = False  # what comes before makes it talk: "if he moves, …", "I wish…"
    asked: bool = False  # it ends in a question mark

    @property
    def places(self) -> range:
        return range(self.start, self.end)

    @property
    def has_head(self) -> bool:
        return self.head < self.end


def clauses_of(phrase: Phrase) -> list[Clause]:
    clauses: list[Clause] = []
    start = 0
    for end in range(1, phrase.reach + 1):
        if end == phrase.reach or _breaks(phrase, start, end):
            clause, start = _read(phrase, start, end), end
            if clauses and _continues(phrase, clauses[-1], clause):
                clauses[-1].end, clauses[-1].asked = end, clause.asked
                continue
            if clauses:
                clause.supposed |= _is_framed(phrase, clause, clauses[-1])
                _inherit(phrase, clause, clauses)
            clauses.append(clause)
    return clauses


def _breaks(phrase: Phrase, start: int, place: int) -> bool:
    """Whether a new clause starts here."""
    word, grammar, paused = phrase[place], phrase.grammar, phrase.words[place].pause
    joins = word in grammar.joiners or (word in grammar.conditions and word != "after")
    hailed = "who" in phrase.kinds_at[place - 1] and (word in _PRONOUNS or (word == "the" and _name_at(phrase, place)))
    paused |= bool(hailed) and not _read(phrase, start, place).has_head  # "Maud the drone zaps you"
    if not (paused or joins or word in grammar.me or _someone_acts(phrase, place)):
        return False
    for mention in (one for at in range(start, place) for one in phrase.starting[at]):
        if place < mention.end and mention.cost <= LOOKS and not (mention.misheard and paused):
            return False
    so_far = _read(phrase, start, place)
    if so_far.has_head:  # unless it is unfinished: "no need to, uh, undo that"
        hesitates = phrase.any_of(grammar.hesitations | {"know"}, range(place - 1, place + 2))
        return not (paused and (phrase[place - 1] == "to" or (hesitates and so_far.doubts)))
    if so_far.subject == "named" and word == "and":
        return False
    if paused and so_far.subject == "me" and _someone_acts(phrase, place):  # "I'll do it, Maud attacks"
        return True
    if paused and (so_far.subject in ("", "named", "thing") or phrase.ends_sentence(place)):
        named = "who" in phrase.kinds_at[place - 1]
        return named or all(phrase[at] == "no" for at in so_far.doubts)  # not in "don't, uh, undo that"
    if word in grammar.me and phrase[place - 1] == "no":
        return True
    return (
        word in grammar.me
        and so_far.subject != ""
        and (so_far.subject == "named" or not (so_far.request or so_far.doubts))
    )


def _someone_acts(phrase: Phrase, place: int) -> bool:
    """As in "with a roar the cook charges"."""
    name = phrase[place - 1] not in phrase.grammar.articles and _name_at(phrase, place, adjectives=0)
    if not name or phrase.is_possessive(name):
        return False
    return phrase[name.end].endswith("s") and "say" in phrase.kinds_at[name.end] and not phrase.is_filler(name.end)


def _name_at(phrase: Phrase, place: int, adjectives: int = _MOST_ADJECTIVES) -> Mention | None:
    """The one that starts here, or after an article. A misheard one needs a verb after it to bear it out."""
    article = phrase[place] in phrase.grammar.articles
    for at in range(place, min(place + 1 + article * (1 + adjectives), phrase.reach)):
        for name in (mention for mention in phrase.starting[at] if mention.kind == "who"):
            head = next((later for later in range(name.end, phrase.reach) if not phrase.is_filler(later)), name.end)
            verb = any(one.kind in VERBS for later in range(name.end, head + 1) for one in phrase.starting[later])
            if not name.misheard or (verb and (article or name.end > at + 1 or not phrase.is_filler(at))):
                return name
        if at > place and not (phrase.strange[at] or phrase[at] in phrase.grammar.praise):
            break
    return None


def _read(phrase: Phrase, start: int, end: int) -> Clause:
    clause, grammar = Clause(start, end, end, asked="?" in phrase.marks_before(end)), phrase.grammar
    place = start
    while place < end:
        word, kinds = phrase[place], phrase.kinds_at[place]
        an_object = place > start and phrase.word_before(place) in grammar.leads - {"and", "so", "right"}
        free = not (an_object or clause.subject) or (clause.subject == "named" and phrase[place - 1] == "and")
        if word in grammar.me or not kinds.isdisjoint(("request", "filler")):
            clause.request |= "request" in kinds
            opinion = "filler" in kinds and "idle" in phrase.kinds_at[place + 1]  # "I think the dog bites"
            clause.subject = "me" if word in grammar.me | {"me"} and not opinion else clause.subject
        elif free and (name := _name_at(phrase, place)):
            clause.subject, place = "named", name.end - 1
            clause.names.append(name)
        elif word == "can" and clause.subject:
            clause.asked |= clause.subject in ("me", "we")  # "I can hit him" may only be thinking aloud
        elif phrase.is_doubt(place):
            clause.doubts.append(place)
        elif word in grammar.openers and not clause.subject:
            clause.supposed |= word != "do" or phrase[place + 1] in grammar.me | _PRONOUNS.keys()
        elif free and word in grammar.someone | grammar.things | _PRONOUNS.keys():
            clause.subject = _PRONOUNS.get(word, "thing" if word in grammar.things else "someone")
        elif not (phrase.is_filler(place) or word in grammar.joiners or _causes(phrase, clause, place)):
            clause.head = place
            governed = phrase.any_of(grammar.leads | {"do", "use", "make"}, range(start, place))
            if not (clause.subject or governed) and place > start and phrase[place - 1] in grammar.articles:
                clause.subject = "thing"
            break
        place += 1
    return clause


def _causes(phrase: Phrase, clause: Clause, place: int) -> bool:
    """As in "have Omar attack"."""
    return phrase[place] == "have" and not clause.subject and "who" in phrase.kinds_at[place + 1]


def _continues(phrase: Phrase, last: Clause, clause: Clause) -> bool:
    """Whether it only names more of what the last clause is about: "the guard, the tall one", "and stealth"."""
    verbs = (one for at in clause.places for one in phrase.starting[at] if one.kind == "say" and not one.cost)
    if not last.has_head or clause.doubts or clause.subject == "me" or any(verbs):
        return False
    if phrase[clause.start] == "and" and clause.names and "who" in phrase.kinds_at[last.end - 1]:
        name = clause.names[-1]  # "…the cook and the pilot with my fists"
        if phrase.is_possessive(name) or phrase[name.end] in phrase.grammar.leads:
            return True
    named = {at for one in phrase.mentions if one.kind in ("who", "option", "number") for at in one.places}
    words = [at for at in clause.places if not phrase.is_filler(at) or "who" in phrase.kinds_at[at]]
    return bool(words) and named.issuperset(words) and not any(phrase.kinds_at[at] == {"deeds"} for at in words)


def _is_framed(phrase: Phrase, clause: Clause, last: Clause) -> bool:
    """By "if he moves", "you just say" or "I wish"."""
    grammar, paused = phrase.grammar, phrase.words[clause.start].pause
    joined = phrase[clause.start] in grammar.joiners
    if phrase[clause.start] == "before":
        return True
    if phrase.ends_sentence(clause.start) or (joined and phrase[last.head] == "say"):  # "sorry, I say, and shoot"
        return False
    opens = last.start == 0 or phrase.words[last.start].pause or phrase[last.start] == "if"
    if opens and phrase[last.start] in grammar.conditions and phrase.is_doubt(last.start):
        clause.asked = phrase[last.start] == "when" and clause.subject == "me"  # it may be this very moment
        return not clause.asked
    if phrase.any_of(grammar.frames, (last.head, last.end - 1)):
        return True
    hedged = any(phrase[at] not in grammar.denials or at == last.end - 2 for at in last.doubts)  # "no way I…"
    hedged |= phrase[last.end - 1] in grammar.doubts  # "I haven't decided who I…"
    thought = "idle" in phrase.kinds_at[last.head] and last.end - last.head <= 1 + (phrase[last.end - 1] == "that")
    dated = "time" in phrase.kinds_at[last.end - 1] and (not paused or "time" in phrase.kinds_at[last.head])
    if not joined and (dated or (not paused and (hedged or thought))):
        return True
    return last.supposed and not last.asked and not (paused and clause.subject)


def _inherit(phrase: Phrase, clause: Clause, earlier: Sequence[Clause]) -> None:
    """A pronoun stands for the last one named, and a clause with no subject may go on with the last one's."""
    last, grammar = earlier[-1], phrase.grammar
    joined = phrase[clause.start] in grammar.joiners
    if clause.subject in ("someone", "thing", "you") and phrase[clause.head - 1] not in grammar.articles:
        if named := next((one for one in reversed(earlier) if one.subject == "named"), None):
            clause.subject, clause.names = "named", named.names
    elif not clause.subject and last.subject and (joined or _goes_on(phrase, clause, last)):
        if last.subject != "thing" or phrase[clause.head].endswith("s"):
            clause.subject, clause.names, clause.request = last.subject, last.names, last.request
        if phrase[clause.start] == "and":  # "I might run up and kick him"
            denied = grammar.denials if phrase.words[clause.start].pause else set()
            hedged = any(phrase[at] not in grammar.conditions | denied for at in last.doubts)
            clause.supposed |= hedged or phrase[last.head] in grammar.past


def _goes_on(phrase: Phrase, clause: Clause, last: Clause) -> bool:
    """As in "Keith, attack" and "Pip hops up, spits on his paws", and not in "the cook is mine, attack him"."""
    if last.doubts or not last.has_head:
        return not last.doubts
    third_person = phrase[clause.head].endswith("s") and phrase[last.head].endswith("s")
    return not phrase.ends_sentence(clause.start) and (last.subject == "me" or third_person)
