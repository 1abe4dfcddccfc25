"""Mission files: from bytes to a mission that is known to play, and back."""

import io
import json
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from earpiece import schemas
from earpiece.assets import ASSETS
from earpiece.missions.mistakes import mistakes_in, on_line, schema_reference
from earpiece.missions.outline import outline
from earpiece.missions.reading import Reader, plain
from earpiece.rules.game import AnyGame
from earpiece.rules.games import GAMES
from earpiece.rules.refusals import Malformed, NotFound, TooLarge
from earpiece.rules.state import Json

MOST_BYTES = 256 * 1024
MISTAKES_SHOWN = 5
STARTERS = ASSETS / "missions"


class MissionFile(NamedTuple):
    text: str
    mission: Json


def read(data: bytes) -> MissionFile:
    if len(data) > MOST_BYTES:
        raise TooLarge(f"A mission file may be at most {MOST_BYTES // 1024} KiB.")
    text = _decoded(data)
    root = outline(text)
    game = _game_of(root)
    reader = Reader(text)
    mission = reader.value(root, schemas.schema(schema_reference(game))) | {"game": game.name}
    found = sorted({(reader.line_of(place), message) for place, message in mistakes_in(mission, game)})
    if found:
        said = [str(on_line(*mistake)) for mistake in found[:MISTAKES_SHOWN]]
        more = [f"And {len(found) - len(said)} more."] if len(found) > len(said) else []
        raise Malformed("\n".join(said + more))
    return MissionFile(text, mission)


def written(mission: Json) -> str:
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = 100
    yaml.dump(_with_paragraphs(mission), text)
    return text.getvalue()


def starters() -> dict[str, MissionFile]:
    """By name, each game's together."""
    found = {name: starter(name) for name in _starter_names()}
    return dict(sorted(found.items(), key=lambda item: item[1].mission["game"]))


@cache
def starter(name: str) -> MissionFile:
    """Shared between callers: do not change it."""
    if name not in (names := _starter_names()):
        raise NotFound(f"There is no mission called {name[:200]}. The starters are {', '.join(names)}.")
    return read((STARTERS / f"{name}.yaml").read_bytes())


def find(path_or_name: str) -> MissionFile:
    path = Path(path_or_name)
    if not path.is_file():
        return starter(path_or_name)
    with path.open("rb") as file:
        return read(file.read(MOST_BYTES + 1))


def _starter_names() -> list[str]:
    return sorted(path.stem for path in STARTERS.glob("*.yaml"))


def _decoded(data: bytes) -> str:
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


def _with_paragraphs(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_paragraphs(field) for name, field in value.items()}
    if isinstance(value, list):
        return list(map(_with_paragraphs, value))
    if isinstance(value, str) and not value.isprintable():
        return LiteralScalarString(value) if _is_paragraphs(value) else DoubleQuotedScalarString(value)
    return value


def _is_paragraphs(text: str) -> bool:
    return all(line.isprintable() and line == line.rstrip() for line in text.split("\n"))
