"""The story so far, short enough to open a game session with. It holds only what the table saw and was told."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from earpiece.missions.campaign.moments import finest, worst
from earpiece.missions.campaign.wording import retold
from earpiece.missions.debrief import crowds, listed, survivors
from earpiece.missions.recap import Foe, Moment, Recap, Scene
from earpiece.voice.speaking.pieces import sentences

LONGEST = 660  # letters: 55 seconds at a slow 12 a second
_DIGIT = 6  # letters that a digit takes to say
_MOST_QUOTED = 150
_MOST_NAMED = 3


class _Sentence(NamedTuple):
    need: int  # the lower, the sooner it gets room
    text: str
    cut: str = ""  # what brings the listener to its scene


def previously(recaps: Sequence[Recap], table_name: str, fit: Callable[[str], bool]) -> str:
    """Nothing, if nothing has happened yet. `fit` says whether a sentence may be said at this table."""
    recap = next((recap for recap in reversed(recaps) if recap.scenes or recap.moments), None)
    if recap is None:
        return ""
    story = list(dict.fromkeys(_story(recap, table_name, fit, going_on=recap is recaps[-1])))
    room, chosen, cuts = LONGEST, set(), {""}
    for sentence in sorted(story, key=lambda sentence: (sentence.need, -story.index(sentence))):  # or the latest
        cost = length(sentence.text) + (sentence.cut not in cuts) * length(sentence.cut)
        if cost <= room and (not sentence.need or fit(sentence.text)):
            room -= cost
            chosen.add(sentence)
            cuts.add(sentence.cut)
    told = (text for sentence in story if sentence in chosen for text in (sentence.cut, sentence.text) if text)
    return " ".join(dict.fromkeys(told))


def length(text: str) -> int:
    """In letters. Bytes, since a script with more of them to a sign also takes longer to say one."""
    return len(text.encode()) + 1 + (_DIGIT - 1) * sum(map(str.isdigit, text))


def _story(recap: Recap, table_name: str, fit: Callable[[str], bool], *, going_on: bool) -> Iterator[_Sentence]:
    yield _Sentence(0, _stopped(f"Previously, on {recap.title or table_name}"))
    if recap.opened:
        # A briefing tends to end with the orders.
        yield _Sentence(4, f"From the briefing: {_opening(recap.script['briefing'].strip().splitlines()[-1])}")
    moments = [moment if fit(moment.words) else moment._replace(words="") for moment in recap.moments]
    own = (finest(one for one in moments if one.spy == spy) for spy in recap.spies)
    needs = {id(one): 6 for one in own if one and (one.words or one.invoked or (one.foe and one.foe.named))}
    needs |= {id(worst(moments)): 3, id(finest(moments)): 2}
    told = [one for one in moments if id(one) in needs and one.cue.result != "spy_falls"]
    for scene in recap.played:
        cut = _stopped(f"Cut to: {scene.title}") if scene.title and fit(scene.title) else ""
        for way, moment in enumerate(told):
            if moment.scene == scene.title:
                yield _Sentence(needs[id(moment)], _retold(moment, way), cut)
        yield from (sentence._replace(cut=cut) for sentence in _outcome(scene, latest=scene is recap.scene))
    yield from _ending(recap, going_on=going_on)


def _outcome(scene: Scene, *, latest: bool) -> Iterator[_Sentence]:
    if scene.fallen:
        yield _Sentence(1, f"We lose {listed(list(scene.fallen.values()))}.")
    for piece in scene.intel[-2:]:
        need = 7 if piece != scene.intel[-1] else 2 if latest else 5
        yield _Sentence(need, f"The spies find out: {_stopped(piece)}")
    if scene.milestone:
        yield _Sentence(4, f"Ticked off the list: {_stopped(scene.milestone)}")


def _ending(recap: Recap, *, going_on: bool) -> Iterator[_Sentence]:
    loose = survivors(recap)
    if (beaten := sum(len(scene.defeated) for scene in recap.played)) > 1:
        yield _Sentence(6, f"In all, {beaten} enemies bite the dust.")
    if recap.success and "epilogue" in recap.script:
        yield _Sentence(5, _opening(recap.script["epilogue"]))
    if recap.over:
        yield _Sentence(1, "Mission accomplished." if recap.success else "The mission fails.")
    elif recap.opened and going_on:
        facing = [foe for foe in loose if foe.scene is recap.scene and foe.in_sight]
        loose = [foe for foe in loose if foe not in facing]
        yield _Sentence(1, _stopped(f"We left off at: {recap.scene.title}"))
        if facing:
            yield _Sentence(2, f"Still standing: {_named(facing)}.")
    if recap.over and (named := [foe for foe in loose if foe.named]):
        yield _Sentence(2, f"Still out there somewhere: {_named(named)}.")


def _named(foes: Sequence[Foe]) -> str:
    kinds = crowds(sorted(foes, key=lambda foe: -foe.sheet["max_hp"]))
    names = [f"{kind}, times {count}" if count > 1 else kind for kind, count in kinds.items()]
    return listed([*names[:_MOST_NAMED], "more"] if len(names) > _MOST_NAMED else names)


def _retold(moment: Moment, way: int) -> str:
    text, quoted = retold(moment, way), 0 < len(moment.words) <= _MOST_QUOTED
    return f"{text} In {moment.spy_name}'s words: “{_stopped(moment.words)}”" if quoted else text


def _opening(text: str) -> str:
    return _stopped(sentences(text)[0])


def _stopped(text: str) -> str:
    text = " ".join(text.split())
    return text if text.rstrip("\"”')").endswith((".", "!", "?", "…", "。")) else f"{text}."
