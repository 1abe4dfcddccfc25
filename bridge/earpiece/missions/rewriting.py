"""Writing a changed mission into its author's file. Lines that still hold stay as typed, with their comments."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, takewhile
from textwrap import dedent
from typing import Any

from rapidfuzz import fuzz
from ruamel.yaml.nodes import CollectionNode, MappingNode, Node, ScalarNode

from earpiece import schemas
from earpiece.missions import files
from earpiece.missions.mistakes import schema_reference
from earpiece.missions.outline import outline
from earpiece.missions.reading import plain
from earpiece.rules.refusals import Malformed, TooLarge
from earpiece.rules.state import Json

_ALIKE = 60  # of 100: two items this much alike are one item, edited
_COMPARED = 400  # letters of each
_COMMENT = re.compile(r"(?:^|(?<=\s))#")
_ALIAS = re.compile(r"[:,\[-] *\*\w")


def rewritten(text: str, mission: Json) -> tuple[str, files.Manuscript]:
    """The new file, and how it reads. Each way of writing it is read back, so none can change the meaning."""
    if mistake := files.misshapen(mission):
        raise Malformed(mistake)
    mission = _tidied(mission, schemas.schema(schema_reference(files.game_of(mission))))
    for attempt in _attempts(text, mission):
        if len(data := attempt.encode()) > files.MOST_BYTES:
            raise TooLarge(f"A mission may be at most {files.MOST_BYTES // 1024} KiB.")
        if (found := files.examine(data)).mission == mission:
            return attempt, found
    raise Malformed(found.mistakes[0].message if found.mistakes else "This mission cannot be written as a file.")


def _attempts(text: str, mission: Json) -> Iterator[str]:
    remarks = ""
    if opened := _opened(text):
        text, old, root, comments = opened
        remarks = "".join(f"{comment.strip()}\n" for comment in comments.values())
        if _is_block(root):
            for careful in (False, True):
                lines = text.rstrip("\n").split("\n")
                spliced = _Splicer(lines, comments, careful).block(root, range(len(lines)), old, mission)
                yield "\n".join(spliced) + "\n"
        elif not remarks:
            yield json.dumps(mission, indent=2, ensure_ascii=False) + "\n"
    for quoted in (False, True):
        yield remarks + files.written(mission, quoted=quoted)


@lru_cache(maxsize=4)  # an editor sends the same earlier file with every save
def _opened(text: str) -> tuple[str, Json, Node, dict[int, str]] | None:
    old = files.examine(text.encode())
    if not (old.text and old.mission):
        return None
    root = outline(old.text)
    return old.text, old.mission, root, _comments(old.text.split("\n"), root)


def _tidied(value: Any, schema: Json) -> Any:
    """As a file would give it back: in the schema's order, with no blank field and no stray space."""
    if isinstance(value, dict):
        known = schema.get("properties", {})
        fields = {name: _tidied(value[name], known.get(name, {})) for name in (*known, *value) if name in value}
        return {name: field for name, field in fields.items() if field != ""}
    if isinstance(value, list):
        return [_tidied(item, schema.get("items", {})) for item in value]
    return (
        "\n".join(map(str.rstrip, value.replace("\u00a0", " ").strip().splitlines()))
        if isinstance(value, str)
        else value
    )


