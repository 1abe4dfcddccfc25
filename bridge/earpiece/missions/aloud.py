"""What the narrator reads out unasked, while Earpiece directs."""

from functools import partial

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.service import BanterService
from earpiece.missions.campaign.storyteller import Storyteller
from earpiece.rules.events import public
from earpiece.rules.mission.progress import scene_of, script_of
from earpiece.rules.state import AnyState
from earpiece.tables.table import Played
from earpiece.voice.speaking.pieces import passages


def read_out(banter: BanterService, storyteller: Storyteller, played: Played) -> None:
    """A line's cue tells a client where its words can be seen already: on the mission's page, or on a card."""
    if not played.after.house_rules.directed:
        return
    switched_on = played.entry.role == "play" and not played.before.house_rules.directed
    cues = {_page(played.after): "page"} if switched_on else {}
    for event in public(played.news):
        if event.kind in ("mission_opens", "scene_opens", "mission_closes"):
            banter[played.table].hush()
            cues[_page(played.after)] = "page"
        elif event.kind in ("story", "intel") and not event.title:  # a person says their own
            cues[event.text] = "echo"
    for text, cue in cues.items():
        for passage in passages(text, LONGEST) if text else ():
            storyteller.afterwards(played.table, partial(banter[played.table].type_line, passage, cue=cue))


def _page(state: AnyState) -> str:
    """The text that the table has in front of it."""
    progress = state.mission
    if progress is None:
        return ""
    script = script_of(progress)
    if progress.over:
        return str(script.get("epilogue", "")) if progress.success else ""
    return str(scene_of(progress).get("read_aloud", "") if progress.scene else script["briefing"])
