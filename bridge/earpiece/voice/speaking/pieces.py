"""Where speech can be cut."""

import re
import textwrap
from itertools import accumulate, pairwise

_TITLES = "".join(rf"(?<!\b{title}\.)" for title in ("Mr", "Mrs", "Ms", "Dr", "St", "Sgt", "Lt", "Capt", "Prof", "vs"))
_SENTENCE_END = re.compile(
    rf"(?<=[.!?\u2026]){_TITLES}(?<!\b[A-HJ-Z]\.)\s+(?![a-z])|(?<=[.!?][\"'\u201d])\s+(?![a-z])|(?<=[\u3002\uff01\uff1f])"
)
# Up to the first comma, or to a word at which a speaker might draw breath.
_OPENING = re.compile(
    r"(.*?(?:[,;:]|(?:\s\S+){3}(?=\s(?:and|but|then|while|because|when|until|like|with|into)\s)))\s+(.+)"
)


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def quick_start(text: str) -> list[str]:
    """Sentences, with the first cut at its first pause: the rest can be voiced while those few words play."""
    first, *rest = sentences(text) or [""]
    opening = _OPENING.fullmatch(first)
    start = [f"{opening[1].rstrip(',;:')},", opening[2]] if opening else [first]
    return [piece for piece in (*start, *rest) if any(map(str.isalnum, piece))]


def without_gaps(text: str, pace: float) -> list[str]:
    """The quickest start that lets an engine, `pace` times as fast as speech, make each piece before it is due."""

    def keeps_up(pieces: list[str]) -> bool:
        ends = accumulate(map(len, pieces))
        return all(made - len(pieces[0]) <= pace * played for played, made in pairwise(ends))

    whole = sentences(text)
    later = ([" ".join(whole[:count]), *whole[count:]] for count in range(1, len(whole) + 1))
    return next(filter(keeps_up, [quick_start(text), *later]))


def passages(text: str, longest: int) -> list[str]:
    """A long text in runs of whole sentences, where they fit."""
    runs: list[str] = []
    for sentence in sentences(" ".join(text.split())):
        for part in textwrap.wrap(sentence, longest):
            if runs and len(runs[-1]) + len(part) < longest:
                runs[-1] += f" {part}"
            else:
                runs.append(part)
    return runs
