"""Earpiece's two Foundry packages, and their zips for hosted Foundry."""

import json
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from earpiece.assets import ASSETS
from earpiece.rules.refusals import Malformed
from earpiece.rules.state import Json


class Package(NamedTuple):
    kind: str
    source: Path

    @property
    def manifest_name(self) -> str:
        return f"{self.kind}.json"

    @property
    def manifest(self) -> Json:
        manifest: Json = json.loads((self.source / self.manifest_name).read_bytes())
        return manifest

    def place_in(self, user_data: Path) -> Path:
        return user_data / "Data" / f"{self.kind}s" / str(self.manifest["id"])


MODULE = Package("module", ASSETS / "foundry-module")
PACKAGES = (MODULE, Package("system", ASSETS / "foundry-system"))


def build(out: Path, base_url: str) -> list[str]:
    """Write each package's zip and manifest, to be served at `base_url`. Returns the manifest URLs."""
    if not base_url.startswith(("https://", "http://")):
        raise Malformed("The address where the files will be served must start with https:// or http://.")
    out.mkdir(parents=True, exist_ok=True)
    return [_build(package, out, base_url.rstrip("/")) for package in PACKAGES]


def _build(package: Package, out: Path, base_url: str) -> str:
    archive = f"{package.manifest['id']}.zip"
    manifest_url = f"{base_url}/{package.manifest_name}"
    fields = {**package.manifest, "manifest": manifest_url, "download": f"{base_url}/{archive}"}
    for required in fields.get("relationships", {}).get("requires", []):  # the system fetches the module
        required["manifest"] = f"{base_url}/{MODULE.manifest_name}"
    manifest = json.dumps(fields, indent=2)
    (out / package.manifest_name).write_text(manifest, encoding="utf-8")
    with ZipFile(out / archive, "w", ZIP_DEFLATED, strict_timestamps=False) as zipped:
        zipped.writestr(package.manifest_name, manifest)
        for path in sorted(package.source.rglob("*")):
            if path != package.source / package.manifest_name:
                zipped.write(path, path.relative_to(package.source))
    return manifest_url
