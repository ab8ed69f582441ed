"""Word of a change of rights is lost while Redis is away. Sockets must close all the same."""

from contextlib import contextmanager

from games.live.consumer import FORBIDDEN, RECONNECT

_CHANGE = """
from games.accounts.models import Player, User
User.objects.filter(username="Careful").update(password="another")
Player.objects.filter(games__key="%s").update(watchable=False)
Player.objects.filter(games__key="%s").update(banned=True)
"""


@contextmanager
def redis_away(cluster):
    cluster.redis.stop()
    try:
        yield
    finally:
        cluster.redis.start()


def test_no_socket_outlives_its_right_through_a_redis_outage(cluster):
    one, other = cluster.one, cluster.two.url
    shy, banned, bystander = one.visitor(), one.visitor(), one.visitor()
    leaving, thief = one.visitor().sign_up("Leaving"), one.visitor().sign_up("Careful")
    keys = {each: each.new_game(deal=617) for each in (shy, banned, bystander, leaving, thief)}
    watcher = one.visitor()
    doomed = [watcher.table(keys[shy], other)]
    doomed += [each.table(keys[each], other) for each in (banned, leaving, thief)]
    spared = [each.table(keys[bystander], other) for each in (bystander, watcher)]

    with redis_away(cluster):
        assert leaving.post("/accounts/logout/").status_code == 302
        assert one.run("shell", "-c", _CHANGE % (keys[shy], keys[banned])).returncode == 0

    assert [socket.close_code(20) for socket in doomed] == [RECONNECT] * 4
    assert watcher.socket(f"/ws/games/{keys[shy]}/", other).close_code() == FORBIDDEN
    assert "Sign in again" in thief.table(keys[thief], other).do("deal")["message"]
    assert spared[0].do("deal")["seq"] == spared[1].receive()["seq"] == 1
