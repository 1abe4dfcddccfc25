"""Examining a set-up from outside the bridge: each finding names a cause and its cure."""

from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs

import aiohttp
from yarl import URL

from earpiece import DEFAULT_PORT, __version__
from earpiece.foundry.install import find_user_data, installed_version
from earpiece.rules.refusals import Malformed, NotFound
from earpiece.rules.state import Json
from earpiece.tables.folder import peek
from earpiece.tables.store import StoreError
from earpiece.web.server import HOST, token_of


class Finding(NamedTuple):
    name: str
    ok: bool
    message: str


async def examine(folder: Path, port: int | None, code: str | None, foundry: Path | None) -> list[Finding]:
    try:
        with peek(folder) as store:
            store.verify()
            port, token = port or store.setting("port", DEFAULT_PORT), token_of(store)
            findings = [Finding("Tables", True, f"{len(store.labels())} in {folder}.")]
    except StoreError as error:
        return [Finding("Tables", False, str(error))]
    if code is not None:
        port, token = _read_code(code)
    return [*findings, *await _bridge(port, token), _module(foundry)]


def _read_code(code: str) -> tuple[int, str]:
    try:
        link = URL(code.strip())
        return link.port or DEFAULT_PORT, parse_qs(link.raw_fragment)["token"][0]
    except (ValueError, KeyError) as error:
        raise Malformed("That is not a pairing code. Copy the whole link that the bridge prints.") from error


async def _bridge(port: int, token: str) -> list[Finding]:
    headers, patience = {"Authorization": f"Bearer {token}"}, aiohttp.ClientTimeout(total=30)
    async with aiohttp.ClientSession(f"http://{HOST}:{port}", timeout=patience) as session:

        async def ask(path: str, *, with_token: bool = True) -> Json:
            async with session.get(path, headers=headers if with_token else None, allow_redirects=False) as response:
                reply: Json = await response.json()
                return reply

        try:
            health = await ask("/api/health", with_token=False)
        except aiohttp.ClientConnectorError:
            return [Finding("Bridge", False, f"Nothing answers on port {port}. Start it with: earpiece serve")]
        except (aiohttp.ClientError, TimeoutError, ValueError):
            health = {}
        if not isinstance(health, dict) or health.get("name") != "earpiece":
            return [Finding("Bridge", False, f"Another program has port {port}. Start Earpiece with another --port.")]
        current = health["version"] == __version__
        cure = "" if current else f" You have installed {__version__}: close the bridge and start it again."
        findings = [Finding("Bridge", current, f"Version {health['version']} is running on port {port}.{cure}")]

        pairings = await ask("/api/pairings")
        if "error" in pairings:
            cure = "Use the link that the bridge printed, and the same --data and EARPIECE_TOKEN as the bridge."
            return [*findings, Finding("Token", False, f"The bridge refuses this token. {cure}")]
        findings += [Finding("Token", True, "Accepted."), *_origins(pairings["origins"])]
        return findings + [Finding(c["name"], c["ok"], c["message"]) for c in (await ask("/api/checkup"))["checks"]]


def _origins(origins: list[str]) -> list[Finding]:
    advice = (
        "No Foundry is paired. To play there, paste the pairing code into Earpiece's settings. If Foundry is at a "
        "public http:// address, browsers will not let it reach this machine: open it at https:// or at localhost."
    )
    return [_origin(URL(origin)) for origin in origins] or [Finding("Pairing", True, advice)]


def _origin(origin: URL) -> Finding:
    if _is_loopback(origin.host or ""):
        advice = ""
    elif origin.scheme == "https":
        advice = " If it cannot connect, allow Local network access in the browser's site settings; Safari cannot."
    else:
        advice = " A browser may bar a plain http:// site from this machine: if so, use https:// or localhost."
    return Finding("Pairing", True, f"{origin} is admitted; Foundry at any other address must pair again.{advice}")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _module(given: Path | None) -> Finding:
    try:
        version = installed_version(find_user_data(given))
    except NotFound as missing:
        message = str(missing) if given else "None found on this machine. Hosted Foundry and the browser need none."
        return Finding("Foundry", given is None, message)
    if version == __version__:
        return Finding("Foundry", True, f"Module {version} is installed.")
    fault = f"The module is {version} and the bridge is {__version__}" if version else "The module is not installed"
    return Finding("Foundry", False, f"{fault}. Run: earpiece foundry install")
