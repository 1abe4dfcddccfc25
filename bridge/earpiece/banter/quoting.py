"""Putting a player's words in front of a stock line that has no place for them."""

import re
import textwrap
from random import Random

from earpiece.banter.briefs import Brief
from earpiece.banter.cleanup import LONGEST

_LEAD_INS = ("The plan: ", "And I quote: ", "For the record: ", "In theory: ", "As advertised: ", "Last known intent: ")
_QUOTATION = re.compile(rf'^(?:{"|".join(_LEAD_INS)})"[^"]*" ')
_MOST = 100  # characters


def quoted(line: str, brief: Brief, random: Random) -> str:
    words = textwrap.shorten(brief.words.replace('"', "'"), _MOST, placeholder="").rstrip(" .!?,;:\u3002\uff01\uff1f")
    if not (brief.narrated and brief.fresh and words) or words.strip("'").casefold()[:40] in line.casefold():
        return line
    whole = f'{random.choice(_LEAD_INS)}"{words}." {line}'
    allowed = whole.isprintable() and brief.content_filter.allows(whole, brief.names)
    return whole if allowed and len(whole) <= LONGEST else line


def unquoted(line: str) -> str:
    return _QUOTATION.sub("", line)
