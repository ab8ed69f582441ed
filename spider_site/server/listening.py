"""The listening sockets, and the addresses at which people reach them."""

import socket
from ipaddress import ip_address

from spider_site.server.hosts import lan_addresses

# The default of 50 cannot take thousands of browsers that reconnect at once.
BACKLOG = 4096


def listen(host: str, port: int, workers: int) -> list[socket.socket]:
    """One socket for each worker, all on one port. The kernel shares connections among them."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A plain bind fails on a port in use, where SO_REUSEPORT would join another server on it.
    first = socket.create_server((host, port), family=family, backlog=BACKLOG)
    if workers == 1:
        return [first]
    with first:
        address = first.getsockname()
    return [
        socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=True)
        for _ in range(workers)
    ]


def is_loopback(listener: socket.socket) -> bool:
    return ip_address(listener.getsockname()[0]).is_loopback


def addresses(host: str, listener: socket.socket) -> list[str]:
    """`host` is what the operator typed. Phones seldom know a machine by its name."""
    bound, port = listener.getsockname()[:2]
    names = ["localhost", *lan_addresses()] if ip_address(bound).is_unspecified else [host]
    return [
        f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/" for name in names
    ]
