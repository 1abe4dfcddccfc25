"""Words as questions are matched: without punctuation, and without their endings."""

import re
from functools import lru_cache

from earpiece.banter.wording import plain


def bare(text: str, *, signs: bool = False) -> str:
    """Lower-case words with one space between, so "I'll" is "ill". With `signs`, a number keeps its + or -."""
    text = re.sub("['\N{RIGHT SINGLE QUOTATION MARK}]", "", plain(text).replace("\N{MINUS SIGN}", "-"))
    return " ".join(re.findall(r"(?:(?<!\w)[+-](?=\d))?[^\W_]+" if signs else r"[^\W_]+", text))


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    from snowballstemmer import stemmer  # slow to import

    return str(stemmer("english").stemWord(word))  # one stemmer cannot be shared between threads
