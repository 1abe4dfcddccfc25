"""Intel and clues: an outcome earns them, and the GM reveals them."""

from typing import Any

from earpiece.rules.events import Event
from earpiece.rules.mission.progress import scene_of, under_way
from earpiece.rules.refusals import AgainstTheRules
from earpiece.rules.state import Piece, Progress
from earpiece.rules.turn import Turn, Verbs

KINDS = {"intel": "Intel", "clues": "Clue"}
EVERYTHING = 999

verbs = Verbs()


def earn(turn: Turn[Any], pieces: int = EVERYTHING, clues: int = EVERYTHING) -> None:
    """Prompt the GM for what an outcome has earned, as far as the scene has any left."""
    progress: Progress | None = turn.state.mission
    if progress is None or progress.over:
        return
    earned = {"intel": pieces, "clues": clues}
    owed = {what: min(progress.due.get(what, 0) + earned[what], len(untold(progress, what))) for what in KINDS}
    if (due := {what: count for what, count in owed.items() if count}) != progress.due:
        progress.due = due
        turn.tell(Event("intel_due", "The spies have earned intel.", secret=True))


@verbs.add(gm_only=True, any_time=True)
def reveal(turn: Turn[Any], *, what: str = "intel", piece: int | None = None) -> None:
    progress = under_way(turn.state)
    told = next((left for left in untold(progress, what) if piece in (None, left.number)), None)
    if told is None:
        raise AgainstTheRules("This scene has nothing like that left to reveal.")
    progress.revealed.append(told)
    if (owed := progress.due.pop(what, 0)) > 1:
        progress.due[what] = owed - 1
    turn.tell(Event("intel", f"{KINDS[what]}: {text_of(progress, told)}"))


def untold(progress: Progress, what: str) -> list[Piece]:
    pieces = (Piece(progress.scene, what, number) for number, _ in enumerate(scene_of(progress).get(what, ()), 1))
    return [piece for piece in pieces if piece not in progress.revealed]


def text_of(progress: Progress, piece: Piece) -> str:
    text: str = scene_of(progress, piece.scene)[piece.what][piece.number - 1]
    return text