class _Splicer:
    """A `careful` one quotes what it writes, and writes out whatever is repeated with *."""

    def __init__(self, lines: list[str], comments: dict[int, str], careful: bool) -> None:
        self._lines, self._comments, self._careful = lines, comments, careful

    def block(self, node: Node, span: range, old: Any, new: Any) -> list[str]:
        column, end = node.start_mark.column, span.stop
        if isinstance(node, MappingNode):
            column = node.value[0][0].start_mark.column  # the node itself starts at its anchor, if it has one
        while self._is_aside(end - 1, column):
            end -= 1
        write = self._fields if isinstance(node, MappingNode) else self._items
        return [*write(node, range(span.start, end), column, old, new), *self._lines[end : span.stop]]

    def _fields(self, node: Node, span: range, column: int, old: Json, new: Json) -> list[str]:
        heads = [key.start_mark.line for key, _ in node.value]
        parts = self._parts(heads, range(heads[0], span.stop), column)
        written: dict[str, list[str]] = {}
        for (key, child), head, part in zip(node.value, heads, parts, strict=True):
            name = key.value if key.value in old else plain(key.value)
            if name not in new:
                written[name] = self._remarks(part, column, old.get(name))
            elif self._stands(part, old.get(name), new[name]) and name in old:
                written[name] = self._lines[part.start : part.stop]
            elif _is_block(child) and child.start_mark.line in part[head + 1 - part.start :] and new[name]:
                inside = self.block(child, range(head + 1, part.stop), old[name], new[name])
                written[name] = [*self._lines[part.start : head + 1], *inside]
            else:
                fresh = self._fresh(name, new[name], column, _is_flow(child))
                written[name] = self._in_place(part, head, column, old.get(name), fresh)
        order = list(written)
        for before, name in pairwise([None, *new]):
            if name and name not in written:
                written[name] = self._fresh(name, new[name], column)
                order.insert(order.index(before) + 1 if before else 0, name)
        return [*self._lines[span.start : heads[0]], *(line for name in order for line in written[name])]

    def _items(self, node: Node, span: range, column: int, old: list[Any], new: list[Any]) -> list[str]:
        heads = [n for n in span if re.match(rf" {{{column}}}-( |$)", self._lines[n])]
        if len(heads) != len(old):
            return [line for item in new for line in self._fresh(None, item, column)] + self._remarks(span, column, old)
        parts = self._parts(heads, span, column)
        # The blank lines between items stay where they are when items move.
        gaps = [len(list(takewhile(lambda n: not self._lines[n], part))) for part in parts]
        written: list[str] = []
        for place, (item, was) in enumerate(zip(new, _matched(old, new), strict=True)):
            written += [""] * gaps[min(place, len(gaps) - 1)]
            if was is None:
                written += self._fresh(None, item, column, all(map(_is_flow, node.value)))
            else:
                written += self._item(node.value[was], parts[was][gaps[was] :], heads[was], column, old[was], item)
        return written

    def _item(self, node: Node, part: range, head: int, column: int, old: Any, new: Any) -> list[str]:
        if self._stands(part, old, new):
            return self._lines[part.start : part.stop]
        if not (_is_block(node) and isinstance(old, dict) and new and node.start_mark.line in part):
            return self._in_place(part, head, column, old, self._fresh(None, new, column, _is_flow(node)))
        if node.value[0][0].start_mark.line > head:  # the dash is on a line of its own
            return [*self._lines[part.start : head + 1], *self.block(node, range(head + 1, part.stop), old, new)]
        self._lines[head] = self._lines[head].replace("-", " ", 1)
        lines = self.block(node, part, old, new)
        first = next(n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
        lines[first] = f"{' ' * column}-{lines[first][column + 1 :]}"
        return lines

    def _parts(self, heads: list[int], span: range, column: int) -> list[range]:
        """Each field or item has the comments above it."""
        starts = [span.start]
        for start in heads[1:]:
            while self._is_aside(start - 1, column):
                start -= 1
            starts.append(start)
        return [range(*ends) for ends in pairwise([*starts, span.stop])]

    def _is_aside(self, line: int, column: int) -> bool:
        text = self._lines[line]
        return not text or (line in self._comments and text[: column + 1].lstrip().startswith("#"))

    def _stands(self, part: range, old: Any, new: Any) -> bool:
        return bool(old == new) and not (self._careful and any(_ALIAS.search(self._lines[n]) for n in part))

    def _fresh(self, name: str | None, value: Any, column: int, flow: bool = False) -> list[str]:
        if flow and isinstance(value, dict | list):
            text = f"{f'{name}:' if name else '-'} {files.written(value, quoted=self._careful, flow=True)}"
        else:
            text = dedent(files.written({name: value} if name else [value], quoted=self._careful))
        return [line and " " * column + line for line in text.rstrip("\n").split("\n")]

    def _in_place(self, part: range, head: int, column: int, old: Any, fresh: list[str]) -> list[str]:
        beside = self._comments[head] if self._remarks(range(head, head + 1), column, old) else ""
        below = self._remarks(range(head + 1, part.stop), column, old)
        return [*self._lines[part.start : head], fresh[0] + beside, *fresh[1:], *below]

    def _remarks(self, part: range, column: int, old: Any) -> list[str]:
        """The comments on these lines, but not a # that was read as part of the text."""
        said = json.dumps(old, ensure_ascii=False)
        found = (self._comments[n].strip() for n in part if n in self._comments)
        return [" " * column + remark for remark in found if json.dumps(remark, ensure_ascii=False)[1:-1] not in said]


def _is_flow(node: Node) -> bool:
    return isinstance(node, CollectionNode) and bool(node.flow_style and node.value)


def _is_block(node: Node) -> bool:
    return isinstance(node, CollectionNode) and not node.flow_style


def _comments(lines: list[str], root: Node) -> dict[int, str]:
    """By line, each with the spaces before it."""
    spans: dict[int, list[tuple[tuple[int, int], tuple[int, int]]]] = {}
    for scalar in _scalars(root, set()):
        start, end = scalar.start_mark, scalar.end_mark
        begins = (start.line + 1, 0) if scalar.style in ("|", ">") else (start.line, start.column)
        for n in range(begins[0], end.line + 1):
            spans.setdefault(n, []).append((begins, (end.line, end.column)))
    found = {}
    for n, line in enumerate(lines):
        for mark in _COMMENT.finditer(line):
            if not any(begins <= (n, mark.start()) < ends for begins, ends in spans.get(n, ())):
                found[n] = line[len(line[: mark.start()].rstrip()) :]
                break
    return found


def _scalars(node: Node, seen: set[int]) -> Iterator[ScalarNode]:
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, ScalarNode):
        yield node
        return
    for child in node.value:
        for each in child if isinstance(child, tuple) else [child]:
            yield from _scalars(each, seen)


def _matched(old: list[Any], new: list[Any]) -> list[int | None]:
    """Which old item each new one is: the likest first, and then what is left, in order."""
    was, now = ([_words(item)[:_COMPARED] for item in items] for items in (old, new))
    pairs = [
        (old[o] == new[n], fuzz.ratio(was[o], now[n]), -abs(o - n), o, n)
        for o in range(len(old))
        for n in range(len(new))
    ]
    found: dict[int, int] = {}
    free = dict.fromkeys(range(len(old)))
    for _, likeness, _, o, n in sorted(pairs, reverse=True):
        if likeness >= _ALIKE and o in free and n not in found:
            found[n] = o
            del free[o]
    left = iter(free)
    return [found[n] if n in found else next(left, None) for n in range(len(new))]


def _words(value: Any) -> str:
    if isinstance(value, dict):
        return _words([value[name] for name in sorted(value, key=lambda name: (name not in ("title", "name"), name))])
    return " ".join(map(_words, value)) if isinstance(value, list) else str(value)
