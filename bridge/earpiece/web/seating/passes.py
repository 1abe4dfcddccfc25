"""Guests' tokens. Only their hashes are kept, among the bridge's own settings, which are never exported."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable

from msgspec import Struct, convert

from earpiece.tables.store import Store
from earpiece.web.principal import Principal

_SETTING = "seats"
_BYTES = 18  # 144 bits, in a QR code that is still coarse enough to scan across a table


class Pass(Struct):
    holder: Principal
    salt: str = ""  # of a token that the GM can be shown again


def new_token() -> str:
    return secrets.token_urlsafe(_BYTES)


def digest_of(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()


class Passes:
    """Each holder has one token at a time."""

    def __init__(self, store: Store, gm_token: str) -> None:
        self._store = store
        self._key = gm_token.encode()
        kept = convert(store.setting(_SETTING, {}), dict[str, Pass])
        self._passes = {digest: each for digest, each in kept.items() if store.label(each.holder.table)}

    def holder(self, digest: str) -> Principal | None:
        return found.holder if (found := self._passes.get(digest)) else None

    def players(self, table: str) -> list[str]:
        holders = (each.holder for each in self._passes.values())
        return [holder.name for holder in holders if holder.table == table and holder.role == "player"]

    def grant(self, holder: Principal, digest: str, salt: str = "") -> None:
        others = {key: each for key, each in self._passes.items() if each.holder != holder}
        self._keep(others | {digest: Pass(holder, salt)})

    def standing(self, holder: Principal) -> str:
        """The same token each time, until it is withdrawn. It is worked out from the GM's, so it need not be stored."""
        for digest, each in self._passes.items():
            if each.holder == holder and digest_of((token := self._derived(each.salt)).encode()) == digest:
                return token
        token = self._derived(salt := new_token())
        self.grant(holder, digest_of(token.encode()), salt)
        return token

    def withdraw(self, unwanted: Callable[[Principal], bool]) -> None:
        kept = {digest: each for digest, each in self._passes.items() if not unwanted(each.holder)}
        if len(kept) < len(self._passes):
            self._keep(kept)

    def _derived(self, salt: str) -> str:
        return urlsafe_b64encode(hmac.digest(self._key, salt.encode(), "sha256")[:_BYTES]).decode()

    def _keep(self, passes: dict[str, Pass]) -> None:
        with self._store.saving():
            self._store.set_setting(_SETTING, passes)
        self._passes = passes
