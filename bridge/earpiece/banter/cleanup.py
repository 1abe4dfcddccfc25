"""From whatever a model wrote to words that can be shown and spoken. Each step mends one habit."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec import DecodeError, json

from earpiece.llm.thinking import without_thinking
from earpiece.voice.speaking.pieces import sentences

LONGEST = 300
MOST_WORDS = 28

_GESTURE = re.compile(
    r"\b(?:(?:laugh|cackl|chuckl|giggl|snicker|snigger|sigh|grin|smirk|smil|sneer|snarl|growl|groan|gasp|cough|scoff|"
    r"shrugg?|wink|glar|whisper|mutter|paus|snort|chortl|grunt|nodd?)(?:e?s|ing)|laughter|evil (?:laugh|grin))\b",
    re.IGNORECASE,
)
_STARRED = re.compile(r"(\*{1,3}|(?<!\w)_{1,2})(?=\S)([^*_]+?)\1(?!\w)")
_BRACKETED = re.compile(r"\([^()]*(?:\)|$)|\[+[^\[\]]*(?:\]+|$)")
_TAG = re.compile(r"</?[a-z|!][^<>]*(?:>|$)", re.IGNORECASE)
_PREAMBLE = re.compile(r"^(?:(?:sure|okay|certainly|of course)\W+)?(?:here(?:'s| is| are)\b.*:)?$|:$|^#", re.IGNORECASE)
_PLANNING = re.compile(r"\bthe user(?:'s)? (?:wants|asks|asked|is asking|request)", re.IGNORECASE)  # thinking, untagged
_LABEL = re.compile(r"^([^:.!?\"]{1,90}):\s+")
_ROLES = ("narrator", "enemy", "assistant", "line", "taunt", "narration", "reply", "response", "speaker", "says", "you")
_SAID = re.compile(r"^[^\"]{0,80}\b(?:says|said|shouts|sneers|snarls|growls|replies)\b[^\"]{0,30}\"([^\"]+)\"?.*")
_QUOTED = re.compile(r"^\"([^\"]+[.!?,\u2026])\"|^\"([^\"]+)\"?[.!?]?$|^'(.+)'$")
_NUMBERED = re.compile(
    r"^[ *#>-]*(?:(?:moment|line) )?(\d\d?)(?:[.):]+\**|\**(?= *\n| -))[\s-]*+(?!\d\d?[.)])(\S.*)",
    re.IGNORECASE | re.MULTILINE,
)
_ENDED = re.compile(r"[.!?\u2026\u3002\uff01\uff1f][\"']?$")
_PLAIN = str.maketrans("\u2018\u2019\u201c\u201d\u00ab\u00bb", '\'\'""""')


def cleaned(reply: str, speakers: Sequence[str] = (), *, finished: bool = True) -> str:
    """Empty if nothing is left to say. A reply that is not `finished` was cut off."""
    text = out_of_json(without_thinking(reply).translate(_PLAIN))
    if _PLANNING.search(text):
        return ""
    lines = [line for raw in text.splitlines() if (line := spoken_part(raw, speakers))]
    return whole_sentences(lines[0], finished or len(lines) > 1) if lines else ""


def numbered(reply: str) -> list[tuple[int, str]]:
    """The rows of a reply to several moments, by the number in front of each, or above it."""
    return [(int(number), row) for number, row in _NUMBERED.findall(reply)]


def spoken_part(line: str, speakers: Sequence[str] = ()) -> str:
    for step in (without_tags, without_symbols, without_directions, without_bullet, tidied):
        line = step(line)
    if _PREAMBLE.search(line):
        return ""
    line = tidied(without_quotes(without_speaker(line, speakers)))
    return line if any(map(str.isalnum, line)) else ""


def out_of_json(text: str) -> str:
    text = re.sub(r"```\w*", "", text).strip()
    if not re.match(r"\{\s*\"|\[\s*[\"{]", text):
        return text
    try:
        value = json.decode(text)
    except DecodeError:
        return ""
    while isinstance(value, list | dict) and value:
        if isinstance(value, dict):
            value = value.get("line") or value.get("text") or max(value.values(), key=lambda part: len(str(part)))
        else:
            value = value[0]
    return value if isinstance(value, str) else ""


def without_tags(text: str) -> str:
    return _TAG.sub(" ", text)


def without_symbols(text: str) -> str:
    """Emoji, and characters that are not seen at all."""
    kept = (" " if sign.isspace() else sign for sign in text if sign not in "\ufe0e\ufe0f\u20e3")
    return "".join(
        sign for sign in kept if unicodedata.category(sign) not in ("So", "Sk", "Cc", "Cf", "Cs", "Co", "Cn")
    )


def without_directions(text: str) -> str:
    """Drops *cackles* and (sneering), and keeps an *emphasised* word."""
    text = _STARRED.sub(lambda found: found[2] if _is_speech(found) else " ", _BRACKETED.sub(" ", text))
    return re.sub(r"(?:^|(?<=[.!?] ))\*[a-z][^*]*$|(?<!\w)\*+|\*+(?![\w*])", "", text)


def without_bullet(text: str) -> str:
    return re.sub(r"^\s*(?:[-\u2022>]+|\d[.)])\s+", "", text)


def without_speaker(text: str, speakers: Sequence[str]) -> str:
    if said := _SAID.match(text):
        return said[1]
    if not (label := _LABEL.match(text)):
        return text
    known = {word for name in (*speakers, *_ROLES) for word in name.casefold().split()} | {"the"}
    rest = text[label.end() :]
    return rest if rest.startswith('"') or known.issuperset(label[1].casefold().split()) else text


def without_quotes(text: str) -> str:
    quoted = _QUOTED.match(text)
    return re.sub(",$", ".", quoted[quoted.lastindex or 0]) if quoted else text


def tidied(text: str) -> str:
    return re.sub(r" (?=[,.!?:;](?!\w))", "", " ".join(text.split())).lstrip(",:; ")


def whole_sentences(text: str, finished: bool) -> str:
    """As many as make a short line. Half a sentence is never kept."""
    parts = sentences(text)
    if parts and not finished and not _ENDED.search(parts[-1]):
        parts.pop()
    while parts and (len(" ".join(parts)) > LONGEST or (len(parts) > 1 and len(" ".join(parts).split()) > MOST_WORDS)):
        parts.pop()
    return " ".join(parts)


def _is_speech(starred: re.Match[str]) -> bool:
    inner, before, after = starred[2], starred.string[: starred.start()].rstrip(), starred.string[starred.end() :]
    words = inner.split()
    doing = bool(re.fullmatch(r"[a-z]+(?:[^s]s|ing)", words[0]))
    if _GESTURE.search(inner):
        return False
    if before and before[-1] not in '.!?\u2026":':
        return len(words) == 1 or not doing
    runs_on = bool(re.match(r"\s*[a-z,.!?':]", after))
    return (runs_on or inner[-1] in ".!?:") if inner[0].isupper() else (runs_on and len(words) == 1 and not doing)
