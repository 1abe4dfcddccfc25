"""Having a model answer as someone. Its prompt is made only of what they would tell anyone, or have admitted."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from earpiece.banter.checks import is_refusal
from earpiece.banter.cleanup import cleaned
from earpiece.banter.content_filter import ContentFilter
from earpiece.banter.personas import Persona
from earpiece.banter.wording import words
from earpiece.llm import Fault, Message, Model
from earpiece.llm.thinking import without_thinking
from earpiece.people.memory import Exchange
from earpiece.people.replies import open_topics
from earpiece.people.vocabulary import FOLDER
from earpiece.rules.mission.people import Person, Topic
from earpiece.rules.mission.progress import setting
from earpiece.rules.state import AnyState
from earpiece.voice.speaking.pieces import sentences

PATIENCE = 8  # seconds, after which the written answer is given
OPTIONS = {"max_tokens": 70, "temperature": 0.6}
_REMEMBERED = 6  # exchanges
_MOST_READ = 2000  # characters
_MOST_SENTENCES = 3
_PARTICULAR = re.compile(  # a name in mid-sentence, or a number
    r"(?<=[\w,;] )(?!I\b)[A-Z][\w-]+|\d+"
    r"|(?i:\b(?:three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six)ty|midnight)\b)"
)
_CONFIRMS = re.compile(r"(?i)^\W*(?:yes|yeah|yep|indeed|correct|exactly|that's right|you're right|of course)\b")


@dataclass(frozen=True, slots=True)
class Part:
    """All that a model is given in order to play someone."""

    person: Person
    persona: Persona
    tone: str
    state: AnyState
    content_filter: ContentFilter
    earlier: Sequence[Exchange]
    asker: str
    question: str
    fact: Topic | None  # the likeliest answer

    def messages(self) -> list[Message]:
        """What changes comes last, so that a local server need not read the rest again."""
        person, barred = self.person, ", ".join(self.content_filter.off_limits)
        facts = [f"- About {topic.title}: {topic.says}" for topic in open_topics(self.state, person)]
        facts += ["- You have just lost a fight with the spies, and will give nothing away."] * person.captive
        system = _template().format(
            name=person.name,
            tone="comic" if self.tone == "comic" else "dry, serious",
            appearance=person.appearance and f"Your look: {person.appearance}",
            manner=" ".join([self.persona.description, *(f'"{line}"' for line in person.shrugs[:2])]),
            wants=person.wants and f"You want: {person.wants}",
            setting=setting(self.state) or "just after a fight.",
            facts="\n".join(facts) or "- Nothing of use.",
            limits=barred and f"\n- Never mention: {barred}.",
        )
        messages: list[Message] = [{"role": "system", "content": system}]
        for asker, question, answer in self.earlier[-_REMEMBERED:]:
            messages += [{"role": "user", "content": f"{asker}: {question}"}, {"role": "assistant", "content": answer}]
        steer = f"What you know about {self.fact.title} may answer this." if self.fact else "Add no new facts."
        return [*messages, {"role": "user", "content": f"{self.asker}: {self.question}\n({steer})"}]


async def improvise(
    model: Model, part: Part, on_words: Callable[[str], object], on_opening: Callable[[str], object] | None
) -> tuple[list[str], bool]:
    """The sentences that are fit to say, and whether that is all of them. The first is handed over as soon as it is."""
    messages, speakers = part.messages(), [part.person.name]
    given = set(words(" ".join(str(message["content"]) for message in messages)))
    kept: list[str] = []
    sound = True

    def is_fit(sentence: str) -> bool:
        invented = any(not given.issuperset(words(found)) for found in _PARTICULAR.findall(sentence))
        confirms = not part.fact and _CONFIRMS.match(sentence)
        allowed = part.content_filter.allows(sentence, [part.person.name, part.asker])
        return allowed and not (invented or confirms or is_refusal(sentence))

    def take(whole: str) -> bool:
        nonlocal sound
        for sentence in sentences(whole)[len(kept) : _MOST_SENTENCES]:
            if not (sound := sound and is_fit(sentence)):
                break
            kept.append(sentence)
            if on_opening and len(kept) == 1:
                on_opening(sentence)
        return not sound or len(kept) == _MOST_SENTENCES

    def enough(reply: str) -> bool:
        reply = without_thinking(reply)
        if not kept:
            on_words(reply)
        # Without its last word, so that a full stop counts only once something has followed it.
        settled = re.sub(r"\S*$", "", reply[:_MOST_READ])
        whole = cleaned(settled, speakers, finished=False)
        return take(whole if sentences(f"{whole} A")[-1] == "A" else "") or len(reply) > _MOST_READ

    try:
        reply = await model.ask(messages, OPTIONS, PATIENCE, enough=enough)
    except Fault:
        return kept, False
    take(cleaned(reply.text[:_MOST_READ], speakers, finished=reply.ending not in (None, "length")))
    return kept, sound and bool(kept)


@cache
def _template() -> str:
    return (FOLDER / "prompt.txt").read_text(encoding="utf-8").strip()
