"""From a clause that fits to commands: who acts, at whom, and what went unsaid."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from earpiece.rules.actions import Action, Input, fill
from earpiece.rules.state import Command, Json
from earpiece.rules.view import View
from earpiece.voice.phrases import kit
from earpiece.voice.phrases.doubts import UNSURE, calls_for_a_click, cost_of, count_doubts
from earpiece.voice.phrases.fitting import ACTOR, WHICH, Fit
from earpiece.voice.phrases.lexicon import LOOKS, PART
from earpiece.voice.phrases.offers import PEOPLE, SEVERAL
from earpiece.voice.phrases.spotting import Mention
from earpiece.voice.phrases.talk import is_ruled_out

MOST = 6  # readings on offer at once

_AMID_A_FIGHT = 0.7  # a deed with a weapon or a name is then likelier to be a blow than a task
_BUTTON = 0.2  # so that of two ways to read the same thing, the sure one is kept


class Aim(NamedTuple):
    """Whom the speaker has selected and targeted."""

    selected: str | None = None
    targets: Sequence[str] = ()


class Reading(NamedTuple):
    action: Action
    values: Json
    cost: float
    sure: bool = False
    problem: str = ""  # why it cannot be played as it was said
    gist: Hashable = None  # the same for readings that differ only in what the speaker did not choose
    clause: range = range(0)
    text: range = range(0)  # the words that it quotes
    proposed: Json | None = None  # how it might be rolled, where the speaker only described it

    @property
    def command(self) -> Command:
        return fill(self.action.command, self.values)


class Reader:
    def __init__(self, fit: Fit, actors: set[str | None], view: View, aim: Aim) -> None:
        """`actors` are all those for whom the speaker could use this verb."""
        self.fit, self.actors, self.view, self.aim = fit, actors, view, aim
        self.phrase, self.offer = fit.phrase, fit.offer

    def readings(self) -> Iterator[Reading]:
        fit, offer, verb = self.fit, self.offer, self.offer.verb
        self._look_around()
        if is_ruled_out(fit):
            return
        actors, sure = self._actors()
        choices = {}
        for blank in offer.blanks:
            values, settled = self._values(blank)
            sure &= settled
            if values:
                choices[blank.name] = values
        unsaid = any(not fit.picks[name] and not (offer.asked and name in verb.prefer) for name in verb.needs)
        proposed = verb.prefer if unsaid and (verb.told or verb.prefer) else None
        doubts = count_doubts(fit) + (not sure) + (unsaid and proposed is None)
        sure = not (doubts or unsaid or calls_for_a_click(fit))
        cost = cost_of(fit) + UNSURE * doubts + _BUTTON * (not sure)
        warlike = self.view.fight and not offer.asked and (fit.armed or self.phrase.plainly("who"))
        if warlike and proposed is not None and "goal" not in proposed:
            cost += _AMID_A_FIGHT
        if verb.which and not fit.picks[WHICH]:
            cost += kit.handicap(offer, self.view)
        people = {blank.name for blank in offer.blanks if blank.kind in PEOPLE}
        for actor, *values in islice(product(actors, *choices.values()), MOST):
            action, chosen = offer.actions[actor], dict(zip(choices, values, strict=True))
            telling = [value for name, value in chosen.items() if name in people or len(choices[name]) > 1]
            gist = repr((actor, action.command, offer.preset, telling, proposed))
            filled = offer.preset | verb.prefer | chosen | self._words()
            filled |= kit.implied(fit, action, filled, self.view)
            yield Reading(
                action, filled, cost, sure, _problem(action, filled), gist, fit.clause.places, fit.text, proposed
            )

    def _words(self) -> Json:
        """A deed that is told as a story keeps the story."""
        fit, text = self.fit, self.offer.text
        if text and fit.text:
            return {text.name: self.phrase.said(fit.text.start, fit.text.stop)}
        more = (one for one in fit.clauses if one is not fit.clause and one.has_head and not one.doubts)
        told = not fit.plain or (fit.verb and fit.verb.kind == "deeds") or any(len(one.places) > 2 for one in more)
        if text and text.name == "description" and told:
            return {text.name: self.phrase.said(0, len(self.phrase.words))}
        return {}

    def _look_around(self) -> None:
        """What the clause leaves out, another may name: "I creep up on the cook and flatten him"."""
        fit, phrase, clause = self.fit, self.phrase, self.fit.clause
        denied = {at for one in fit.clauses if one.doubts and phrase[one.doubts[0]] != "no" for at in one.places}
        named = (one for one in phrase.mentions if one.kind in ("who", "option", "number") and not one.misheard)
        elsewhere = [one for one in named if not (one.start in clause.places or one.start in fit.text)]
        # The nearest before it, unless that was denied.
        elsewhere.sort(key=lambda one: (one.start in denied, one.start > clause.start, abs(one.start - clause.start)))
        for mention in (one for one in elsewhere if one not in clause.names):
            for role, fitting in fit.roles_of(mention):
                if not fit.picks[role] and self._carries_over(fitting, role, denied=mention.start in denied):
                    fit.picks[role].append(fitting)
                    break

    def _carries_over(self, mention: Mention, role: str, *, denied: bool) -> bool:
        fit, phrase, clause = self.fit, self.phrase, self.fit.clause
        refers = phrase.any_of(phrase.grammar.them | {"you", "your", "it"}, clause.places)
        if denied:
            return refers and role in self.offer.objects
        if role == ACTOR:
            return clause.subject not in ("me", "named") and mention.start < clause.start
        if mention.kind == "who":
            return refers or bool(fit.signs or (fit.verb and (fit.plain or self.offer.verb.jargon)))
        if mention.kind == "number":
            return not phrase.is_filler(mention.start) and phrase.any_of({"them"}, clause.places)
        if role == kit.GEAR:
            return kit.suits(fit, mention, self.view)
        return role == WHICH or phrase.word_before(mention.start) not in phrase.grammar.me

    def _actors(self) -> tuple[list[str | None], bool]:
        mine, selected, named = self.offer.actions, self.aim.selected, self.fit.picks[ACTOR]
        if None in mine:
            return [None], True
        possible = [actor for actor in self.actors if not named or any(actor in one.meanings for one in named)]
        sure = True
        if selected in possible and (named or self.fit.clause.subject != "someone"):  # "he" may be a misheard "Keith"
            possible = [selected] if len(named) < 2 else possible
        elif not named and selected not in possible and self.offer.first.group == "turn" and self._speaks_for(selected):
            sure = False  # the one who is selected cannot do this, and another may not be meant
        turned = self.fit.receives and self.offer.objects and not named and self.view.player is None
        return [actor for actor in mine if actor in possible], sure and len(possible) == 1 and not turned

    def _speaks_for(self, character: str | None) -> bool:
        spy = self.view.spies.get(character or "")
        return bool(spy and self.view.player in (None, spy.owner) and self.offer.first.actor in self.view.spies)

    def _values(self, blank: Input) -> tuple[list[Any], bool]:
        """What may go in a blank, and whether that is certain. Nothing, to leave it empty."""
        if picks := self.fit.picks[blank.name]:
            return self._said(picks, blank)
        if blank.kind in PEOPLE:
            return self._aimed_at(blank)
        # A word that no list has may be the value, misheard.
        told = self.offer.objects or self.offer.asked or self.offer.verb.told or not self.offer.verb.say
        sure = bool(told) or not any(self.phrase.strange[at] for at in self.fit.strays)
        default = self.offer.verb.prefer.get(blank.name, blank.default if blank.required else None)
        if default is not None:
            return [default], sure
        if blank.required and blank.kind not in SEVERAL:
            return list(blank.options), len(blank.options) == 1 and sure
        return [], True

    def _said(self, picks: list[Mention], blank: Input) -> tuple[list[Any], bool]:
        phrase, strays = self.phrase, self.fit.strays
        if blank.kind == "number":  # in "put two on that one", one is no number
            counted = [one for one in picks if not phrase.is_filler(one.start)] or picks
            values = list(dict.fromkeys(value for one in counted for value in one.meanings))
            return values, len(values) == 1
        each: list[list[Any]] = []
        sure = True
        for pick in self._distinct(picks, blank):
            meant = [value for key, value in self.offer.values[blank.name].items() if key in pick.meanings]
            if blank.kind == "enemies" and phrase[pick.end - 1].endswith("s") and not phrase.is_possessive(pick):
                each += [[one] for one in meant]
            else:
                each.append(list(dict.fromkeys([value for value in meant if value in self.aim.targets] or meant)))
            # "The fat guard" and "guard three" may be one who is not here.
            qualified = pick.start - 1 in strays and phrase[pick.start - 2] in phrase.grammar.articles
            sure &= len(meant) == 1 or not (qualified or (pick.end in strays and phrase[pick.end].isdecimal()))
        if blank.kind in SEVERAL:
            values = [list(dict.fromkeys(together)) for together in islice(product(*each), MOST)]
        else:
            values = list(dict.fromkeys(value for meant in each for value in meant))
        return values, sure and len(values) == 1

    def _distinct(self, picks: list[Mention], blank: Input) -> list[Mention]:
        """With the words of one name joined, and without those that only say where: "the guard behind the cook"."""
        phrase, kept = self.phrase, list[Mention]()
        for pick in sorted(picks, key=lambda one: one.start):
            same = next((one for one in kept if one.meanings & pick.meanings), None)
            if same:
                kept[kept.index(same)] = same._replace(meanings=same.meanings & pick.meanings)
            else:
                kept.append(pick)

        def incidental(pick: Mention) -> bool:
            common = pick.cost >= PART and not phrase.kinds_at[pick.start].isdisjoint(("signs", "deeds"))
            return (
                common
                or pick.cost > LOOKS
                or (blank.kind in PEOPLE and phrase.word_before(pick.start) in phrase.grammar.bystanders)
            )

        return [pick for pick in kept if not incidental(pick)] or kept

    def _aimed_at(self, blank: Input) -> tuple[list[Any], bool]:
        phrase, fit, grammar = self.phrase, self.fit, self.phrase.grammar
        if blank.kind in SEVERAL and blank.required and phrase.any_of(grammar.everyone, fit.clause.places):
            return [list(blank.options)], True
        # Words that are left over may name somebody else: one who is not here, or was misheard.
        first = min([*fit.strays, *(sign.start for sign in fit.signs)], default=None)
        sure = (
            first is None
            or self.offer.asked
            or phrase.any_of(grammar.instruments | grammar.them, range(fit.clause.start, first + 1))
        )
        if not (blank.required or self.offer.first.group == "turn"):
            return [], sure or not any(phrase.strange[at] for at in fit.strays) or self.offer.verb.jargon
        side = self.view.spies if blank.kind in ("spy", "spies") else self.view.enemies
        aimed = [target for target in self.aim.targets if target in side and target in blank.options]
        if aimed and blank.kind in SEVERAL:
            return [aimed[: blank.max]], sure
        if not (aimed or blank.required):
            return [], sure
        standing = [key for key, one in side.items() if one.active and key not in self.offer.actions]
        values = aimed or list(blank.options)
        sure &= len(values) == 1 and bool(aimed or len(standing) == 1)
        return [[value] for value in values] if blank.kind in SEVERAL else values, sure


def spelt(value: object) -> str:
    return str(value).replace("_", " ").capitalize()


def _problem(action: Action, values: Json) -> str:
    for blank in action.inputs:
        if blank.name not in values:
            if blank.required:
                return f'{action.label} also needs "{blank.label}".'
            continue
        value = values[blank.name]
        if blank.kind == "choice" and value not in blank.options and "goal" not in values:
            return f"{spelt(value)} is not on offer just now."
        if blank.kind == "number" and not (blank.min or 0) <= value <= (blank.max or value):
            return f"{action.label} takes from {blank.min or 0} to {blank.max} {blank.label}, not {value}."
        if blank.max and isinstance(value, str | list) and blank.kind != "choice" and len(value) > blank.max:
            return f'"{blank.label}" takes at most {blank.max}{" characters" if blank.kind == "text" else ""}.'
    return ""
