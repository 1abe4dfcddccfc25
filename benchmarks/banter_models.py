"""The two models that banter is timed on."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from tests.mock_llm import MockLLM, for_each_moment
from tests.real_models import llama_server

FIRST_TOKEN, PER_TOKEN = 0.6, 0.02
FOR_ANY_SPY = "!"  # ends those of the mock's lines that were written to the stand-in's name

_THINGS = "teapot stapler pigeon lasagne wardrobe trombone doorstop biscuit lampshade turnip kettle sandal".split()  # noqa: SIM905
_SHAPES = (
    "I have met a {0} with more menace than you, {spy}, and a {1} with better aim.",
    "Honestly, {spy}, my {0} could do that while holding a {1}.",
    "{spy} brings all the grace of a {0} falling into a {1}.",
    "That is the last time I trust a {0} and a {1} to guard this door.",
    "Was that a {0}, {spy}? I was promised at least a {1}.",
    "Tell my {0} that I fought well. Leave out the part about the {1}.",
)


@contextmanager
def mock_model() -> Iterator[dict[str, str]]:
    """Lines of about 15 words. Like a real model's, a third have two sentences and most name the spy."""
    random = Random(0)

    def line(moment: str) -> str:
        named = re.search(r"Spy: ([^,.]+)|\b(Alex)\b", moment)
        things = (f"{random.choice(['damp', 'tiny', 'rusty', 'sad'])} {thing}" for thing in random.sample(_THINGS, 2))
        text = random.choice(_SHAPES).format(*things, spy=named[named.lastindex or 0] if named else "Spy")
        return text[:-1] + FOR_ANY_SPY if named and named[2] else text

    with MockLLM(lambda body: for_each_moment(body, line), FIRST_TOKEN, PER_TOKEN) as mock:
        yield mock.environment


MODELS = {"mock": mock_model, "local": llama_server}
