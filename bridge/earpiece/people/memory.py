"""What has passed between the spies and one person. It is read from the transcript, so it outlasts a restart."""

from typing import NamedTuple

from earpiece.banter.transcript import lines_of
from earpiece.rules.mission.people import Person, still_hidden
from earpiece.tables.table import Table

TALK, ADMISSION = "talk", "echo"  # the cues of their lines. An echo is heard and not shown: its card quotes it
_LOOKED_BACK = 400  # lines
_MOST_OF_THEIRS = 40


class Exchange(NamedTuple):
    asker: str
    question: str
    answer: str


class Memory(NamedTuple):
    exchanges: list[Exchange]  # oldest first
    said: list[str]  # by anyone at the table


def recall(table: Table, person: Person) -> Memory:
    """Without what was said in play that has been undone: that may hold a secret which is locked again."""
    lines, state = lines_of(table, _LOOKED_BACK), table.state
    since = int(state.mission.opened.partition(".")[0]) if state.mission else 0
    theirs = [line for line in lines if line.get("cue") in (TALK, ADMISSION) and line.get("speaker") == person.name]
    locked = [topic.says for topic in still_hidden(state, person).values()]
    exchanges: list[Exchange] = []
    for line in theirs[-_MOST_OF_THEIRS:]:
        seq, text, asked = line.get("seq"), str(line.get("text")), line.get("answers")
        if not isinstance(seq, int) or seq < since or "retired" in line or any(says in text for says in locked):
            continue
        if any(struck for _, struck in table.log.between(seq, seq)):
            continue
        if isinstance(asked, dict):  # it may have come in an imported file
            exchanges.append(Exchange(str(asked.get("speaker")), str(asked.get("text")), text))
        elif exchanges:
            exchanges[-1] = exchanges[-1]._replace(answer=f"{exchanges[-1].answer} {text}")
    return Memory(exchanges, [str(line.get("text")) for line in lines])
