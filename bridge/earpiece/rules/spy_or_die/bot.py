"""A table of sensible Spy or Die players, and their Director."""

from statistics import fmean

from earpiece.rules.bots import Bot
from earpiece.rules.spy_or_die import checks, choices, spending
from earpiece.rules.spy_or_die.outcomes import Row
from earpiece.rules.spy_or_die.rulebook import HELPLESS, TALENTS
from earpiece.rules.spy_or_die.state import Gear, Spy, State
from earpiece.rules.state import Json

_AIMED_WITH = {"melee": "leverage", "ranged": "finesse"}
_RESERVE = 10


class SpyOrDieBot(Bot[State]):
    habits = {"spend": 0.8, "press": 0.8}
    manner = (
        "In a round each spy attacks with their best weapon, then every enemy attacks. Stuns last one round.",
        "Each of a scene's checks is tried once, by the best spy for it, with a gadget that suits.",
        "In a scene with `fight: false`, the enemies attack only if a check alerts them.",
        "When a roll goes badly, players spend {spend:.0%} of the time: to climb a row without Heat, or to negate"
        " a wound or a blown cover (habit: spend).",
        f"Adrenaline beyond {_RESERVE} also goes on making good attacks and tasks better.",
        "The Director spends an enemy's Adrenaline on {press:.0%} of the chances to change a row (habit: press).",
        "A lone wolf uses Savant and Lone Wolf's Survival. Nobody rerolls, fades, lends a die or gives Overwatch.",
    )

    def play_scene(self, scene: Json) -> dict[str, float]:
        state, fighting = self.state, scene.get("fight", True)
        rounds = self.fight() if fighting else 0
        rows = [self._task(check["talent"]) for check in scene.get("checks", ())]
        if not fighting and any(row and row.heat > 1 for row in rows):
            rounds = self.fight()
        return {
            "Rounds": rounds,
            "Heat": fmean(spy.heat for spy in state.spies.values() if not spy.away),
            "Adrenaline": state.pool,
            "Goals met": sum(bool(row and row.achieved) for row in rows),
        }

    def play_round(self) -> None:
        state = self.state
        for key, spy in state.active_spies().items():
            if foes := spy.engaged or list(state.active_enemies())[:1]:
                weapons = [item for item in spy.gear if item.kind in _AIMED_WITH]
                weapon = max(weapons, key=lambda item: _strength(spy, item), default=None)
                talent = _talent_for(weapon) if weapon else "leverage"
                self._check(key, "attack", talent, TALENTS[talent][0], weapon, enemies=foes)
        for key, attackers in checks.enemy_attacks(state).items():
            skill = checks.usual_skill(state.spies[key], "defend")
            self._check(key, "defend", checks.USUAL_DEFENCE, skill, None, enemies=attackers)
        for key, enemy in state.active_enemies().items():
            if not HELPLESS.isdisjoint(enemy.conditions):
                self.do("clear_conditions", target=key)

    def _task(self, talent: str) -> Row | None:
        """The row that took effect, if any did."""
        team = self.state.active_spies()
        if not team:
            return None
        key = max(team, key=lambda key: team[key].talents[talent])
        gadgets = (item for item in team[key].gear if item.kind == "gadget" and item.focus in (None, talent))
        return self._check(key, "task", talent, TALENTS[talent][0], next(gadgets, None))

    def _check(self, spy: str, kind: str, talent: str, skill: str, item: Gear | None, **more: object) -> Row | None:
        state, roller = self.state, self.state.spies[spy]
        savant = bool(item) and state.mode == "solo" and not roller.savant_used and talent != roller.best_talent
        self.do("check", spy=spy, kind=kind, talent=talent, skill=skill, gear=item and item.name, savant=savant, **more)
        check, spends = state.open_check, self.happens("spend")
        if spending.way_down(state) and self.happens("press"):
            self.do("press")
        while spends and self._would_climb():
            self.do("climb", without_heat=True)
        choice = None
        if check.row.damage if check.defending else check.row.heat > 1:
            options = choices.open_to(state, None)
            choice = "last_resort" if "last_resort" in options else "negate" if spends and "negate" in options else None
        self.do("commit", choice=choice)
        return None if choice == "negate" else check.row

    def _would_climb(self) -> bool:
        state, check = self.state, self.state.open_check
        wanted = not check.row.good(defending=check.defending) or (state.pool > _RESERVE and not check.defending)
        return wanted and bool(spending.way_up(state, without_heat=True))


def _talent_for(weapon: Gear) -> str:
    return weapon.focus or _AIMED_WITH[weapon.kind]


def _strength(spy: Spy, weapon: Gear) -> int:
    return 2 * spy.die(_talent_for(weapon)) + (weapon.die if weapon.proficient else 0)
