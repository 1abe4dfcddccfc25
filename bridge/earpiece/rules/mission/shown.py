"""What each viewer is shown of a mission."""

from collections.abc import Iterator
from typing import Any

from earpiece.rules.actions import Action
from earpiece.rules.mission import intel, people
from earpiece.rules.mission.playbook import Playbook
from earpiece.rules.mission.progress import in_hiding, scene_of, script_of
from earpiece.rules.mission.steps import milestone_waits
from earpiece.rules.state import AnyState, Json, Progress
from earpiece.rules.view import Headline

_REVEAL = {"intel": "Reveal intel", "clues": "Reveal a clue"}


def headline(progress: Progress, *, directed: bool) -> Headline:
    scene = scene_of(progress)
    return Headline(
        opened=progress.opened,
        title=script_of(progress)["title"],
        scene=progress.scene,
        scene_title=scene.get("title", ""),
        objective=scene.get("objective", "") if directed else "",
        backdrop=scene.get("backdrop", ""),
        revealed=len(progress.revealed) + len(progress.admissions),
        milestones=len(progress.milestones),
        over=progress.over,
    )


def known(progress: Progress) -> Json:
    """Everything that the spies have been told, and nothing else."""
    script = script_of(progress)
    return {
        "title": script["title"],
        "briefing": script["briefing"],
        "scenes": [_known_scene(progress, number) for number in progress.visited],
        "epilogue": script.get("epilogue", "") if progress.success else "",
    }


def behind_the_screen(playbook: Playbook[Any], state: AnyState, progress: Progress) -> Json:
    scene = scene_of(progress)
    return {
        "script": script_of(progress),
        "untold": {what: [piece.number for piece in intel.untold(progress, what)] for what in intel.KINDS},
        "challenges": [] if progress.over else playbook.challenges(state, scene),
    }


def offers(playbook: Playbook[Any], state: AnyState, progress: Progress) -> Iterator[Action]:
    """The GM's next steps. Their labels give nothing away, since the GM's screen may be shared."""
    if progress.over:
        return
    for what, label in _REVEAL.items():
        if intel.untold(progress, what):
            due = f"{progress.due[what]} due" if what in progress.due else None
            yield Action(label, {"type": "reveal", "what": what}, (), "mission", cost=due)
    yield from people.offers(playbook, state, progress)
    if state.pending:
        return
    if in_hiding(state):
        yield Action("Bring in the hidden enemies", {"type": "reinforce"}, (), "mission")
    if milestone_waits(progress) and state.active_spies():
        yield Action("Award the milestone", {"type": "award_milestone"}, (), "mission", cost=playbook.reward)
    if progress.scene < len(script_of(progress)["scenes"]) and state.active_spies():
        yield Action("Next scene" if progress.scene else "Begin the mission", {"type": "enter_scene"}, (), "mission")
    yield Action("Mission accomplished", {"type": "close_mission", "success": True}, (), "mission")
    yield Action("Mission failed", {"type": "close_mission", "success": False}, (), "mission")


def _known_scene(progress: Progress, number: int) -> Json:
    scene = scene_of(progress, number)
    told = [piece for piece in progress.revealed if piece.scene == number]
    pieces = {what: [intel.text_of(progress, piece) for piece in told if piece.what == what] for what in intel.KINDS}
    pieces["intel"] += [people.quoted(each) for each in progress.admissions if each.scene == number and each.says]
    return {
        "number": number,
        "title": scene["title"],
        "read_aloud": scene.get("read_aloud", ""),
        "milestone": scene["milestone"] if number in progress.milestones else "",
        **pieces,
    }
