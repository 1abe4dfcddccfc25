"""Reasons not to use a line that a model wrote."""

import re
from collections.abc import Iterator

from earpiece.banter.briefs import Brief
from earpiece.banter.manners import words
from earpiece.rules.state import AnyState

_REFUSAL = re.compile(
    r"\bas an? (?:ai|(?:large )?language model)\b|\bI(?:'m| am) (?:just )?an? (?:ai|language model)\b"
    r"|\b(?:content|usage) polic|\bmy guidelines\b"
    r"|\bI(?: can(?:no|')t| can not| won't| will not|(?:'m| am) (?:unable|not able) to| must decline to) "
    r"(?:help (?:you )?with|assist|comply|fulfil|generate|create|produce|provide|write|engage in|participate"
    r"|continue with|role-?play)"
    r"|\b(?:sorry|apologi[sz]e)\W+(?:but )?I(?: can(?:no|')t| won't|(?:'m| am) (?:unable|not able) to) "
    r"(?:do|help(?! but)|continue|respond|answer)\b"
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
_CONTRADICTIONS = {
    cue: re.compile("|".join(claims), re.IGNORECASE)
    for cues, claims in {
        ("enemy_threatens",): (_I_HIT, _I_MISSED, _I_DIE),
        ("enemy_misses", "dodge", "ace", "joker"): (_I_HIT,),
        ("enemy_hits", "spy_down"): (_I_MISSED, _I_DIE),
        ("spy_misses", "invincible"): (_YOU_HIT,),
        ("enemy_hurt", "stunned"): (_YOU_MISSED, _I_DIE),
        ("last_words", "gfy"): (_YOU_MISSED, _I_LIVE),
        ("fumble", "fumble_failed", "task_failure"): (_IT_WORKS,),
        ("fumble_saved", "task_success"): (_IT_FAILS,),
    }.items()
    for cue in cues
}


def is_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(text))


def objection(text: str, brief: Brief, state: AnyState) -> str | None:
    """In words for the GM."""
    if (claims := _CONTRADICTIONS.get(brief.cue)) and claims.search(text):
        return "It contradicts the result."
    if _gives_away(text, brief, state):
        return "It gives away a secret."
    return brief.manners.objection(text, brief.names)


def _gives_away(text: str, brief: Brief, state: AnyState) -> bool:
    """No secret is in a prompt, but a persona may hint at one, and a model may guess."""
    public = " ".join(
        [*brief.names, brief.enemy_look, brief.look, brief.weapon, brief.words, brief.simon, brief.setting]
    )
    said = set(words(text)) - set(words(public))
    return any(secret and len(secret & said) >= min(len(secret), 2) for secret in _secrets(state))


def _secrets(state: AnyState) -> Iterator[set[str]]:
    """The telling words of each."""
    in_sight = {word for enemy in state.enemies.values() if not enemy.hidden for word in words(enemy.name)}
    for enemy in state.enemies.values():
        texts = [getattr(enemy, field) for field in enemy.SECRETS - {"persona"}] + [enemy.name] * enemy.hidden
        for text in texts:
            if text and isinstance(text, str):
                yield {word for word in words(text) if len(word) > 2 and not word.isdecimal()} - _FILLER - in_sight


_FILLER = frozenset(
    words(
        "the and but for not you your are was has have had his her its their they them this that these with from only "
        "can cannot when while until unless because any all who what will into than then there very hit hurt"
    )
)
