"""Where other devices can reach this machine."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr
import psutil

EVERY_INTERFACE = ("0.0.0.0", "::")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vmware", "vbox", "virtual", "bridge", "bluetooth")
VPN_ADAPTERS = ("tun", "tap", "wg", "wireguard", "tailscale", "zt", "vpn", "ppp")


def as_ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(name.strip("[]"))
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def is_loopback(name: str) -> bool:
    address = as_ip(name)
    return address.is_loopback if address else name.lower() == "localhost"


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, with the likeliest to be on the home Wi-Fi first."""
    ranked = []
    disconnected = {name for name, link in psutil.net_if_stats().items() if not link.isup}
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or ip.nice_name in disconnected:
                continue
            address = IPv4Address(ip.ip)
            if address.is_loopback or address.is_link_local or address.is_unspecified:
                continue
            names = f"{adapter.nice_name} {ip.nice_name}".lower()  # Windows has a model, and a name such as Wi-Fi
            virtual = any(word in names for word in VIRTUAL_ADAPTERS + VPN_ADAPTERS)
            # The router has the first address of a home network. A computer has it on networks of its own making.
            own_network = ip.ip.endswith(".1")
            ranked.append((virtual, own_network, not address.is_private, not ip.ip.startswith("192.168."), ip.ip))
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))


@dataclass
class Site:
    """The interface and ports that the server ended up on."""

    host: str = "127.0.0.1"
    port: int = 0
    secure_port: int | None = None

    @property
    def own_url(self) -> str:
        return _url("http", "127.0.0.1" if self.host in EVERY_INTERFACE else self.host, self.port)

    def lan_names(self) -> list[str]:
        if self.host in EVERY_INTERFACE:
            return lan_addresses()
        return [] if is_loopback(self.host) else [self.host]

    def lan_urls(self, secure: bool = False) -> list[str]:
        scheme, port = ("https", self.secure_port) if secure else ("http", self.port)
        return [_url(scheme, name, port) for name in self.lan_names()] if port else []


def _url(scheme: str, name: str, port: int) -> str:
    return f"{scheme}://[{name}]:{port}" if ":" in name else f"{scheme}://{name}:{port}"
