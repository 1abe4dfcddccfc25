"""YAML or JSON as a tree of text that remembers its lines. What each text means is left to the schema."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, DocumentStartEvent, MappingStartEvent, ScalarEvent
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode
from ruamel.yaml.reader import ReaderError
from ruamel.yaml.tag import Tag

from earpiece.missions.mistakes import on_line
from earpiece.missions.slips import check_spaces
from earpiece.rules.refusals import Malformed

MOST_VALUES = 10_000
DEEPEST = 16

_QUOTE_IT = "Put the whole text in quotes, or on the lines below a |."
_CURES = {
    "mapping values are not allowed": f"There is a colon inside some text, or the indentation is uneven. {_QUOTE_IT}",
    "entries are not allowed": f"Text cannot start with a dash, and a list starts on the line below. {_QUOTE_IT}",
    "keys are not allowed": f"Text cannot start with a question mark. {_QUOTE_IT}",
    "block scalar": "After a | or a >, the text goes on the lines below, indented.",
    "could not find expected ':'": "This is neither `name: value` nor indented under the line above it.",
    "cannot start any token": f"Text cannot start with that character. {_QUOTE_IT}",
    "undefined alias": f"Text cannot start with *, unless it repeats something marked with &. {_QUOTE_IT}",
    "unknown escape": "A backslash inside double quotes must be doubled.",
    "quoted scalar": "A quote is opened here and never closed.",
    "flow ": "A bracket is opened here and never closed, or a comma is missing inside it.",
    "parsing a block": "The indentation does not line up with the lines above, or text follows a closing quote.",
}
_AT_THE_START = ("could not find expected ':'", "quoted scalar", "flow ")
_READ_OTHERWISE = re.compile(r"[\t\x85\u2028\u2029\ufeff]|^%|[&*][\w-]+[:?%@`]", re.MULTILINE)  # by libyaml
_TAG = Tag()  # the schema says what a value is


@lru_cache(maxsize=4)  # parsing is most of the time that it takes to list, open or save a file
def outline(text: str) -> Node:
    """Shared between callers: do not change it."""
    try:
        root = _root_of(text)
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise on_line(line, f"There is a control character (code {error.character}). Is this plain text?") from None
    except MarkedYAMLError as error:
        raise _explained(error, text.split("\n")) from None
    if root is None:
        raise Malformed("The file is empty.")
    if isinstance(root, ScalarNode):
        check_spaces(text.split("\n")[root.start_mark.line], root.start_mark.line + 1)
    return root


def _root_of(text: str) -> Node | None:
    """libyaml is the quicker by far. The Python parser knows more of YAML, and says more about a mistake."""
    if not _READ_OTHERWISE.search(text):
        with suppress(YAMLError, Malformed):
            return _Tree(YAML(typ="safe").parse(text)).root()
    yaml = YAML(typ="safe", pure=True)
    tree = _Tree(yaml.parse(text))
    try:
        return tree.root()
    except (ValueError, OverflowError, AssertionError):  # the parser's own, for a wild escape or %YAML version
        raise on_line(tree.line, "This cannot be read as YAML.") from None


class _Tree:
    """Made from a parser's events, within the limits."""

    def __init__(self, events: Iterator[Any]) -> None:
        self.line = 1
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._values = 0

    def root(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, DocumentStartEvent):
                if root:
                    raise on_line(event.start_mark.line + 1, "A file holds one mission, and --- starts another.")
                root = self._node(next(self._events), 1)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        self.line = event.start_mark.line + 1
        self._values += 1
        if depth > DEEPEST:
            raise on_line(self.line, f"This is nested more than {DEEPEST} deep.")
        if self._values > MOST_VALUES:
            raise on_line(self.line, f"A mission holds at most {MOST_VALUES:,} values.")
        if isinstance(event, AliasEvent):
            if event.anchor not in self._anchors:
                raise MarkedYAMLError(problem="undefined alias", problem_mark=event.start_mark)
            return self._anchors[event.anchor]
        if event.ctag:
            raise on_line(self.line, f"Text cannot start with !. {_QUOTE_IT}")
        node: Node
        if isinstance(event, ScalarEvent):
            node = ScalarNode(_TAG, event.value, event.start_mark, event.end_mark, event.style or None)
        else:
            kind = MappingNode if isinstance(event, MappingStartEvent) else SequenceNode
            node = kind(_TAG, [], event.start_mark, flow_style=event.flow_style)
        if event.anchor:
            node.anchor, self._anchors[event.anchor] = event.anchor, node
        if not isinstance(node, ScalarNode):
            while not isinstance(inner := next(self._events), CollectionEndEvent):
                node.value.append(self._node(inner, depth + 1))
            node.end_mark = inner.end_mark
        if isinstance(node, MappingNode):
            node.value = list(zip(node.value[::2], node.value[1::2], strict=True))
        return node


def _explained(error: MarkedYAMLError, lines: list[str]) -> Malformed:
    said = f"{error.context or ''} {error.problem or ''}".strip()
    at = min((error.problem_mark or error.context_mark).line, len(lines) - 1)
    if "'\\t'" in said or (re.match(r" *\t", lines[at]) and "flow " not in said):
        return on_line(at + 1, "There is a tab. YAML needs spaces.")
    if comment := next((n for n, line in enumerate(lines[: at + 1], 1) if line.lstrip().startswith("//")), None):
        return on_line(comment, "A comment starts with #, not with //.")
    known = next((words for words in _CURES if words in said), None)
    if known == "flow " and "stream end" not in said:
        opened = error.context_mark.line + 1
        return on_line(at + 1, f"A comma, a value or the end of the bracket opened on line {opened} is missing.")
    if known in _AT_THE_START and error.context_mark:
        at = min(error.context_mark.line, at)
    if known == "mapping values are not allowed" and (above := _run_on_from(lines, at)) is not None:
        check_spaces(lines[above], above + 1)
    if known in ("could not find expected ':'", "parsing a block", "mapping values are not allowed"):
        check_spaces(lines[at], at + 1)
    if known and _QUOTE_IT in _CURES[known] and re.search("[:-] [\u201c\u2018]", lines[at]):
        return on_line(at + 1, 'Curly quotes are only text to YAML. Put straight ones (") round the whole text.')
    return on_line(at + 1, _CURES[known] if known else f"This cannot be read as YAML: {said[:200]}.")


def _run_on_from(lines: list[str], at: int) -> int | None:
    """`name:Guard` is text to YAML, which runs on until it trips over the next colon and space."""
    first = None
    for number in range(at - 1, -1, -1):
        if re.search(r":( |$)", lines[number].partition(" #")[0]):
            return number if first is None else first  # which may be `-name: Guard`
        first = number if lines[number].strip()[:1] not in ("", "#") else first
        if lines[number].lstrip().startswith("- "):
            break
    return first
