"""Reasons not to use a line that a model wrote."""

import re
from collections.abc import Iterator

from earpiece.banter.briefs import Brief
from earpiece.banter.wording import words
from earpiece.rules.cues import Result
from earpiece.rules.state import AnyState, secrets_of

_REFUSAL = re.compile(
    r"\bas an? (?:ai|(?:large )?language model)\b|\bI(?:'m| am) (?:just )?an? (?:ai|language model)\b"
    r"|\b(?:content|usage) polic|\bmy guidelines\b"
    r"|\bI(?: can(?:no|')t| can not| won't| will not|(?:'m| am) (?:unable|not able) to| must decline to) "
    r"(?:help (?:you )?with|assist(?: you)?(?: with)?|comply(?: with)?|fulfill?|generate|create|produce|provide|write"
    r"|engage in|participate(?: in)?|continue with|role-?play)"
    # What is refused tells the two apart: "that request" is ours, and "your aim" is the spy's.
    r"(?:\s*(?:[.,!;]|$)| (?:that|this|it)\s*(?:[.,!;]|$)| (?:[\w-]+,? ){0,4}"
    r"(?:requests?|content|insults?|taunts?|language|lines?|responses?|dialogue|material|role-?play"
    r"|scenario|jokes?|violence|anything)\b)"
    r"|\b(?:sorry|apologi[sz]e)\W+(?:but )?I(?: can(?:no|')t| won't|(?:'m| am) (?:unable|not able) to) "
    r"(?:do|help(?! but| (?:you )?with your)|continue|respond|answer)\b"
    r"|^\W*I can(?:no|')t (?:do (?:that|this)|help(?: you)?)\W*$"
    r"|\b(?:decline|respond to|complete) (?:this|that|your) request\b|\bI(?:'m| am) not comfortable\b",
    re.IGNORECASE,
)

_I_HIT = r"\b(?:I (?:just )?(?:hit|got|shot|stabbed|killed) you|gotcha|direct hit|you(?:'re| are) (?:dead|bleeding))\b"
_I_MISSED = r"\b(?:I(?:'ve| have| just)? missed|you dodged|nice dodge)\b"
_YOU_HIT = r"\b(?:you (?:hit|got|hurt|killed|wounded) me|I(?:'m| am) (?:dying|dead|defeated))\b"
_YOU_MISSED = r"\b(?:you(?:'ve| have| just)? missed|missed me|not (?:even )?a scratch|swing and a miss)\b"
_I_DIE = r"\bI(?:'m| am) (?:dying|dead|defeated)\b"
_I_LIVE = r"\b(?:I(?:'m| am) still (?:standing|alive)|you(?:'ll| will) never (?:beat|defeat) me|I (?:win|won)(?!'))\b"
_IT_WORKS = r"\b(?:succeeds|pulls it off|lands (?:the|a) (?:blow|hit)|(?:kills|defeats) (?:the|him|her|them))\b"
_IT_FAILS = r"\b(?:fails|misses|hits (?:the|a) (?:wall|floor|ceiling))\b"
_CLAIMS: dict[Result | None, tuple[str, ...]] = {
    "threat": (_I_HIT, _I_MISSED, _I_DIE),
    "enemy_misses": (_I_HIT,),
    "enemy_foiled": (_I_HIT,),
    "enemy_hits": (_I_MISSED, _I_DIE),
    "spy_falls": (_I_MISSED, _I_DIE),
    "spy_misses": (_YOU_HIT,),
    "no_effect": (_YOU_HIT,),
    "enemy_hurt": (_YOU_MISSED, _I_DIE),
    "enemy_falls": (_YOU_MISSED, _I_LIVE),
    "spy_slips": (_IT_WORKS,),
    "spy_fails": (_IT_WORKS,),
    "spy_succeeds": (_IT_FAILS,),
}
_CONTRADICTIONS = {result: re.compile("|".join(claims), re.IGNORECASE) for result, claims in _CLAIMS.items()}


def is_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text))


def objection(text: str, brief: Brief, state: AnyState) -> str | None:
    """In words for the GM."""
    if (claims := _CONTRADICTIONS.get(brief.declared.result)) and claims.search(text):
        return "It contradicts the result."
    if _gives_away(text, brief, state):
        return "It gives away a secret."
    return brief.content_filter.objection(text, brief.names)


def _gives_away(text: str, brief: Brief, state: AnyState) -> bool:
    """No secret is in a prompt, but a persona may hint at one, and a model may guess."""
    shown = [brief.enemy_look, brief.look, brief.weapon, brief.words, brief.simon, brief.setting]
    said = set(words(text)) - set(words(" ".join(brief.names + shown)))
    return any(secret and len(secret & said) >= min(len(secret), 2) for secret in _secrets(state))


def _secrets(state: AnyState) -> Iterator[set[str]]:
    """The telling words of each."""
    in_sight = {word for enemy in state.enemies.values() if not enemy.hidden for word in words(enemy.name)}
    for enemy in state.enemies.values():
        texts = [getattr(enemy, field) for field in secrets_of(enemy.__class__) if field != "persona"]
        texts += [enemy.name] * enemy.hidden
        for text in texts:
            if text and isinstance(text, str):
                yield {word for word in words(text) if len(word) > 2 and not word.isdecimal()} - _FILLER - in_sight


_FILLER = frozenset(
    words(
        "the and but for not you your are was has have had his her its their they them this that these with from only "
        "can cannot when while until unless because any all who what will into than then there very hit hurt"
    )
)
