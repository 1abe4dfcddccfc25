"""How well a clause fits an offer, and the reasons to ask before acting on it."""

from earpiece.voice.phrases.book import Phrasing
from earpiece.voice.phrases.fitting import ACTOR, Fit
from earpiece.voice.phrases.lexicon import LOOKS, PART, PAST, VERBS
from earpiece.voice.phrases.spotting import Mention
from earpiece.voice.phrases.talk import A_TALE, is_a_list
from earpiece.voice.phrases.words import likeness, plain, sound_of

# What a fit costs. The cheapest reading wins.
UNSURE = 0.7  # a doubt, which also turns an action into a button
_VERBLESS = 0.4
_UNEXPLAINED = 0.4  # a name or a command word that has no part in it
_TOLD = 0.3  # there is more to the clause than the command
_WEAK_VERB = 0.3  # "yes" and "pull" give way to whatever else is said
_ASTRAY = 0.2  # its verb is not the clause's own
_SLIGHT = 0.15
_CUE = -0.08  # a word of the verb's own
_SIGN = -0.1
_FILLED = -0.2
_TELLING = -0.25  # a sign of one skill rather than another
_JARGON = -0.5
_GOAL = -0.7  # it names something in one of the scene's checks

_LONG_WORD = 6
_ALIKE = 0.8


def cost_of(fit: Fit) -> float:
    phrase, phrasing, verb = fit.phrase, fit.offer.verb, fit.verb
    own = [one for one in phrase.mentions if phrasing in one.meanings and one.cost <= PART]
    cues = {at for one in own if one.kind not in ("signs", "deeds") for at in one.places}
    cues.update(verb.places if verb else ())
    signs = {one.start for one in (*own, *fit.signs)} - cues
    cost = sum(min(one.cost for one in picks) for picks in fit.picks.values() if picks)
    cost += _FILLED * len(fit.filled) + _CUE * (min(len(cues), 5) + bool(fit.text))
    cost += (_TELLING if phrasing.needs else _SIGN) * min(len(signs), 3)
    cost += _GOAL * ("goal" in phrasing.prefer and (bool(fit.signs) or (bool(verb) and len(cues) > 1)))
    cost += (_SLIGHT * bool(fit.slight) if fit.plain else _TOLD) + _UNEXPLAINED * _unexplained(fit, cues)
    if not verb:  # unless the spy's own weapon is the verb: "I insult the guard"
        wielded = any(sign.kind == "weapon" and sign.start == fit.clause.head for sign in fit.signs)
        return cost + (_JARGON if wielded else _VERBLESS)
    if phrasing.jargon and (verb.kind == "say" or phrasing.large) and not verb.misheard:
        return cost + verb.cost + _JARGON
    vague = bool(phrasing.prefer) and all("vague" in phrase.kinds_at[at] for at in verb.places)
    return cost + verb.cost + _ASTRAY * (not fit.leads) + _WEAK_VERB * (verb.kind == "short" or vague)


def count_doubts(fit: Fit) -> int:
    """Of those that make a reading less worth offering."""
    named = fit.targets or fit.text or fit.picks["gear"]
    off_table = not named and not all(_is_a_name(fit, one) for one in fit.phrase.plainly("aside"))
    loose = _too_loose(fit, fit.verb) if fit.verb else _too_loose_without_a_verb(fit)
    return loose + off_table + _is_advice(fit) + _is_conditional(fit) + _is_a_report(fit) + _has_a_rival(fit)


def calls_for_a_click(fit: Fit) -> bool:
    phrasing = fit.offer.verb
    large = phrasing.large and (bool(fit.offer.first.warning) or not _is_spelt_out(fit))
    return phrasing.confirm or large or _is_a_question(fit) or _is_guessed(fit) or _is_a_strangers(fit)


def _is_a_name(fit: Fit, aside: Mention) -> bool:
    """As in "heal Biscuit", and not in "pass the biscuit"."""
    phrase = fit.phrase
    picked = any(aside.start in one.places and one.kind == "who" for picks in fit.picks.values() for one in picks)
    return picked and phrase.written(aside.start).istitle() and phrase[aside.start - 1] not in phrase.grammar.articles


def _unexplained(fit: Fit, cues: set[int]) -> int:
    phrase, offer = fit.phrase, fit.offer
    people = any(one.kind == "who" for role in fit.filled for one in fit.picks[role])
    names = not (people or offer.asked) and any(one.meanings.isdisjoint(offer.actions) for one in phrase.plainly("who"))
    told = offer.verb.told or offer.objects or not offer.verb.say  # a story is full of other verbs
    commands = (one for one in phrase.plainly("say") if not (one.misheard or one.start in fit.text))
    return names + (not told and any(not cues.issuperset(one.places) for one in commands))


