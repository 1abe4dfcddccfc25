"""The campaign as the whole table may read it. Only the fields named here leave the recaps, which hold secrets."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from earpiece.missions.campaign.fugitives import Career, at_large
from earpiece.missions.campaign.moments import finest, worst
from earpiece.missions.campaign.wording import retold
from earpiece.missions.chronicle import missions_in
from earpiece.missions.recap import Moment, Recap
from earpiece.rules.state import Json
from earpiece.tables.table import Table

MOST_AT_LARGE = 30


class Told(Struct):
    text: str
    words: str
    where: str


class Mission(Struct):
    number: int
    title: str
    began: float
    outcome: str  # success, failure, dropped or playing


class Likeness(Struct):
    name: str
    appearance: str
    picture: str


class SpyRecord(Likeness):
    defeated: bool
    missions: list[int]
    figures: dict[str, int]
    finest: Told | None
    worst: Told | None
    keepsakes: dict[str, list[str]]


class Wanted(Likeness):
    last_seen: str
    remembers: Told | None


class Campaign(Struct):
    name: str
    game: str
    missions: list[Mission]
    spies: list[SpyRecord]
    at_large: list[Wanted]


def campaign_of(table: Table, recaps: Sequence[Recap]) -> Campaign:
    missions = missions_in(recaps)
    listed = [
        Mission(number, recap.title, recap.time, _outcome(recap, latest=recap is missions[-1]))
        for number, recap in enumerate(missions, 1)
    ]
    loose = [wanted(career) for career in at_large(recaps, table.state)[:MOST_AT_LARGE]]
    return Campaign(table.label.name, table.game.title, listed, _records(table, recaps, missions), loose)


def wanted(career: Career) -> Wanted:
    sorest = next(iter(career.sore_points()), None)
    return Wanted(*_likeness(career.foe.sheet), _where(career.recap.title, career.foe.scene.title), _told(sorest))


def _records(table: Table, recaps: Sequence[Recap], missions: Sequence[Recap]) -> list[SpyRecord]:
    """The living first."""
    sheets = {key: sheet for recap in recaps for key, sheet in recap.spies.items()}
    moments: defaultdict[str, list[Moment]] = defaultdict(list)
    figures: defaultdict[str, Counter[str]] = defaultdict(Counter)
    keepsakes: defaultdict[str, dict[str, list[str]]] = defaultdict(dict)
    for recap in recaps:
        for moment in recap.moments:
            moments[moment.spy].append(moment)
        for spy, counted in recap.figures.items():
            figures[spy].update(counted)
        for heading, spy, text in recap.keepsakes:
            keepsakes[spy].setdefault(heading, []).append(text)
    records = [
        SpyRecord(
            *_likeness(sheet),
            defeated=sheet["defeated"],
            missions=[number for number, recap in enumerate(missions, 1) if key in recap.spies],
            figures={heading: figures[key][heading] for heading in table.game.playbook.figures},
            finest=_told(finest(moments[key])),
            worst=_told(worst(moments[key])),
            keepsakes={heading: list(dict.fromkeys(texts)) for heading, texts in keepsakes[key].items()},
        )
        for key, sheet in sheets.items()
    ]
    return sorted(records, key=lambda record: record.defeated)


def _outcome(recap: Recap, *, latest: bool) -> str:
    if recap.over:
        return "success" if recap.success else "failure"
    return "playing" if latest else "dropped"


def _likeness(sheet: Json) -> tuple[str, str, str]:
    return sheet["name"], sheet.get("appearance", ""), sheet.get("picture", "")


def _told(moment: Moment | None) -> Told | None:
    if moment is None:
        return None
    way = len(moment.spy_name + moment.scene)  # any number will do that is the same at each reading
    return Told(retold(moment, way), moment.words, _where(moment.mission, moment.scene))


def _where(mission: str, scene: str) -> str:
    return " · ".join(filter(None, (mission, scene)))
