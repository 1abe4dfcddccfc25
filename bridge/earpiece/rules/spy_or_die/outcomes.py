"""The three outcome tables, as data. Play, the ladder on screen and the odds all read these rows."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

from earpiece.rules.spy_or_die.rulebook import MAX_HEAT
from earpiece.rules.state import Json

TableName = Literal["single", "multiple", "task"]
Intel = Literal["some", "all"]

INTEL_DUE: dict[Intel, str] = {"some": "1-2 pieces of intel and a clue", "all": "all of the scene's intel"}
# In a defence the row is the enemy's result, and must not read as the spy's.
_AS_THE_ENEMYS = {
    "finishing_blow": "Enemy's finishing blow",
    "strong_blow": "Enemy's strong blow",
    "good_hit": "Enemy's good hit",
    "blocked": "Enemy blocked",
    "displaced": "Enemy displaced",
    "total_failure": "Enemy's total failure",
}


@dataclass(frozen=True, slots=True)
class Row:
    """What a margin does. On the single table the attacker may be either side."""

    outcome: str
    label: str
    least: int | None  # None: everything below the row above
    cue: str | None = None  # when the spy acts, and no wound or defeat speaks for it
    achieved: bool = False
    targets: int = 0
    damage: int = 0
    effects: int = 0
    kills: bool = False
    stuns_all: bool = False
    flow: bool = False
    adrenaline: int = 0
    defender_adrenaline: int = 0
    defender_advantage: bool = False
    heat: int = 0
    exposes: bool = False
    alerts: bool = False
    intel: Intel | None = None
    choices: tuple[str, ...] = ()

    def title(self, *, defending: bool) -> str:
        return _AS_THE_ENEMYS.get(self.outcome, self.label) if defending else self.label

    def good(self, *, defending: bool) -> bool:
        return not self.damage if defending else bool(self.achieved or self.targets or self.stuns_all)


TABLES: dict[TableName, tuple[Row, ...]] = {
    "single": (
        Row("finishing_blow", "Finishing blow", 6, targets=1, damage=3, effects=2, flow=True, choices=("end_fight",)),
        Row("strong_blow", "Strong blow", 4, targets=1, damage=2, effects=1, flow=True),
        Row("good_hit", "Good hit", 2, targets=1, damage=1, adrenaline=1),
        Row("stalemate", "Stalemate", 0, "stalemate", adrenaline=1),
        Row("blocked", "Blocked", -2, "spy_misses", defender_adrenaline=1),
        Row("displaced", "Displaced", -4, "spy_misses", defender_adrenaline=2, defender_advantage=True),
        Row("total_failure", "Total failure", None, "fumble_failed", defender_adrenaline=3, choices=("escape",)),
    ),
    "multiple": (
        Row("rout", "Rout", 7, targets=4, kills=True, flow=True, choices=("end_fight", "change_engagement")),
        Row("cinematic", "Cinematic move", 5, stuns_all=True, flow=True, choices=("knock_down",)),
        Row("precision", "Precise strike", 3, targets=2, damage=1, adrenaline=1, choices=("stun_and_hit",)),
        Row("hit", "Hit", 1, targets=1, damage=1, adrenaline=1),
        Row("hold", "Hold the line", 0, "stalemate", adrenaline=1),
        Row("lost_momentum", "Lost momentum", None, "spy_misses", heat=1, exposes=True),
    ),
    "task": (
        Row("masterstroke", "Masterstroke", 6, "task_success", achieved=True, flow=True, intel="all"),
        Row("clean_success", "Clean success", 4, "task_success", achieved=True, flow=True, intel="some"),
        Row("success", "Success", 2, "task_success", achieved=True, adrenaline=1),
        Row("success_at_cost", "Success at a cost", 0, "task_success", achieved=True, adrenaline=1, heat=1),
        Row("setback", "Setback", -3, "task_failure", heat=1),
        Row("compromised", "Compromised", -6, "task_failure", heat=2, alerts=True),
        Row("disaster", "Disaster", None, "fumble_failed", heat=MAX_HEAT),
    ),
}
ROWS = {row.outcome: row for rows in TABLES.values() for row in rows}


def read(table: TableName, margin: int) -> Row:
    return next(row for row in TABLES[table] if row.least is None or margin >= row.least)


@cache
def span(table: TableName, outcome: str) -> tuple[int | None, int | None]:
    """A row's lowest and highest margin. None is an open end."""
    rows = TABLES[table]
    place = rows.index(ROWS[outcome])
    above = rows[place - 1].least if place else None
    return rows[place].least, None if above is None else above - 1


def best_first(table: TableName, *, defending: bool) -> tuple[Row, ...]:
    return TABLES[table][::-1] if defending else TABLES[table]


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


@lru_cache(maxsize=64)
def ladder(table: TableName, foes: int, *, defending: bool) -> list[Json]:
    """A table as the spy sees it, against so many `foes`. Shared between callers: do not change it."""
    return [
        {
            "outcome": row.outcome,
            "label": row.title(defending=defending),
            "margins": _margins(*span(table, row.outcome)),
            "summary": summary(table, replace(row, targets=min(row.targets, foes)), defending),
            "good": row.good(defending=defending),
        }
        for row in best_first(table, defending=defending)
    ]


def summary(table: TableName, row: Row, defending: bool, enemy: str = "", spy: str = "") -> str:
    """With their names, it says who gains what."""
    foe = f"{enemy or 'enemy'} "
    attacker, defender = (foe, f"{spy} ".lstrip()) if defending else ("", foe)
    parts = {
        "goal achieved" if row.achieved else "goal failed": table == "task",
        f"{row.targets} {'enemy' if row.targets == 1 else 'enemies'} defeated": row.kills,
        "all stunned": row.stuns_all,
        f"{spy + ' takes' if spy else 'take'} {row.damage} damage": row.damage and defending,
        f"{row.damage} damage" + (f" to {row.targets}" if table == "multiple" else ""): row.damage and not defending,
        f"{row.effects} effect{'s' * (row.effects > 1)}": row.effects,
        "Flow": row.flow and not defending,
        f"{attacker}+{row.adrenaline} Adrenaline": row.adrenaline,
        f"{defender}+{row.defender_adrenaline} Adrenaline"
        + " and advantage" * row.defender_advantage
        + " or escape" * ("escape" in row.choices): row.defender_adrenaline,
        "max Heat" if row.heat == MAX_HEAT else f"+{row.heat} Heat": row.heat,
        "enemy advantage": row.exposes,
        "guards alerted": row.alerts,
        f"{row.intel} intel": row.intel,
    }
    text = ", ".join(part for part, applies in parts.items() if applies)
    return text[0].upper() + text[1:]


def _margins(least: int | None, most: int | None) -> str:
    if least is None:
        return f"≤ {most}"
    if most is None:
        return f"≥ {signed(least)}"
    return signed(least) if least == most else f"{signed(least)} to {signed(most)}"
