"""Missions in Mega Spies: each is a game session, and each milestone a level."""

from collections.abc import Iterator

from earpiece.rules.events import Event
from earpiece.rules.mega_spies.bot import MegaSpiesBot
from earpiece.rules.mega_spies.state import FULL_HP, State, Turn
from earpiece.rules.mission.playbook import Playbook
from earpiece.rules.state import Command, Json

_FIGURE_OF = {
    "hit": "Hits",
    "fumble": "Fumbles",
    "fumble_saved": "Fumbles saved",
    "enemy_defeated": "Enemies defeated",
    "dodge": "Dodges",
    "spy_hurt": "HP lost",
    "spy_defeated": "HP lost",
}


class MegaSpiesPlaybook(Playbook[State]):
    reward = "a level each"
    figures = tuple(dict.fromkeys(_FIGURE_OF.values()))
    bot = MegaSpiesBot

    def begin(self, turn: Turn, mission: Json) -> None:
        turn.play({"type": "new_session", "simon_theme": mission.get("simon_theme")})
        for key, spy in turn.state.active_spies().items():
            if spy.hp < FULL_HP or spy.gfy < spy.level:
                turn.play({"type": "refill", "spy": key})

    def set_scene(self, turn: Turn, mission: Json, scene: Json) -> None:
        if scene.get("refill"):
            turn.play({"type": "refill"})

    def start_fight(self, turn: Turn) -> None:
        if not turn.state.phase:
            turn.play({"type": "start_combat"})

    def stop_fight(self, turn: Turn) -> None:
        if turn.state.phase:
            turn.play({"type": "end_combat"})

    def give_reward(self, turn: Turn) -> None:
        turn.play({"type": "level_up"})

    def direct(self, state: State) -> Command | None:
        if state.pending:
            return state.pending.default if state.pending.awaiting is None else None
        return {"type": "run_enemies"} if state.phase == "enemies" else None

    def tally(self, event: Event) -> Iterator[tuple[str, int]]:
        if event.kind in _FIGURE_OF:
            yield _FIGURE_OF[event.kind], 1

    def keepsakes(self, event: Event) -> Iterator[tuple[str, str]]:
        if event.invoked:
            yield "Simons", event.invoked
