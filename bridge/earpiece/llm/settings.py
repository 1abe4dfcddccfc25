"""Where the choice of provider and the token count are kept."""

from contextlib import AbstractContextManager
from typing import Any, Protocol


class Settings(Protocol):
    def setting(self, name: str, default: Any = None) -> Any: ...

    def set_setting(self, name: str, value: Any) -> None: ...

    def saving(self) -> AbstractContextManager[None]: ...

    def jotting(self) -> AbstractContextManager[None]: ...
