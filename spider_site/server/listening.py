"""The listening sockets, and the addresses at which people reach them."""

import socket
from ipaddress import ip_address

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


def addresses(listener: socket.socket) -> list[str]:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        return [f"http://{name}:{port}/" for name in ("localhost", socket.gethostname())]
    return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"]
