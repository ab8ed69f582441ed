"""Rate limits, full queues, and whose address is counted."""

from threading import Event

import pytest

from games.live.address import client_address
from games.live.refusal import Busy, TooFast
from games.live.threads import Lane
from games.live.throttle import Limit


def test_a_limit_is_counted_for_each_player(settings):
    settings.RATE_LIMITS = True
    limit = Limit("Too many new games.", 2, 10**9)
    for who in "ada", "ada", "bob":
        limit.spend(who)
    with pytest.raises(TooFast, match="Too many new games"):
        limit.spend("ada")


def test_a_full_lane_says_busy_at_once():
    lane, go = Lane("test", threads=1, queue=1), Event()
    jobs = [lane.submit(go.wait, 30) for _ in range(2)]
    with pytest.raises(Busy):
        lane.submit(print)
    go.set()
    assert [job.result() for job in jobs] == [True, True]


@pytest.mark.parametrize(
    ("proxies", "forwarded_for", "address"),
    [
        (0, "192.0.2.9", "127.0.0.1"),
        (1, "192.0.2.66, 192.0.2.9", "192.0.2.9"),
        (2, "192.0.2.66, 192.0.2.9, 192.0.2.1", "192.0.2.9"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::7", "2001:db8::/64"),
    ],
)
def test_only_what_a_trusted_proxy_wrote_is_believed(settings, proxies, forwarded_for, address):
    settings.PROXIES = proxies
    assert client_address("127.0.0.1", forwarded_for) == address
