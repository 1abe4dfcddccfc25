"""Mission files: from bytes to a mission that is known to play, and back."""

import io
import json
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from earpiece import schemas
from earpiece.assets import ASSETS
from earpiece.missions.mistakes import Place, described, misfits, mistakes_in, on_line, schema_reference
from earpiece.missions.outline import outline
from earpiece.missions.reading import Reader, plain
from earpiece.missions.slips import could_mislead
from earpiece.rules.game import AnyGame
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, NotFound, Refusal, TooLarge
from earpiece.rules.state import Json

MOST_BYTES = 256 * 1024
MISTAKES_SHOWN = 5
STARTERS = ASSETS / "missions"


class MissionFile(NamedTuple):
    text: str
    mission: Json
    notices: list[str]  # what may not have been meant, each with its line


class Flaw(Struct):
    message: str  # without its line
    line: int = 0
    place: Place = ()

    def __str__(self) -> str:
        return str(on_line(self.line, self.message)) if self.line else self.message


class Manuscript(Struct):
    """A file that may not play yet."""

    text: str | None  # None: the bytes are not text
    mission: Json | None  # None: the text is not in a shape that forms can show
    mistakes: list[Flaw]
    notices: list[Flaw] = []  # it plays all the same


def read(data: bytes) -> MissionFile:
    text, mission, found, notices = _read(data)
    if found:
        more = [f"And {len(found) - MISTAKES_SHOWN} more."] if len(found) > MISTAKES_SHOWN else []
        raise Malformed("\n".join([*map(str, found[:MISTAKES_SHOWN]), *more]))
    return MissionFile(text, mission, list(map(str, notices)))


def examine(data: bytes) -> Manuscript:
    """Like `read`, but it refuses nothing."""
    text = None
    try:
        text = _decoded(data)
        text, mission, found, notices = _read(data)
    except Refusal as refusal:
        line = re.match(r"Line (\d+): ", str(refusal))
        return Manuscript(text, None, [Flaw(str(refusal)[line.end() :], int(line[1])) if line else Flaw(str(refusal))])
    for flaw in found:
        if lack := re.fullmatch(r"(.*) needs (\w+(?: and \w+)*)\.", flaw.message):
            flaw.message = f"{lack[1]} has no {lack[2].replace(' and ', ' or ')} yet."
    return Manuscript(text, None if found and misshapen(mission) else mission, found, notices)


def game_of(mission: Json) -> AnyGame:
    if not isinstance(name := mission.get("game"), str) or name not in GAMES:
        raise Malformed(f"The mission needs game: {' or '.join(GAMES)}.")
    return GAMES[name]


def misshapen(mission: Json) -> str:
    """What keeps it from being even an unfinished mission: a field that does not exist, or holds what no form can."""
    for error in misfits(mission, game_of(mission)):
        if error.validator in ("type", "enum", "additionalProperties", "maxItems"):
            place = tuple(error.absolute_path)
            error.path.clear()
            return schemas.explain(error, described(place))
    return ""


def written(value: Any, *, quoted: bool = False, flow: bool = False) -> str:
    """`quoted` text cannot be taken for anything else. A `flow` value is on one line, in brackets."""
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width, yaml.default_flow_style = MOST_BYTES, flow
    yaml.dump(_styled(value, quoted), text)
    return text.getvalue()


def starters() -> dict[str, MissionFile]:
    """By name, each game's together."""
    found = {name: starter(name) for name in starter_names()}
    return dict(sorted(found.items(), key=lambda item: item[1].mission["game"]))


@cache
def starter(name: str) -> MissionFile:
    """Shared between callers: do not change it."""
    if name not in (names := starter_names()):
        raise NotFound(f"There is no mission called {name[:200]}. The starters are {', '.join(names)}.")
    return read((STARTERS / f"{name}.yaml").read_bytes())


def find(path_or_name: str) -> MissionFile:
    path = Path(path_or_name)
    if not path.is_file():
        return starter(path_or_name)
    with path.open("rb") as file:
        return read(file.read(MOST_BYTES + 1))


def _read(data: bytes) -> tuple[str, Json, list[Flaw], list[Flaw]]:
    text = _decoded(data)
    root = outline(text)
    game = _game_of(root)
    reader = Reader(text)
    mission = reader.value(root, schemas.schema(schema_reference(game))) | {"game": game.name}
    found = {(reader.line_of(place), message): place for place, message in mistakes_in(mission, game)}
    mistakes = [Flaw(message, line, found[line, message]) for line, message in sorted(found)]
    return text, mission, mistakes, [Flaw(message, line) for line, message in sorted(reader.notices.items())]


def starter_names() -> list[str]:
    return sorted(path.stem for path in STARTERS.glob("*.yaml"))


def _decoded(data: bytes) -> str:
    if len(data) > MOST_BYTES:
        raise TooLarge(f"A mission file may be at most {MOST_BYTES // 1024} KiB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise on_line(line, "This is not UTF-8 text. Save the file as plain text, with the encoding UTF-8.") from None
    # Text pasted from a web page brings no-break spaces, and from a chat its code fence. Every line keeps its number.
    lines = io.StringIO(text, newline=None).read().replace("\u00a0", " ").split("\n")
    return "\n".join("" if line.startswith("```") else line.rstrip() for line in lines)


def _game_of(root: Node) -> AnyGame:
    games = " or ".join(GAMES)
    if not isinstance(root, MappingNode):
        raise on_line(root.start_mark.line + 1, "A mission is a set of named fields, starting with `title: ...`.")
    for key, value in root.value:
        if isinstance(key.value, str) and plain(key.value) == "game":
            named = plain(value.value) if isinstance(value.value, str) else ""
            for game in GAMES.values():
                if named in (plain(game.name), plain(game.title)):
                    return game
            raise on_line(key.start_mark.line + 1, f"Game must be {games}.")
    raise on_line(root.start_mark.line + 1, f"The mission needs game: {games}.")


def _styled(value: Any, quoted: bool) -> Any:
    if isinstance(value, dict):
        return {name: _styled(field, quoted) for name, field in value.items()}
    if isinstance(value, list):
        return [_styled(item, quoted) for item in value]
    if isinstance(value, str) and (quoted or not value.isprintable()):
        return LiteralScalarString(value) if _is_paragraphs(value) and not quoted else DoubleQuotedScalarString(value)
    return value


def _is_paragraphs(text: str) -> bool:
    tidy = all(line.isprintable() and line == line.rstrip() for line in text.split("\n"))
    return tidy and not could_mislead(text)