def _too_loose(fit: Fit, verb: Mention) -> bool:
    """The less a clause names, the plainer it has to be."""
    phrase, clause, offer, phrasing = fit.phrase, fit.clause, fit.offer, fit.offer.verb
    named = bool(fit.filled or fit.text)
    if clause.subject != "me" and sum(word.pause for word in phrase.words) > max(4, len(phrase.words) / 2):
        return True  # a transcriber that hears only noise may recite its hotwords
    if fit.plain and fit.slight and not named and (verb.tail or (len(verb.places) == 1 and offer.first.actor)):
        return not (offer.asked or offer.which) or verb.start > clause.head  # "I pass out", "I have a GFY"
    if fit.plain:
        label = len(fit.clauses) == 1 and [phrase[at] for at in verb.places] == list(plain(offer.first.label))
        meant = named or fit.by_actor or label or phrasing.jargon or phrase.any_of(phrase.grammar.them, clause.places)
        return bool(offer.objects) and not meant  # "oh, shoot"
    if "peaceful" in fit.head_kinds and not (
        fit.leads or phrasing.jargon or fit.armed or phrase[verb.start - 1] == "to"
    ):
        return True  # "I hide from the guard's attack"
    if _may_be_a_value(fit, verb):
        return True
    if named:
        ordered = fit.targets and not phrase[verb.start].endswith("s")  # in "Dave attacks the guard", Dave does
        return bool(offer.first.actor) and not (fit.by_actor or fit.leads or ordered or phrasing.jargon or offer.which)
    if phrasing.told and phrasing.dictated and verb.kind == "deeds":
        return len(phrase.words) < A_TALE  # any verb may be part of a story, but a story takes some telling
    a_tale = len(phrase.words) >= A_TALE and clause.subject != "we"
    told = fit.by_actor or a_tale or (fit.leads and verb.kind == "deeds")
    expected = offer.asked or phrasing.jargon or offer.which or not phrasing.say
    return not ((told and expected) or (fit.by_actor and offer.objects and fit.leads))


def _may_be_a_value(fit: Fit, verb: Mention) -> bool:
    """A word that is left over may be a misheard value, or one that is not on offer: "roll venison stealth"."""
    phrase, offer = fit.phrase, fit.offer
    if offer.asked and any(phrase.kinds_at[at] == {"option"} for at in fit.strays):
        return True
    counts = (one for picks in fit.picks.values() for one in picks if one.kind == "number")
    if any(one.end in fit.strays and phrase[one.end] not in phrase.grammar.leads for one in counts):
        return True  # "give me two minutes"
    unled = fit.strays and not phrase.any_of(phrase.grammar.leads, range(verb.end, fit.strays[0]))
    return bool(offer.verb.bare and not offer.objects and unled)


def _too_loose_without_a_verb(fit: Fit) -> bool:
    phrase, clause, needs = fit.phrase, fit.clause, fit.offer.verb.needs
    if fit.offer.verb.dictated:
        return not fit.signs or len(phrase.words) < A_TALE
    if is_a_list(fit) or fit.borne_out:
        return False
    if fit.offer.verb.when_called:  # whatever I do next is my answer
        return (
            clause.subject != "me"
            or fit.head_kinds.isdisjoint(("peaceful", *VERBS))
            or phrase[clause.head].endswith("ing")
        )
    if needs:  # "I open it with infiltration" says enough. Without the skill, it is a button anyway.
        deeds = (one.meanings for one in phrase.starting[clause.head] if one.kind == "deeds")
        a_task = any(
            isinstance(one, Phrasing) and one.when == fit.offer.verb.when for meanings in deeds for one in meanings
        )
        means = a_task or phrase.any_of(phrase.grammar.instruments, clause.places)
        return fit.filled.issuperset(needs) and not means
    after = range(fit.targets[0].end if fit.targets else clause.end, clause.end)
    forceful = phrase.any_of(phrase.grammar.forces, after)
    return not (clause.subject == "me" and forceful and fit.head_kinds.isdisjoint(VERBS))


def _is_spelt_out(fit: Fit) -> bool:
    """As a large step has to be: "next scene" and "refill everyone", but not "moving on" or "refill please"."""
    phrase, verb = fit.phrase, fit.verb
    if (
        not verb
        or verb.kind != "say"
        or fit.strays
        or any(one.start < fit.clause.start for one in fit.picks["spy"] if not fit.clause.names)
    ):
        return False
    return len(verb.places) > 1 or bool(fit.filled) or phrase.any_of(phrase.grammar.everyone, fit.clause.places)


