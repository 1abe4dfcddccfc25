"""Slips of typing that are good YAML, and would cut a text short, or put a secret into one, without a word."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from ruamel.yaml.nodes import ScalarNode

from earpiece.missions.mistakes import on_line
from earpiece.rules.state import Json

PROSE = 300  # a text that may be this long is made of sentences
_NAME = 80  # and one that may not be longer than this is a name

_ENDED = tuple(".!?…\"'”’)。")  # noqa: RUF001
_COMMENT = re.compile(r"( +)#(.*)")
_BELOW = re.compile(r" *\n( +)#(?![\w ]+:|-)\w")
_UNFINISHED = re.compile(
    r"(?:[,(]|\b(?:an?|the|is|was|are|and|or|to|of|on|at|by|with|my|your|his|her|their|then"
    r"|press(?:es)?|dials?|holds?|hit|push))$",
    re.I,
)
_NUMBER = re.compile(r"\d|(?:one|two|three|four|five|six|seven|eight|nine|ten)$", re.I)
_FIELD = re.compile(r" *(?:- *)?([A-Za-z][A-Za-z_ '-]{0,20}?) ?:(?!//)")
_ASIDE = re.compile(r"notes?|secrets?|Notes|NOTES|(?i:(gm|director)('?s)?([ _-](only|notes?))?)")
_REMARK = re.compile(r"(?:^ *|[.!?] +|  )# +\w")
_BULLET = re.compile(r" *(?:[-*•\u2013\u2014] *[^\W\d]|- |\d+[.)] )")
_NO_SPACE = re.compile(r"(?:- +)?([A-Za-z][A-Za-z_ -]{0,20}):(?!//)(\S.*)")
_GLUED_DASH = re.compile(r"-([^\s\d-].*)")
_QUOTE_IT = "Put the text in double quotes"


def check_spaces(text: str, line: int) -> None:
    """For text that stands where a field or an item should."""
    text = text.strip()
    if found := _GLUED_DASH.match(text):
        raise on_line(line, f'A space is missing after the dash. Write "- {found[1][:40]}".')
    if found := _NO_SPACE.match(text):
        raise on_line(line, f'A space is missing after the colon. Write "{found[1]}: {found[2][:40]}".')


def could_mislead(text: str) -> bool:
    """Whether, below a |, it might be taken for a slip."""
    return any(_FIELD.match(row) or _REMARK.search(row) for row in text.split("\n"))


class Proofreader:
    """Each method raises at a slip, with its line and its cure. A # that may well be a comment is only noted."""

    def __init__(self, text: str) -> None:
        self.notices: dict[int, str] = {}  # by line
        self._text = text
        self._rows = text.split("\n")

    def text(self, node: Any, schema: Json, name: str, fields: Collection[str], indent: int) -> None:
        """`fields` are those that might follow it, and `indent` is that of the name or dash that it belongs to."""
        line = node.start_mark.line + 1
        if node.anchor and f"*{node.anchor}" not in self._text:
            raise on_line(line, f'An & at the start makes YAML drop "&{node.anchor[:40]}". {_QUOTE_IT}.')
        if node.style is None:
            self._cut_short(node, schema, indent)
        for number, row in self._later_rows(node):
            self.swallowed(row, number, name, fields)
            if node.style in ("|", ">") and schema.get("x-seen") != "secret" and _REMARK.search(row):
                cure = f"Move the comment above {name}. If the # is meant as text, put the text in double quotes."
                raise on_line(
                    number, f"Below a {node.style} a # starts no comment, so the players would get this. {cure}"
                )

    def swallowed(self, row: str, line: int, name: str, fields: Collection[str]) -> None:
        found = _FIELD.match(row)
        if found and (re.sub("[ -]", "_", found[1]) in fields or _ASIDE.fullmatch(found[1])):
            fault = f'"{found[1]}:" is indented under {name}, so it would become part of that text.'
            raise on_line(line, f"{fault} Line it up with {name}, or reword it if it is meant as text.")

    def blank(self, key: Any) -> None:
        """For the name of a text, or the dash before one."""
        if re.match(r" *:? *#\w", self._text[key.end_mark.index : key.end_mark.index + 80]):
            raise on_line(key.end_mark.line + 1, f"A # starts a comment, and would drop this text. {_QUOTE_IT}.")

    def piece(self, node: Any, name: str, *, dashed: bool) -> None:
        """One text of a list. Two that ran together would be revealed together."""
        line, above = node.start_mark.line + 1, self._rows[node.start_mark.line]
        if node.style is None and not dashed and _GLUED_DASH.match(node.value):
            check_spaces(above[node.start_mark.column :], line)
        for number, row in self._later_rows(node) if node.style is None or not dashed else ():
            if _BULLET.match(row) or (not dashed and node.style is None and above.endswith(_ENDED)):
                cure = 'Start each with "- ", one exactly below the other.'
                raise on_line(number, f"This would run together with what is above it, as one item of {name}. {cure}")
            above = row

    def bracketed(self, nodes: Sequence[Any]) -> None:
        """Sentences between [ and ]."""
        plain = [node.value if isinstance(node, ScalarNode) and node.style is None else "." for node in nodes]
        for place, (first, second) in enumerate(pairwise(plain)):
            goes_on = re.match(r"[a-z]|I\b|\d{3}\b", second) and (second.endswith(_ENDED) or first[:1].isupper())
            if goes_on and not first.endswith(_ENDED):
                cut = f'A comma inside [ ] cuts "{first[-40:]}" from "{second[:40]}".'
                raise on_line(nodes[place].end_mark.line + 1, f"{cut} Put each text in quotes.")

    def _cut_short(self, node: Any, schema: Json, indent: int) -> None:
        end, line = node.end_mark.index, node.end_mark.line + 1
        comment, below = _COMMENT.match(self._text, end), _BELOW.match(self._text, end)
        if comment and _reads_on(node.value, comment[1], comment[2], prose=schema.get("maxLength", 0) > _NAME):
            cut = f'A # starts a comment, and would cut off "#{comment[2][:40]}".'
            raise on_line(line, f"{cut} {_QUOTE_IT}, or if this is a comment, move it to a line of its own.")
        if comment and comment[1] == " " and comment[2].strip("# "):
            cure = "If it is part of the text, put the text in double quotes. If not, put two spaces before the #."
            self.notices[line] = f'"#{comment[2][:40]}" is read as a comment. {cure}'
        if below and len(below[1]) > indent:
            raise on_line(line + 1, f"A # starts a comment, and would drop this line. {_QUOTE_IT}.")

    def _later_rows(self, node: Any) -> list[tuple[int, str]]:
        """Of a text that runs over several lines. YAML counts the comments after a block as part of it."""
        rows = self._text[node.start_mark.index : node.end_mark.index].split("\n")[1:]
        margin = next((_indent(row) for row in rows if row.strip()), 0) if node.style in ("|", ">") else 0
        numbered = enumerate(rows, node.start_mark.line + 2)
        return [(number, row) for number, row in numbered if row.strip() and _indent(row) >= margin]


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip())


def _reads_on(text: str, gap: str, comment: str, *, prose: bool) -> bool:
    """A comment stands apart, as in `name: Guard # the tall one`. A sentence plainly runs through its #."""
    if comment[:1].isdigit():
        return True
    if len(gap) > 1:
        return False
    if comment[:1] not in ("", " ", "#"):
        return True
    rest = comment.strip()
    stops_later = prose and text[:1].isupper() and rest.endswith(".")
    return not text.endswith(_ENDED) and bool(stops_later or _NUMBER.match(rest) or _UNFINISHED.search(text[-20:]))
