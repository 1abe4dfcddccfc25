"""Earpiece: runs the rules and talks trash as the enemies."""

__version__ = "0.1.0"

DEFAULT_PORT = 8007
