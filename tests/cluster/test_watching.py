"""Watching, with the player and the spectators on different workers."""

from tests.cards import won_game
from tests.support.server import Server, prepared


def test_spectators_count_on_every_worker_until_their_own_dies(cluster, tmp_path):
    ada = cluster.one.visitor()
    ada.table(key := ada.new_game(deal=617)).play(won_game()["moves"][:1])
    player = ada.socket(f"/ws/games/{key}/?audience")
    page = cluster.two.visitor().socket("/ws/watch/")
    with Server(prepared(tmp_path), **cluster.env) as doomed:
        for server in (cluster.one, cluster.two, doomed):
            server.visitor().table(key)
        player.until(lambda message: message.get("count") == 3)
        page.until(lambda message: "3 watching" in message["html"])
        doomed.kill()
        player.until(lambda message: message.get("count") == 2)
