"""The games on the shelf: every package here that exports a `GAME`."""

from importlib import import_module
from pkgutil import iter_modules

from earpiece import rules
from earpiece.rules.game import AnyGame

_PACKAGES = [import_module(f"{rules.__name__}.{found.name}") for found in iter_modules(rules.__path__) if found.ispkg]

GAMES: dict[str, AnyGame] = {package.GAME.name: package.GAME for package in _PACKAGES if hasattr(package, "GAME")}
