"""The prompts in prompts/missions/. A file of the same name in the GM's own prompts folder takes the place of ours."""

from pathlib import Path
from string import Template

from earpiece.assets import ASSETS


def prompt(name: str, own: Path, **slots: str) -> str:
    path = next(path for folder in (own, ASSETS / "prompts") if (path := folder / "missions" / f"{name}.txt").is_file())
    return Template(path.read_text(encoding="utf-8-sig", errors="replace")).safe_substitute(slots).strip()
