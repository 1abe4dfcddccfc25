"""Where the files that ship with Earpiece are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_CHECKOUT = _PACKAGE.parents[1]

# A wheel carries them inside the package; a checkout keeps them at its top.
ASSETS = _CHECKOUT if _PACKAGE == _CHECKOUT / "bridge" / "earpiece" else _PACKAGE / "bundled"