def _is_advice(fit: Fit) -> bool:
    """Said to somebody, and not to the game: "Dave, attack the guard", "you attack", "bite me, guard"."""
    phrase, clause, offer = fit.phrase, fit.clause, fit.offer
    if fit.by_actor or offer.first.group != "turn" or not offer.first.actor:
        return False
    targets = {at for one in fit.targets for at in one.places}
    for other in (one for one in fit.clauses if one is not clause):
        words = [at for at in other.places if not phrase.is_filler(at) and at not in targets]
        stranger = len(words) == 1 and phrase.strange[words[0]] and phrase.written(words[0]).istitle()
        if stranger or (words and all("who" in phrase.kinds_at[at] for at in words)):
            return True
    taunt = fit.targets and fit.targets[0].start in clause.places[1:] and phrase.words[fit.targets[0].start].pause
    ally = any(one.start in fit.strays for one in phrase.plainly("who"))
    others = clause.subject in ("you", "we") and offer.objects and clause.start not in fit.own
    return bool(ally or others or (taunt and not offer.verb.jargon))


def _is_conditional(fit: Fit) -> bool:
    """Or in a sequence that is yet to come: "two more rounds, then the fight is over"."""
    phrase, clause = fit.phrase, fit.clause
    earlier = any(one.has_head or len(one.places) > 2 for one in fit.clauses if one.end <= clause.start)
    if earlier and not fit.by_actor and phrase.any_of({"then"}, clause.places[:2]):
        return True
    times = (one.start for one in phrase.plainly("time") if one.start >= clause.end and one.start not in fit.own)
    if any(not any(map(phrase.ends_sentence, range(clause.end, at + 1))) for at in times):
        return True
    later = (one.start for one in fit.clauses if one.start > clause.start and one.start not in fit.own)
    short = bool(fit.verb and fit.verb.kind == "short")  # "I miss, but then…"
    # "I shoot when he turns" tells how it is done. "The fight ends when he falls" does nothing yet.
    conditions = ("if", "unless", "or") if fit.by_actor else phrase.grammar.conditions
    return any(phrase.is_doubt(at) if phrase[at] in conditions else short and phrase[at] == "but" for at in later)


def _is_a_report(fit: Fit) -> bool:
    """In the past tense, which may be a slip of the transcriber's."""
    past = fit.verb and fit.verb.cost >= PAST and fit.phrase.is_past(fit.verb.start)
    sequel = (one.head for one in fit.clauses if one.start > fit.clause.start and fit.phrase[one.start] == "and")
    past = past or (not fit.text and fit.phrase.any_of(fit.phrase.grammar.past, sequel))  # "…and it got worse"
    return bool(past) and not (fit.receives or fit.clause.request)


def _has_a_rival(fit: Fit) -> bool:
    """Whether it has no verb to speak of, and another's jargon is said: "I have a GFY, and use it on the cook"."""
    said = (one for one in fit.phrase.mentions if one.kind == "say" and one.cost <= LOOKS)
    others = (meaning for one in said for meaning in one.meanings if meaning is not fit.offer.verb)
    weak = fit.offer.objects and (not fit.verb or fit.verb.kind != "say")
    return bool(weak) and any(isinstance(one, Phrasing) and one.jargon and not one.story for one in others)


def _is_a_strangers(fit: Fit) -> bool:
    """Its doer may be a name that was misheard, and not the one who is selected: "Raddy's having a go"."""
    phrase, head = fit.phrase, fit.clause.head
    unknown = not fit.by_actor and head in fit.strays and phrase.strange[head]
    return bool(fit.offer.first.actor) and unknown and phrase[head + 1].endswith(("s", "ing"))


def _is_a_question(fit: Fit) -> bool:
    """A polite order is none, so long as it says what is wanted: "could I just shoot the pilot?"."""
    phrase, clause, verb, offer = fit.phrase, fit.clause, fit.verb, fit.offer
    if verb and verb.text_after and fit.text:
        return False
    if not clause.request:
        return clause.asked and not (offer.asked and phrase.any_of({"can"}, clause.places))
    wondering = any("wondering" in phrase.kinds_at[at] for at in clause.places)
    return wondering or not (fit.filled or offer.asked or offer.which or (fit.plain and not offer.objects))


def _is_guessed(fit: Fit) -> bool:
    """Whether it rests on a word that may be meant as it is: "I attack the wall", "I work with a cook"."""
    phrase, verb = fit.phrase, fit.verb
    for name in (*fit.targets, *fit.picks[ACTOR]):
        thing = phrase[name.start - 1] in phrase.grammar.articles
        sound = sound_of(phrase[name.start])  # "hem" is nearer to "him" than to Hemlock
        pronoun = any(likeness(sound, sound_of(word)) >= _ALIKE for word in phrase.grammar.them)
        if name.misheard and name.cost > LOOKS and (thing or pronoun or not fit.plain):
            return True
        if phrase[name.start - 1] in ("a", "an") and not verb:
            return True
    jargon = any(one.kind == "option" and one.cost <= PART for picks in fit.picks.values() for one in picks)
    if not verb or not verb.misheard or jargon:
        return False
    short = sum(len(phrase[at]) for at in verb.places) < _LONG_WORD  # "kiss" is as near to "kick" as a slip is
    return verb.cost > (PART + 0.05 if short else LOOKS)
