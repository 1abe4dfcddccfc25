"""Every way to say no. A refusal changes nothing, and its message is fit to show a player."""

from collections.abc import Callable
from typing import Any


class Refusal(Exception):
    code = "refused"
    status = 409


class Malformed(Refusal):
    code = "malformed"
    status = 400


class NoToken(Refusal):
    code = "no_token"
    status = 401


class NotYours(Refusal):
    code = "not_yours"
    status = 403


class NotFound(Refusal):
    code = "not_found"
    status = 404


class AgainstTheRules(Refusal):
    code = "against_the_rules"
    status = 409


class Decisive(AgainstTheRules):
    code = "decisive"


class Unpaid(AgainstTheRules):
    """`cover` makes up the shortfall on a state, for when the GM lets a payment stand after a correction."""

    def __init__(self, message: str, cover: Callable[[Any], object]) -> None:
        super().__init__(message)
        self.cover = cover


class TooLarge(Refusal):
    code = "too_large"
    status = 413


class TooFast(Refusal):
    code = "too_fast"
    status = 429


class NotSaved(Refusal):
    code = "not_saved"
    status = 507
