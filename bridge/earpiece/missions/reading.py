"""Giving an outline its meaning. The schema says what each value should be, so `name: No` and `name: 007` are names."""

import re
import unicodedata
from typing import Any

from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from earpiece.missions.mistakes import Place, described, on_line
from earpiece.missions.outline import DEEPEST, MOST_VALUES
from earpiece.missions.slips import PROSE, Proofreader, check_spaces
from earpiece.rules.state import Json

MOST_CHARACTERS = 200_000

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "~", "null")
_WHOLE = re.compile(r"[dD]?([-+]?[0-9]{1,18})(?:\.0+)?")  # a die is its number of sides
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


def plain(name: object) -> str:
    """The same for `Read aloud`, `read-aloud` and `read_aloud`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", str(name)).casefold()).strip("_")


def types_of(schema: Json) -> list[str]:
    types = schema.get("type", [])
    return [types] if isinstance(types, str) else types


def meaning(text: str, schema: Json) -> Any:
    """What the text stands for in a place with this schema. Text that fits nothing stays text, for the check."""
    types, whole = types_of(schema), _WHOLE.fullmatch(text)
    options = {plain(option): option for option in schema.get("enum", ()) if option is not None}
    if whole and ("integer" in types or any(type(option) is int for option in options.values())):
        return int(whole[1])
    if "boolean" in types:
        return _TRUTH.get(text.casefold(), text)
    if "array" in types and "string" not in types:
        return [meaning(text, schema.get("items", {}))]
    return options.get(plain(text), text)


class Reader:
    def __init__(self, text: str) -> None:
        self._proof = Proofreader(text)
        self.notices = self._proof.notices
        self._rows = text.split("\n")
        self._fields_at: dict[Place, Json] = {}  # those that each place may have
        self._lines: dict[Place, int] = {}
        self._values = self._characters = 0

    def line_of(self, place: Place) -> int:
        return next((self._lines[place[:n]] for n in range(len(place), -1, -1) if place[:n] in self._lines), 1)

    def value(self, node: Node, schema: Json, place: Place = (), depth: int = 0) -> Any:
        line = self._lines.setdefault(place, node.start_mark.line + 1)
        self._values += 1
        if self._values > MOST_VALUES or self._characters > MOST_CHARACTERS or depth > DEEPEST:
            raise on_line(line, "What * repeats here makes the mission too large.")
        if isinstance(node, SequenceNode):
            items = schema.get("items", {})
            if node.flow_style and items.get("maxLength", 0) >= PROSE:
                self._proof.bracketed(node.value)
            return [self.value(item, items, (*place, n), depth + 1) for n, item in enumerate(node.value)]
        if not isinstance(node, MappingNode):
            return self._scalar(node, schema, place)
        if types_of(schema) == ["string"] and _is_sentence(node):
            start, end = node.value[0]
            self._proof.swallowed(f"{start.value}:", start.start_mark.line + 1, *self._around(place))
            self._proofread(end, schema, place)
            return ": ".join(map(self._text_of, (start, end))).strip()
        return self._fields(node, schema, place, depth)

    def _scalar(self, node: Any, schema: Json, place: Place) -> Any:
        one = schema.get("items", schema)  # a list of one needs no dash
        if "string" in types_of(one) and "enum" not in one:
            self._proofread(node, one, place, listed=one is not schema)
        elif "object" in types_of(one) and node.style is None:
            check_spaces(self._rows[node.start_mark.line][node.start_mark.column :], node.start_mark.line + 1)
        if _is_nothing(node, schema):
            return None
        text = self._text_of(node)
        words = types_of(schema) == ["array"] and "properties" not in one and one.get("maxLength", 0) < PROSE
        if words and node.style is None:
            return [meaning(word.strip(), one) for word in text.split(",") if word.strip()]
        return meaning(text, schema)

    def _proofread(self, node: Any, schema: Json, place: Place, *, listed: bool = False) -> None:
        name, fields = self._around(place)
        row, dashed = self._rows[self._lines[place] - 1], bool(place) and isinstance(place[-1], int)
        if node.style is None and not node.value:
            self._proof.blank(node)
            return
        self._proof.text(node, schema, name, fields, len(row) - len(row.lstrip(" " if dashed else " -")))
        if listed or dashed:
            self._proof.piece(node, name, dashed=dashed)

    def _around(self, place: Place) -> tuple[str, set[str]]:
        """The name of a place, and the fields that could come after it."""
        name = next((step for step in reversed(place) if isinstance(step, str)), "")
        return name, {field for n in range(len(place)) for field in self._fields_at.get(place[:n], ())}

    def _fields(self, node: MappingNode, schema: Json, place: Place, depth: int) -> Json:
        known = self._fields_at[place] = schema.get("properties", {})
        merged: Json = {}
        fields: Json = {}
        for key, child in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, ScalarNode):
                raise on_line(line, "A field's name must be plain text.")
            if key.value == "<<":
                for source in child.value if isinstance(child, SequenceNode) else [child]:
                    if not isinstance(source, MappingNode):
                        raise on_line(line, "<< must repeat a set of named fields.")
                    merged = self.value(source, schema, place, depth + 1) | merged
                continue
            name = self._text_of(key)
            if key.style is None and (name.startswith("-") or (known and ":" in name)):
                check_spaces(self._rows[line - 1][key.start_mark.column :].partition(",")[0], line)
            name = plain(name) if plain(name) in known else name
            if node.flow_style and known and name not in known and child.value == "":
                raise on_line(line, f'A comma inside {{ }} cuts off "{name[:40]}". Put the whole text in quotes.')
            if name in fields:
                first = self._lines[(*place, name)]
                raise on_line(line, f"{described(place)} already has {name[:40]}, on line {first}. Is a - missing?")
            self._lines[(*place, name)] = line
            if "string" in types_of(known.get(name, {})):
                self._proof.blank(key)
            fields[name] = self.value(child, known.get(name, {}), (*place, name), depth + 1)
        # A field left blank is a field left out.
        blank = {name for name, value in fields.items() if value in (None, "") and name in known}
        blank -= {name for name in blank if fields[name] is None and "null" in types_of(known[name])}
        return {name: value for name, value in (merged | fields).items() if name not in blank}

    def _text_of(self, node: Any) -> str:
        line = node.end_mark.line + 1
        self._characters += len(node.value)
        if _CONTROL.search(node.value):
            raise on_line(line, "This text holds a control character.")
        try:  # JSON writes an emoji as two halves
            text: str = node.value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise on_line(line, "A \\u escape here is only half of a character.") from None
        return text.strip()


def _is_nothing(node: Any, schema: Json) -> bool:
    """`Null` and `None` are good names for a villain, so they are text wherever only text will do."""
    if node.style is not None:
        return False
    return node.value in _NOTHING or (types_of(schema) != ["string"] and node.value.casefold() in ("null", "none"))


def _is_sentence(node: MappingNode) -> bool:
    """`- The code is: 1234` is a set of one field to YAML, and a sentence to whoever wrote it."""
    return not node.flow_style and len(node.value) == 1 and all(isinstance(n, ScalarNode) for n in node.value[0])
