"""Reading stock lines: one file for each cue, one line to a row, with tags in front and slots inside."""

import difflib
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from earpiece.banter.cleanup import LONGEST
from earpiece.banter.content_filter import TONES
from earpiece.banter.english import kinds
from earpiece.banter.slots import SLOT, SLOTS
from earpiece.banter.wording import forms

LARGEST_FILE = 1_000_000
SITUATIONS = frozenset(
    {"streak", "backfire", "last_hp", "alone", "crowd", "grudge", "boss", "boast", "rattled", "bargain"}
    | {"narrating", "stung", "unmoved"}
)

_TAGS = re.compile(r"\[([^\[\]]*)\]\s*")
_BULLET = re.compile(r"(?:[-*\u2022]|\d+[.)])\s+")


@dataclass(frozen=True, slots=True, eq=False)
class StockLine:
    template: str
    prose: tuple[str, ...]  # what comes before, between and after the slots
    slots: tuple[str, ...]
    tone: str = TONES[0]  # the mildest that it suits
    personas: frozenset[str] = frozenset()  # any one of them
    situations: frozenset[str] = frozenset()  # all of them
    mentions: tuple[tuple[str, frozenset[str]], ...] = ()  # a slot, and the words of which it must hold one
    own: bool = False  # the GM wrote it


def read_lines(path: Path, personas: Collection[str], problems: list[str], *, own: bool) -> Iterator[StockLine]:
    """The file's good lines. Its mistakes are added to `problems`."""
    try:
        rows = _text(path).splitlines()
    except (ValueError, OSError) as mistake:
        problems.append(f"{path}: {mistake}")
        return
    for number, row in enumerate(rows, 1):
        row = " ".join(row.lstrip("\ufeff").split())
        if row and not row.startswith("#"):
            try:
                yield _parse(row, personas, own=own)
            except ValueError as mistake:
                problems.append(f"{path}, line {number}: {mistake}")


def unknown(kind: str, name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    advice = f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(sorted(known))}."
    return f'there is no {kind} called "{name}". {advice}'


def _text(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE:
        raise ValueError("a file of lines can be at most 1 MB.")
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\ufffd" in text or "\0" in text or text.startswith("{\\rtf"):
        raise ValueError("save this file as plain text, with the encoding UTF-8.")
    return text


def _parse(row: str, personas: Collection[str], *, own: bool) -> StockLine:
    if bullet := _BULLET.match(row):
        row = row[bullet.end() :]
    tags: list[str] = []
    while found := _TAGS.match(row):
        tags += filter(None, (tag.strip().casefold() for tag in found[1].split(",")))
        row = row[found.end() :]
    if not row:
        raise ValueError("put the line after its tags, on the same row.")
    if len(row) > LONGEST:
        raise ValueError(f"a line can be at most {LONGEST} characters, and this one is {len(row)}.")
    pieces = SLOT.split(row)
    prose, slots = tuple(pieces[::2]), tuple(_slot(name) for name in pieces[1::2])
    if re.search(r"[{}\[\]]", "".join(prose)):
        raise ValueError("a bracket is out of place. Tags go first, as in [savage], and slots look like {spy}.")
    plain = {tag for tag in tags if "=" not in tag}
    known = {*TONES, *SITUATIONS, *personas}
    if strange := sorted(plain - known):
        raise ValueError(unknown("tag", strange[0], known))
    return StockLine(
        SLOT.sub(lambda found: f"{{{_slot(found[1])}}}", row),
        prose,
        slots,
        tone=next((tone for tone in TONES if tone in plain), TONES[0]),
        personas=frozenset(plain.intersection(personas)),
        situations=SITUATIONS & plain,
        mentions=tuple(_mention(tag) for tag in tags if "=" in tag),
        own=own,
    )


def _slot(typed: str) -> str:
    name = typed.strip().casefold()
    if name not in SLOTS:
        raise ValueError(unknown("slot", name, SLOTS))
    return name


def _meant(word: str) -> list[str]:
    if word.startswith("@") and word[1:] not in kinds():
        raise ValueError(unknown("kind of thing", word[1:], kinds()))
    return kinds()[word[1:]] if word.startswith("@") else [word] * bool(word)


def _mention(tag: str) -> tuple[str, frozenset[str]]:
    slot, _, listed = tag.partition("=")
    wanted = [word for typed in listed.split("|") for word in _meant(typed.strip())]
    if not wanted:
        raise ValueError(f'"{tag}" needs words to look for, as in [look=frog|toad].')
    return _slot(slot), frozenset(form for word in wanted for form in forms(word))
