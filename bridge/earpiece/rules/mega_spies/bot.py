"""A table of sensible Mega Spies players, and their GM."""

from statistics import fmean

from earpiece.rules.bots import Bot
from earpiece.rules.mega_spies.state import State
from earpiece.rules.state import Json


class MegaSpiesBot(Bot[State]):
    habits = {"simon": 0.35, "weakness": 0.5}
    manner = (
        "Spies attack the enemy with the least HP, invincible ones last, and always try to save a fumble.",
        "They spend GFY on the toughest enemy that they can afford.",
        "A player thinks of a Simon for {simon:.0%} of number cards (habit: simon).",
        "{weakness:.0%} of blows get round invincibility (habit: weakness).",
        "Enemies spread their attacks over the team. A scene with `fight: false` has no fight.",
    )

    def play_scene(self, scene: Json) -> dict[str, float]:
        rounds = self.fight() if scene.get("fight", True) else 0
        return {
            "Rounds": rounds,
            "HP left": fmean(spy.hp for spy in self.state.spies.values() if not spy.away),
            "Simons": sum(event.kind == "dodge" for event in self.play.events),
        }

    def play_round(self) -> None:
        state = self.state
        for key in state.active_spies():
            while state.phase == "spies" and not state.spies[key].acted:
                self._take_turn(key)
                self._answer()
        if state.phase == "enemies":
            self.do("run_enemies")
            self._answer()

    def _take_turn(self, spy: str) -> None:
        foes, points = self.state.active_enemies(), self.state.spies[spy].gfy
        easiest_first = sorted(foes, key=lambda key: (bool(foes[key].invincible), foes[key].hp))
        affordable = [key for key in easiest_first if (cost := foes[key].gfy_cost) is not None and cost <= points]
        if affordable:
            self.do("gfy", spy=spy, enemy=affordable[-1])
        else:
            self.do("attack", spy=spy, enemy=easiest_first[0])

    def _answer(self) -> None:
        while pending := self.state.pending:
            if pending.kind == "fumble":
                self.do("save_fumble")
            elif pending.kind == "ruling":
                self.do("rule", circumvents=self.happens("weakness"))
            else:
                self.do("dodge" if self.happens("simon") else "take_hit")
