"""Questions about this table. They are answered from the asker's view and public events, so no secret is at hand."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from earpiece.questions.lexicon import Cause, lexicon
from earpiece.questions.search import index
from earpiece.questions.stems import bare
from earpiece.rulebooks import as_played
from earpiece.rules.events import Event, public
from earpiece.rules.view import View
from earpiece.tables.log import Log

if TYPE_CHECKING:
    from jinja2 import Template

_RECENT = 80  # commands
_TERSE = 4  # words, as in "my heat?"
_MOST_TOLD = 4  # events
_ARTICLES = frozenset({"the", "and", "von", "van"})


def about_table(question: str, view: View, log: Log, selected: str | None) -> str | None:
    words = lexicon(view.game)
    text, named = names_in(question, view)
    line, as_asked = (" ".join(word.said for word in index(view.game).reader.read(x)) for x in (text, question))
    who = named or _own(view, selected, team=bool(re.search(r"\b(we|our|us|everyones?|team)\b", line)))
    if cause := next((cause for cause in words.causes if re.search(cause.asks, line)), None):
        return _why(cause, view, log, who)
    if re.search(words.cues.supposing, as_asked):  # a spy may be called Max
        return None
    if len(line.split()) > _TERSE and not re.search(words.cues.question, bare(question)):
        return None
    personal = re.search(words.cues.personal, line)
    for fact in words.facts:
        if re.search(fact.asks, line) and (personal or not fact.personal):
            said = template(fact.says).render(
                view=view,
                who=[view.cast[key] for key in who],
                named=[view.cast[key] for key in named],
                spies=[spy for spy in view.spies.values() if spy.active],
                foes=[enemy for enemy in view.enemies.values() if enemy.active],
            )
            if said.strip():
                return " ".join(said.split())
    return None


def names_in(question: str, view: View) -> tuple[str, list[str]]:
    """The question with "somebody" for each name in the view, and whose those are. A whole name beats a part."""
    hidden = {key for key, enemy in view.enemies.items() if enemy.hidden}  # the GM's screen may be shared
    spoilers = hidden if view.house_rules.directed else ()
    text, names = bare(question), {key: bare(one.name) for key, one in view.cast.items() if key not in spoilers}
    whole = {key: [name] for key, name in names.items() if name}
    in_sight = {key: name.split() for key, name in names.items() if key not in hidden}
    parts = {key: [x for x in name if len(x) > 2 and x not in _ARTICLES] for key, name in in_sight.items()}
    for ways in (whole, parts):
        patterns = {key: rf"(?<!\ba )(?<!\ban )\b({'|'.join(said)})s?\b" for key, said in ways.items() if said}
        if named := [key for key, pattern in patterns.items() if re.search(pattern, text)]:
            return re.sub("|".join(patterns[key] for key in named), "somebody", text), named
    return text, []


def _own(view: View, selected: str | None, *, team: bool) -> list[str]:
    """Whom "I" or "we" means."""
    if view.player is None:
        own = [selected] if selected and selected in view.spies else []
    else:
        own = [key for key, spy in view.spies.items() if spy.owner == view.player]
    living = [key for key in own if not view.spies[key].defeated] or own[-1:]
    return living if living and not team else [key for key, spy in view.spies.items() if spy.active] or [*view.spies]


def _why(cause: Cause, view: View, log: Log, who: Sequence[str]) -> str:
    events = [event for entry in log.latest_plays(_RECENT) for event in public(entry.events)]

    def rule_of(event: Event) -> str | None:
        if cause.shared or event.spy in who or event.enemy in who:
            told = f"{event.kind}: {event.text}"
            return next((title for pattern, title in cause.events.items() if re.match(pattern, told)), None)
        return None

    last = next((event for event in reversed(events) if rule_of(event) is not None), None)
    if last is None:
        told, title = ["Nothing in recent play shows that."], cause.otherwise
    else:
        action = [event for event in events if event.action == last.action]
        places = [place for place, event in enumerate(action) if rule_of(event) is not None]
        shown = [*range(max(0, places[0] - cause.lead_in), places[0]), *places][-_MOST_TOLD:]
        told, title = [action[place].text for place in shown], rule_of(last) or ""
    return " ".join([*told, as_played(view.game, title, view.house_rules)] if title else told)


@cache
def template(source: str) -> "Template":
    from jinja2 import Template  # slow to import

    compiled: Template = Template(source)
    return compiled
