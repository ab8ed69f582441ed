"""The names and addresses by which this machine is reached."""

import socket
from ipaddress import ip_address

import psutil


def lan_addresses() -> list[str]:
    found = [
        address.address
        for addresses in psutil.net_if_addrs().values()
        for address in addresses
        if address.family == socket.AF_INET
    ]
    return [address for address in found if not ip_address(address).is_loopback]


def own_names() -> list[str]:
    """No stranger's site can have one of these, as it could have any name that points here."""
    name = socket.gethostname().lower()
    return [name, f"{name}.local", *lan_addresses()]
