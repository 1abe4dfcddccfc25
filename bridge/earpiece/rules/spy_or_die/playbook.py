"""Missions in Spy or Die. The game has no levels, so a milestone is a chance to clean up: less Heat."""

from collections.abc import Iterator
from itertools import chain

from earpiece.rules import events
from earpiece.rules.actions import Action, Input
from earpiece.rules.mission.playbook import Playbook, Pressure
from earpiece.rules.spy_or_die import directed, goals
from earpiece.rules.spy_or_die.bot import SpyOrDieBot
from earpiece.rules.spy_or_die.rulebook import CAREERS, HELPLESS, label
from earpiece.rules.spy_or_die.state import Event, State, Turn
from earpiece.rules.state import Command, Enemy, Json

_USUAL = "medium"
_FIGURE_OF = {"check": "Checks", "flow": "Flows", "enemy_defeated": "Enemies defeated"}


class SpyOrDiePlaybook(Playbook[State]):
    reward = "1 Heat less each"
    figures = ("Checks", "Went well", "Flows", "Enemies defeated", "Damage taken", "Times Heat rose")
    bot = SpyOrDieBot

    def begin(self, turn: Turn, mission: Json) -> None:
        turn.play({"type": "new_session"})
        for key, spy in turn.state.active_spies().items():
            if spy.conditions:
                turn.play({"type": "clear_conditions", "target": key})
        turn.play({"type": "start_mission", "difficulty": mission.get("difficulty", _USUAL)})

    def has_begun(self, state: State) -> bool:
        return state.mode is not None

    def set_scene(self, turn: Turn, mission: Json, scene: Json) -> None:
        turn.play({"type": "start_scene", "difficulty": scene.get("difficulty", _USUAL)})

    def start_fight(self, turn: Turn) -> None:
        """Enemies whom nobody faces are dealt round the team. Spies who are left over join in."""
        team, foes = turn.state.active_spies(), turn.state.active_enemies()
        free = [key for key in foes if not any(key in spy.engaged for spy in team.values())]
        # An enemy's own dice count only in a duel, so it is kept apart from the crowd while there are spies enough.
        rivals = [key for key in free if foes[key].talent_die or foes[key].skill_die]
        crowd, shares = [key for key in free if key not in rivals], max(1, len(team) - len(rivals))
        hands = [[key] for key in rivals] + [crowd[n::shares] for n in range(min(shares, len(crowd)))]
        for place, (key, spy) in enumerate(team.items()):
            dealt = [*spy.engaged, *chain(*hands[place :: len(team)])] or [list(foes)[place % len(foes)]]
            if dealt != spy.engaged:
                turn.play({"type": "engage", "spy": key, "enemies": dealt})

    def stop_fight(self, turn: Turn) -> None:
        for key, spy in turn.state.active_spies().items():
            while spy.call:
                turn.play({"type": "cancel_call", "spy": key})

    def give_reward(self, turn: Turn) -> None:
        for key, spy in turn.state.active_spies().items():
            if spy.heat:
                turn.play({"type": "cool_down", "spy": key})

    def direct(self, state: State) -> Command | None:
        return directed.next_move(state)

    def opposed(self, state: State) -> bool:
        return not all(enemy.escaped for enemy in state.active_enemies().values())

    def tally(self, event: events.Event) -> Iterator[tuple[str, int]]:
        match event.kind:
            case "outcome" if isinstance(event, Event):
                yield "Went well", int(bool(event.good))
            case "spy_hurt" | "spy_defeated":
                yield "Damage taken", event.damage
            case "heat":
                yield "Times Heat rose", 1
            case kind if kind in _FIGURE_OF:
                yield _FIGURE_OF[kind], 1

    def challenges(self, state: State, scene: Json) -> list[Action]:
        who = [Input("spy", "spy", "Spy", True, list(state.active_spies()))]
        return [
            Action(
                f"{check['goal']} ({label(check['talent'])})",
                {"type": "call_check", "kind": "task", "talent": check["talent"], "description": check["goal"]},
                who,
                "mission",
            )
            for check in scene.get("checks", ())
        ]

    def at_mercy(self, enemy: Enemy) -> bool:
        return enemy.defeated or not HELPLESS.isdisjoint(getattr(enemy, "conditions", ()))

    def persuasion(self, state: State, spy: str, how: Pressure) -> tuple[str, Command]:
        talent, skill = goals.PERSUASION[how]
        if (call := state.spies[spy].call) and call.kind == "task":
            talent = call.talent
        command = {"type": "check", "spy": spy, "kind": "task", "talent": talent, "skill": skill}
        return f"{label(talent)} and {label(skill)}", command

    def mend_spy(self, sheet: Json) -> Json:
        """Models cannot add up. Points come off the best talent and go onto the worst."""
        career, talents = CAREERS[sheet["career"]], dict(sheet["talents"])
        while surplus := sum(talents.values()) - career.points:
            talent = (max if surplus > 0 else min)(talents, key=talents.__getitem__)
            talents[talent] += -1 if surplus > 0 else 1
        kept = {"archetypes": sheet["archetypes"][: career.archetypes]} if "archetypes" in sheet else {}
        if "gear" in sheet:
            kept["gear"] = list({item["name"].casefold(): item for item in sheet["gear"]}.values())
        return {**sheet, **kept, "talents": talents}
