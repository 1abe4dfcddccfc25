"""Asking the language model about a phrase that matched nothing. Whatever it says is only ever a button."""

from asyncio import to_thread

from earpiece.assets import ASSETS
from earpiece.llm import Model
from earpiece.rules.view import View
from earpiece.voice.phrases.readings import Aim, Reading
from earpiece.voice.phrases.understanding import understand
from earpiece.voice.phrases.wording import examples, hotwords

_PATIENCE = 6  # seconds


async def suggest(model: Model, text: str, view: View, aim: Aim) -> list[Reading]:
    """The model rewords the phrase, and its words go through the same matcher, so they name only legal actions."""
    if model.obstacle or not (known := await to_thread(examples, view, aim)):
        return []
    template = (ASSETS / "prompts" / "phrases" / "reword.txt").read_text(encoding="utf-8")
    orders = template.format(examples="\n".join(known), words=await to_thread(hotwords, view, aim))
    if not (reworded := await model.opinion(orders, text, max_tokens=40, seconds=_PATIENCE)):
        return []
    understanding = await to_thread(understand, reworded.partition("\n")[0][:300], view, aim)
    return [_in_their_words(reading, text) for reading in understanding.readings]


def _in_their_words(reading: Reading, text: str) -> Reading:
    described = any(blank.name == "description" for blank in reading.action.inputs)
    return reading._replace(values=reading.values | {"description": text}) if described else reading
