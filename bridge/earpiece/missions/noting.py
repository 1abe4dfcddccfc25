"""Noting one entry of the log in the recaps."""

from collections.abc import Mapping
from dataclasses import dataclass

from earpiece.missions.recap import NUMBER, Foe, Moment, Recap, Scene
from earpiece.rules.events import Event
from earpiece.rules.game import AnyGame
from earpiece.rules.mission.improvising import unscripted
from earpiece.rules.mission.progress import script_of
from earpiece.rules.state import Command, Json
from earpiece.tables.entries import Entry


@dataclass(slots=True)
class Noting:
    """It goes by events and not by states, since one correction can replay several scenes or missions."""

    game: AnyGame
    recaps: list[Recap]
    entry: Entry[Event]
    sheets: Mapping[str, Json]  # of everyone so far, as last seen
    before: Json
    after: Json

    def note(self) -> None:
        for event in self.entry.events:
            recap = self._recap_for(event)
            recap.last = self.entry.seq
            recap.seqs.add(recap.last)
            if event.kind == "override":  # the table sees who falls, even where it is not told why
                self._decree(recap, event)
            elif event.kind == "leaves" and (foe := recap.cast.get(event.enemy or "")):
                foe.in_sight, foe.met = False, bool(foe.moments) or foe.key in self.after["enemies"]
            elif not event.secret:
                self._public(recap, event)
        if self.recaps and self.recaps[-1].last == self.entry.seq:
            self._muster(self.recaps[-1])

    def _recap_for(self, event: Event) -> Recap:
        latest, seq = self.recaps[-1] if self.recaps else None, self.entry.seq
        if event.kind == "mission_opens":
            script = self._command(event).get("mission") or script_of(unscripted(self.game.name))
            self.recaps.append(Recap(seq, seq, self.entry.time, event.action, script))
        elif not latest or latest.over or (event.kind == "new_session" and not latest.opened):
            self.recaps.append(Recap(seq, seq, self.entry.time))
        return self.recaps[-1]

    def _public(self, recap: Recap, event: Event) -> None:
        recap.told.add(event.id)
        foe = self._foe(recap, event)
        match event.kind:
            case "mission_closes":
                self._muster(recap)
                recap.over, recap.success = True, "accomplished" in event.text  # all that an old log has
            case "scene_opens":
                peaceful = [one["title"] for one in recap.script.get("scenes", ()) if not one.get("fight", True)]
                scene = Scene(event.title, peaceful=event.title in peaceful)
                recap.scene = recap.scenes.setdefault(event.scene or len(recap.scenes) + 1, scene)
            case "combat_starts" | "engagement":
                recap.scene.peaceful = False
            case "intel":
                recap.scene.findings.append(event.text)
                recap.scene.intel += event.text.split(": ", 1)[1:]
            case "milestone":
                recap.scene.findings.append(event.text)
                recap.scene.milestone = event.text.partition(": ")[2]
            case "enemy_defeated" if foe:
                _fell(recap, foe, down=True)
        if event.spy and event.spy in self.sheets:
            self._of_a_spy(recap, event, event.spy, foe)

    def _of_a_spy(self, recap: Recap, event: Event, spy: str, foe: Foe | None) -> None:
        scene, name, playbook = recap.scene, self.sheets[spy]["name"], self.game.playbook
        for figure, amount in playbook.tally(event):
            recap.figures[spy][figure] += amount
        recap.keepsakes += [(heading, spy, text) for heading, text in playbook.keepsakes(event)]
        if event.kind == "spy_defeated":
            scene.fallen[spy] = name
        if words := " ".join(event.description.split()):
            recap.described = event.action, words
            if (deed := f"{name}: {words}") not in scene.deeds[-3:]:
                scene.deeds.append(deed)
        if (cue := self.game.cues.get(event.cue or "")) and cue.result and not event.backfired:
            words = recap.described[1] if recap.described[0] == event.action else ""
            moment = Moment(event.cue or "", cue, spy, name, foe, words, event.invoked, recap.title, scene.title)
            recap.spies[spy] = self.sheets[spy]
            scene.moments.append(moment)
            if foe:
                foe.moments.append(moment)

    def _foe(self, recap: Recap, event: Event) -> Foe | None:
        """The enemy whom a public event names."""
        key = event.enemy
        if key is None or key not in self.sheets:
            return None
        foe, sheet = recap.cast.get(key), self.sheets[key]
        if foe is None or (event.kind == "enemy_appears" and foe.in_sight):  # old tables used an id again
            name, stayed = sheet["name"], event.kind != "enemy_appears"
            called_in = not stayed and _lists(self._command(event), name)
            named = (
                called_in or not NUMBER.search(name) or any(_lists(one, name) for one in recap.script.get("scenes", ()))
            )
            foe = recap.cast[key] = Foe(key, sheet, recap.scene, named, called_in, stayed)
            recap.foes.append(foe)
        foe.sheet, foe.scene, foe.in_sight, foe.met = sheet, recap.scene, True, True
        return foe

    def _decree(self, recap: Recap, event: Event) -> None:
        changes = self._command(event).get("set", {})
        decided = "hp" in changes or "defeated" in changes
        down = bool(changes.get("defeated")) or changes.get("hp") == 0
        if event.spy and event.spy in self.sheets and decided:
            if not down:
                for scene in recap.played:
                    scene.fallen.pop(event.spy, None)
            elif not any(event.spy in scene.fallen for scene in recap.played):
                recap.scene.fallen[event.spy] = self.sheets[event.spy]["name"]
        known, sheet = recap.cast.get(event.enemy or ""), self.before["enemies"].get(event.enemy)
        seen = known.in_sight if known else sheet and not sheet["hidden"]
        if seen and (foe := self._foe(recap, event)) and decided:
            _fell(recap, foe, down=down)

    def _muster(self, recap: Recap) -> None:
        if recap.over:
            return
        for key, sheet in self.after["spies"].items():
            if key in recap.spies or (recap.scenes and not (sheet["away"] or sheet["defeated"])):
                recap.spies[key] = sheet

    def _command(self, event: Event) -> Command:
        return next((step.command for step in self.entry.steps if step.id == event.action), {})


def _lists(holder: Json, name: str) -> bool:
    """Whether a scene or a command has an enemy of just that name."""
    return any(isinstance(enemy, dict) and enemy["name"].strip() == name for enemy in holder.get("enemies") or ())


def _fell(recap: Recap, foe: Foe, *, down: bool) -> None:
    if down and not foe.defeated:
        recap.scene.defeated.append(foe)
    elif foe.defeated and not down:
        for scene in recap.played:
            scene.defeated = [other for other in scene.defeated if other is not foe]
    foe.defeated = down
