"""YAML or JSON as a tree of text that remembers its lines. What each text means is left to the schema."""

import re
from functools import lru_cache
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.nodes import Node, ScalarNode
from ruamel.yaml.reader import ReaderError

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
    "single document": "A file holds one mission, and --- starts another.",
    "parsing a block": "The indentation does not line up with the lines above, or text follows a closing quote.",
}
_AT_THE_START = ("could not find expected ':'", "quoted scalar", "flow ")


class _WaryComposer(Composer):
    values = 0
    nesting = 0

    def get_single_node(self) -> Any:
        try:
            return super().get_single_node()
        except (ValueError, OverflowError, AssertionError):  # the parser's own, for a wild escape or %YAML version
            raise on_line(self.parser.scanner.reader.line + 1, "This cannot be read as YAML.") from None

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.values += 1
        self.nesting += 1
        coming = self.parser.peek_event()
        line = coming.start_mark.line + 1
        if getattr(coming, "ctag", None):
            raise on_line(line, f"Text cannot start with !. {_QUOTE_IT}")
        if self.nesting > DEEPEST:
            raise on_line(line, f"This is nested more than {DEEPEST} deep.")
        if self.values > MOST_VALUES:
            raise on_line(line, f"A mission holds at most {MOST_VALUES:,} values.")
        node = super().compose_node(parent, index)
        self.nesting -= 1
        return node


@lru_cache(maxsize=4)  # parsing is most of the time that it takes to list, open or save a file
def outline(text: str) -> Node:
    """Shared between callers: do not change it."""
    yaml = YAML(typ="safe", pure=True)
    yaml.Composer = _WaryComposer
    yaml.composer.warn_double_anchors = False
    try:
        root: Node | None = yaml.compose(text)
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
