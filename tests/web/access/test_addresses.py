"""Which address the QR code carries."""

import sys
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from web.access.addresses import lan_addresses
from web.access.firewall import firewall_advice

UP, DOWN = True, False
WINDOWS = [
    ("Realtek PCIe GbE Family Controller", "Ethernet", "192.168.0.14", DOWN),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 2", "192.168.137.1", UP),
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.22.16.1", UP),
    ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "10.0.0.23", UP),
    ("Bluetooth Device (Personal Area Network)", "Bluetooth", "169.254.3.3", UP),
]
UNIX = [
    ("lo", "lo", "127.0.0.1", UP),
    ("docker0", "docker0", "172.17.0.1", DOWN),
    ("vboxnet0", "vboxnet0", "192.168.56.1", UP),
    ("unheard0", "unheard0", "192.168.49.1", UP),
    ("utun3", "utun3", "10.8.0.2", UP),
    ("en0", "en0", "10.9.0.7", UP),
]


@pytest.mark.parametrize(
    ("found", "offered"),
    [
        (WINDOWS, ["10.0.0.23", "192.168.137.1", "172.22.16.1"]),
        (UNIX, ["10.9.0.7", "192.168.49.1", "10.8.0.2", "192.168.56.1"]),
    ],
)
def test_the_wifi_comes_first_and_a_disconnected_adapter_is_left_out(monkeypatch, found, offered):
    adapters = [ifaddr.Adapter(name, model, [ifaddr.IP(ip, 24, name)]) for model, name, ip, _ in found]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=up) for _, name, _, up in found})
    assert lan_addresses() == offered


def test_on_windows_the_firewall_must_allow_public_networks_too(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert "both Private and Public for Python" in firewall_advice()
