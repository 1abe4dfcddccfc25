"""Having the model tell the debrief. It reads the plain one, which holds only what the players know."""

import re
from pathlib import Path

from earpiece.banter.checks import is_refusal
from earpiece.banter.cleanup import tidied, without_symbols, without_tags
from earpiece.banter.settings import settings_of
from earpiece.llm import Fault, Model
from earpiece.missions.chronicle import mission_of
from earpiece.missions.debrief import Transcript, markdown, sections_of
from earpiece.missions.prompts import prompt
from earpiece.missions.recap import Recap
from earpiece.rules.state import Json
from earpiece.tables.table import Table

SECONDS = 300
LONGEST = 2000
_RECORD = 6000  # characters: what a small local model has room to read
_SETTING = "debrief"
_WHOLE_SENTENCES = re.compile(r".*[.!?…。][\"”]?")


async def tell(model: Model, table: Table, own: Path, number: int = 0) -> Json:
    recap, content_filter = await mission_of(table, number), settings_of(table).content_filter
    # Not the briefing: a small model tells what the spies were sent to do as if they had done it.
    sections, key = sections_of(table, recap, Transcript(table)), _key(recap)
    record = markdown(recap.title, [section for section in sections if not section.table])[:_RECORD]
    avoid = f" Never mention: {', '.join(content_filter.off_limits)}." if content_filter.off_limits else ""
    reply = await model.complete(
        [
            {"role": "system", "content": prompt("debrief", own, manners=f"The tone is {content_filter.tone}.{avoid}")},
            {"role": "user", "content": prompt("record", own, record=record, outcome=sections[0].paragraphs[0])},
        ],
        max_tokens=400,
        seconds=SECONDS,
        temperature=0.6,
    )
    story = _prose(reply)
    if (
        not story
        or is_refusal(story)
        or not content_filter.allows(story, [spy["name"] for spy in recap.spies.values()])
    ):
        raise Fault("refused", "The model's telling was not fit for this table, so the debrief stays as it was.")
    return {"of": key, "story": story}


def keep(table: Table, told: Json) -> None:
    with table.store.saving():
        table.store.set_table_setting(table.label.key, f"{_SETTING}:{told['of']}", told)


class Stories:
    """The tellings that a table has kept."""

    def __init__(self, table: Table) -> None:
        settings = table.store.table_settings(table.label.key)
        kept = (told for name, told in sorted(settings.items()) if name.partition(":")[0] == _SETTING)
        self._told = {str(told.get("of")): str(told.get("story", "")) for told in kept if isinstance(told, dict)}

    def of(self, recap: Recap) -> str:
        """Nothing, once the ending that it told has been undone."""
        return self._told.get(str(_key(recap)), "")


def _key(recap: Recap) -> int:
    return max(recap.seqs, default=0)


def _prose(reply: str) -> str:
    lines = (line for line in without_tags(reply[:LONGEST]).splitlines() if not line.startswith("#"))
    finished = (_WHOLE_SENTENCES.match(tidied(without_symbols(line.replace("*", "")))) for line in lines)
    return "\n\n".join(found[0] for found in finished if found)
