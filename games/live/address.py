"""Which address a request or socket comes from, for rate limits."""

from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy appends one entry. What stands left of those, the client wrote itself."""
    hops = [*filter(None, forwarded_for.replace(" ", "").split(",")), peer]
    try:
        address = ip_address(hops[max(len(hops) - 1 - settings.PROXIES, 0)])
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):  # one household has a whole /64
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def request_address(request: HttpRequest) -> str:
    return client_address(request.META["REMOTE_ADDR"], request.headers.get("X-Forwarded-For", ""))


def visitor_of(request: HttpRequest) -> str:
    """Tells apart the people behind one address. Anyone can make it up, so it guards no secret."""
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME) or request_address(request)
