"""A lobby whose people are on different workers."""

from tests.races.racing import LINE, column, gather, listen, until_race
from tests.support.server import Server, prepared


def test_presence_and_reactions_cross_workers_and_a_dead_workers_racers_go_offline(
    cluster, tmp_path
):
    key, (ada, bob, cat) = gather(cluster.one, 3)
    ada_hears = listen(ada, key)
    ada_hears.receive()
    with Server(prepared(tmp_path), **cluster.env) as doomed:
        bob_hears, _ = listen(bob, key, cluster.two.url), listen(cat, key, doomed.url)
        for socket in (ada_hears, bob_hears):
            until_race(socket, lambda race: all(column(race, "online")))
        bob_hears.send({"do": "react", "emoji": "😀"})
        ada_hears.until(lambda message: message.get("emoji") == "😀")
        doomed.kill()
        until_race(ada_hears, lambda race: column(race, "online") == [True, True, False])


def test_a_start_and_moves_that_redis_lost_still_arrive(cluster):
    key, (ada, bob) = gather(cluster.one)
    bob_hears = listen(bob, key, cluster.two.url)
    bob_hears.receive()
    cluster.redis.stop()
    try:
        ada.create(f"/races/{key}/start/")
        game = until_race(bob_hears, lambda race: race["you"])["racers"][0]["game"]
        ada.table(game).play(LINE[:5])
        until_race(bob_hears, lambda race: column(race, "moves") == [5, 0])
    finally:
        cluster.redis.start()
