"""What went wrong with a provider, in words that tell a GM the cause and the cure."""

import re
from typing import Literal

from earpiece.llm.providers import Provider
from earpiece.rules.refusals import Refusal

Kind = Literal[
    "unset", "cap", "down", "slow", "address", "key", "model", "credit", "rate", "request", "empty", "refused"
]

_NO_CREDIT = re.compile(
    r"insufficient.(quota|credit|fund|balance)|current quota|billing_|no credit|out of credit", re.I
)


class Fault(Refusal):
    """The model gave nothing usable. The message is for the GM, and never holds the key."""

    code = "no_model"
    status = 424

    def __init__(self, kind: Kind, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after


def unreachable(provider: Provider) -> Fault:
    return Fault("down", f"Nothing answers at {provider.url}. Start the server, or check the address.")


def wrong_address(provider: Provider) -> Fault:
    cure = "Check the address." if provider.url.endswith("/v1") else "The address probably needs /v1 at its end."
    return Fault("address", f"{provider.url} does not answer like an OpenAI-compatible server. {cure}")


def named(provider: Provider, status: int, error: object, retry_after: str = "") -> Fault:
    """From an HTTP status and the error that came with it. Some servers send errors with status 200."""
    if isinstance(error, dict) and status == 200 and isinstance(error.get("code"), int):
        status = error["code"]
    said = _said(provider, error)
    if status == 402 or _NO_CREDIT.search(str(error)):
        return Fault("credit", "The provider's account has no credit left. Add some, then press Test.")
    if status == 429:
        wait = int(retry_after) if retry_after.isdecimal() and len(retry_after) < 9 else 0
        return Fault("rate", "The provider is limiting how often it is asked. Earpiece will try again shortly.", wait)
    if status in (401, 403):
        cure = "did not accept the key. Enter it again" if provider.key else "needs a key. Enter one"
        return Fault("key", f"{provider.url} {cure}, then press Test.")
    if (
        status < 500
        and "model" in said.lower()
        and re.search(r"not (be )?found|not exist|valid model|no model", said, re.I)
    ):
        return Fault("model", f'The server has no model called "{provider.model}". Press Test to list its models.')
    if status in (404, 405) or 300 <= status < 400 or (status == 200 and "endpoint" in said.lower()):
        return wrong_address(provider)
    if 400 <= status < 500:
        return Fault("request", f"The server turned the request down: {said}")
    return Fault("down", f"The server at {provider.url} reports an error: {said or status}")


def _said(provider: Provider, error: object) -> str:
    text = str((error.get("message", error) if isinstance(error, dict) else error) or "")
    text = text.replace(provider.key, "…") if provider.key else text
    return "".join(filter(str.isprintable, " ".join(text.split())[:200]))
