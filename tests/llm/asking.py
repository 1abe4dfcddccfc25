"""Short ways to ask the model, and for the mock to answer."""

import pytest

from earpiece.llm import Fault

HELLO = [{"role": "user", "content": "Hello?"}]


def ask(model, seconds=30, **options):
    return model.complete(HELLO, max_tokens=20, seconds=seconds, **options)


async def fault_of(model, seconds=30):
    with pytest.raises(Fault) as caught:
        await ask(model, seconds)
    return caught.value


def streaming(*events):
    async def stream(_):
        for event in events:
            yield event

    return stream
