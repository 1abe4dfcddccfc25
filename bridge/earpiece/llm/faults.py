"""What went wrong with a provider, in words that tell a GM the cause and the cure."""

import re
from collections.abc import Mapping
from typing import Literal

from earpiece.llm import limits
from earpiece.llm.providers import Provider
from earpiece.rules.refusals import Refusal

Kind = Literal[
    "unset",
    "cap",
    "down",
    "slow",
    "warming",
    "address",
    "key",
    "model",
    "credit",
    "rate",
    "request",
    "empty",
    "refused",
]

_NO_CREDIT = re.compile(
    r"insufficient.(quota|credit|fund|balance)|billing_|no credit|out of credit|credit balance", re.I
)
_RETIRED = re.compile(r"model\b.*(has been (deprecated|decommissioned|retired|shut down)|no longer available)", re.I)
_NO_SUCH_MODEL = re.compile(
    r"model\b.*(not (be )?found|not exist|not installed)|(valid|no|unsupported|unknown) model|no endpoints found"
    r"|^model: |does not support chat|not a chat model",
    re.I,
)


class Fault(Refusal):
    """The model gave nothing usable. The message is for the GM, and never holds the key."""

    code = "no_model"
    status = 424

    def __init__(self, kind: Kind, message: str, retry_after: float = 0, per_minute: int | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after
        self.per_minute = per_minute  # the limit on requests, where a refusal states it


def unreachable(provider: Provider) -> Fault:
    return Fault("down", f"Nothing answers at {provider.url}. Start the server, or check the address.")


def wrong_address(provider: Provider) -> Fault:
    cure = "Check the address." if "/v1" in provider.url else "The address probably needs /v1 at its end."
    return Fault("address", f"{provider.url} does not answer like an OpenAI-compatible server. {cure}")


def changed() -> Fault:
    return Fault("down", "The provider was changed while this was being asked. Try again.")


def warming() -> Fault:
    return Fault("warming", "The model is warming up. Enemies use stock lines until it is ready.")


def named(provider: Provider, status: int, error: object, headers: Mapping[str, str]) -> Fault:
    """From an HTTP status and the error that came with it. Some servers send errors with status 200."""
    if isinstance(error, dict) and status == 200 and isinstance(error.get("code"), int):
        status = error["code"]
    said = _said(provider, error)
    if status == 403 and re.search(r"moderation|flagged|blocked", said, re.I):
        return Fault(
            "refused", "The provider's moderation turned the prompt down. Try a gentler tone, or another model."
        )
    if status == 402 or _NO_CREDIT.search(str(error)):
        return Fault("credit", "The provider's account has no credit left. Add some, then press Save and test.")
    if status == 429:
        return _over_the_limit(provider, str(error), headers)
    if status < 500 and (cause := _about_the_model(provider, said)):
        return Fault("model", cause)
    if status == 403 and provider.key and said and not re.search(r"key|token|auth", said, re.I):
        return Fault("key", f"{provider.url} does not allow this: {said}")
    if status in (401, 403) or "valid API key" in said:
        cure = "did not accept the key. Enter it again" if provider.key else "needs a key. Enter one"
        return Fault("key", f"{provider.url} {cure}, then press Save and test.")
    if status in (404, 405) or 300 <= status < 400 or (status == 200 and "endpoint" in said.lower()):
        return wrong_address(provider)
    if 400 <= status < 500:
        return Fault("request", f"The server turned the request down: {said}")
    if status == 503 and "loading model" in said.lower():
        return warming()
    return Fault("down", f"The server at {provider.url} reports an error: {said or status}")


def _over_the_limit(provider: Provider, error: str, headers: Mapping[str, str]) -> Fault:
    if re.search(r"\blimit: 0\b", error):
        return Fault("model", f'Your plan has no allowance for "{provider.model}". Choose another in the GM panel.')
    wait = limits.asked_wait(error, headers)
    if re.search(r"per.?day", error, re.I):
        return Fault("credit", "Today's allowance for this model is used up. Choose another model, or wait.", wait)
    if per_minute := limits.per_minute(error):
        return Fault(
            "rate", f"The provider allows {per_minute} requests a minute. Earpiece slows down.", wait, per_minute
        )
    return Fault("rate", "The provider is limiting how often it is asked. Earpiece will try again shortly.", wait)


def _about_the_model(provider: Provider, said: str) -> str | None:
    if "data policy" in said:
        return f'Your privacy settings at the provider rule out "{provider.model}". Change them, or the model.'
    if "no models loaded" in said.lower():
        return "The server has no chat model loaded. Load one there, then press Save and test."
    if _RETIRED.search(said):
        return f'The model "{provider.model}" has been retired. Choose another in the GM panel.'
    if _NO_SUCH_MODEL.search(said):
        return f'The server has no model called "{provider.model}" for this. Add it, or choose another in the GM panel.'
    return None


def _said(provider: Provider, error: object) -> str:
    """Gemini wraps its error in a list, and servers built on FastAPI call theirs `detail`."""
    if isinstance(error, list) and error:
        return _said(provider, error[0])
    if isinstance(error, dict) and (inner := error.get("message") or error.get("error") or error.get("detail")):
        return _said(provider, inner)
    text = str(error or "")
    text = text.replace(provider.key, "…") if provider.key else text
    return "".join(filter(str.isprintable, " ".join(text.split())[:200]))
