"""The ways in which providers state their limits."""

import re
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz

_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "": 1}
_NUMBER = r"\d{1,9}(?:\.\d+)?"
_WAIT = re.compile(r"(?:retryDelay\W+|try again in )(\d[\dhms.]*)", re.I)
_PER_MINUTE = re.compile(
    r"RequestsPerMinute(?:(?!quotaId).)*?quotaValue\W+(\d{1,6})"  # Gemini
    r"|\(RPM\): Limit (\d{1,6})"  # OpenAI and Groq
    r"|per-min.*?X-RateLimit-Limit\W+(\d{1,6})"  # OpenRouter
)


def seconds(duration: str) -> float:
    """Of "20", "17s", "250ms" or "2m59.56s". Anything else is 0."""
    if not re.fullmatch(rf"{_NUMBER}|(?:{_NUMBER}(?:ms|[hms]))+", duration):
        return 0
    return sum(float(count) * _UNITS[unit] for count, unit in re.findall(rf"({_NUMBER})(ms|[hms]|)", duration))


def asked_wait(error: str, headers: Mapping[str, str]) -> float:
    header = headers.get("retry-after", "")
    if date := parsedate_tz(header):
        return max(mktime_tz(date) - time.time(), 0)
    in_words = _WAIT.search(error)
    return seconds(header) or (seconds(in_words[1].rstrip(".")) if in_words else 0)


def per_minute(error: str) -> int | None:
    found = _PER_MINUTE.search(error)
    return int("".join(found.groups(""))) if found else None
