"""Simons: each dodges one attack, once in a game session."""

import re
import unicodedata

from earpiece.rules.mega_spies.state import Event, Simon, State, Turn
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.turn import Verbs

# Only these marks are accents: in scripts such as Devanagari, a mark makes a different word.
_ACCENTS = re.compile("[\u02b9-\u02bf\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f]")
_STROKED = str.maketrans("øłđ\u0131", "oldi")

verbs = Verbs()


def key_of(simon: str) -> str:
    """The same for any case, accents, spacing or punctuation."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", simon).casefold()).translate(_STROKED)
    kept = (char for char in plain if unicodedata.category(char).startswith(("L", "M", "N", "So")))
    return "".join(kept) or "".join(plain.split())


def spend(state: State, simon: str, spy_name: str) -> None:
    key = key_of(simon)
    if spent := state.simons.get(key):
        raise AgainstTheRules(f"{spent.used_by} has already used {spent.name} this session. Try another Simon.")
    state.simons[key] = Simon(simon, spy_name)


@verbs.add(gm_only=True, any_time=True)
def free_simon(turn: Turn, *, simon: str) -> None:
    freed = turn.state.simons.pop(key_of(simon), None)
    if freed is None:
        raise AgainstTheRules(f"Nobody has used {simon} this session.")
    turn.tell(Event("simon_freed", f"{freed.name} can be used again."))


@verbs.add(gm_only=True, any_time=True)
def new_session(turn: Turn, *, simon_theme: str | None = None) -> None:
    state = turn.state
    state.session += 1
    state.simons = {}
    state.simon_theme = state.simon_theme if simon_theme is None else simon_theme.strip()
    theme = f" Simon is: {state.simon_theme}." if state.simon_theme else ""
    turn.tell(Event("new_session", f"A new game session begins, and every Simon is free.{theme}"))
