"""What the narrator reads out unasked, while Earpiece directs."""

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.service import BanterService
from earpiece.rules.events import public
from earpiece.rules.mission.progress import scene_of, script_of
from earpiece.rules.state import AnyState
from earpiece.tables.table import Played
from earpiece.voice.speaking.pieces import passages

CUE = "directing"  # its lines are for the ear: the page shows the same words already


def read_out(banter: BanterService, played: Played) -> None:
    if not played.after.house_rules.directed:
        return
    texts = [] if played.before.house_rules.directed or played.entry.role != "play" else [_page(played.after)]
    for event in public(played.news):
        if event.kind in ("mission_opens", "scene_opens", "mission_closes"):
            banter[played.table].hush()
            texts.append(_page(played.after))
        elif event.kind in ("story", "intel") and not event.title:  # a person says their own
            texts.append(event.text)
    for text in dict.fromkeys(filter(None, texts)):
        for passage in passages(text, LONGEST):
            banter[played.table].type_line(passage, cue=CUE)


def _page(state: AnyState) -> str:
    """The text that the table has in front of it."""
    progress = state.mission
    if progress is None:
        return ""
    script = script_of(progress)
    if progress.over:
        return str(script.get("epilogue", "")) if progress.success else ""
    return str(scene_of(progress).get("read_aloud", "") if progress.scene else script["briefing"])
