"""This computer's addresses, the likeliest to reach a phone first."""

import os
import re
from ipaddress import IPv4Address
from typing import Literal

from msgspec import Struct

LOOPBACK = "127.0.0.1"
Kind = Literal["home", "virtual", "public", "loopback"]
_LIKELIEST: list[Kind] = ["home", "virtual", "public", "loopback"]
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|bridge|lxc|lxd|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|wsl|vpn|tailscale|zerotier|wireguard|hamachi",
    re.IGNORECASE,
)


class Adapter(Struct):
    address: str
    name: str
    kind: Kind


def adapters() -> list[Adapter]:
    """The only addresses that can be shared on. EARPIECE_SHARE_ADDRESS names the one to use."""
    if only := os.environ.get("EARPIECE_SHARE_ADDRESS", "").strip():
        return ranked([("EARPIECE_SHARE_ADDRESS", only)])
    import ifaddr

    return ranked([(each.nice_name, str(ip.ip)) for each in ifaddr.get_adapters() for ip in each.ips if ip.is_IPv4])


def ranked(found: list[tuple[str, str]]) -> list[Adapter]:
    """From each adapter's name and address. A link-local address means that it has no network."""
    names = {LOOPBACK: "This computer"} | {ip: name for name, ip in found if ip != LOOPBACK}
    usable = [Adapter(ip, name, _kind(name, ip)) for ip, name in names.items() if not ip.startswith("169.254.")]
    return sorted(usable, key=lambda each: (_LIKELIEST.index(each.kind), not each.address.startswith("192.168.")))


def _kind(name: str, address: str) -> Kind:
    try:
        ip = IPv4Address(address)
    except ValueError:
        return "virtual"  # a name that the GM has given
    if ip.is_loopback:
        return "loopback"
    if ip.is_global:
        return "public"
    return "home" if ip.is_private and not _VIRTUAL.search(name) else "virtual"
