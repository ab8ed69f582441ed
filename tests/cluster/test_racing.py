"""Races whose racers and spectators are on different workers."""

import redis

from tests.races.racing import LINE, column, gather, listen, until_phase, until_race
from tests.support.server import Server, prepared


def test_a_race_is_run_watched_and_settled_across_workers(cluster):
    key, (ada, bob) = gather(cluster.one, boards="open")
    spectator = cluster.two.visitor()
    bob_hears = listen(bob, key, cluster.two.url)
    ada.create(f"/races/{key}/start/")
    games = column(until_phase(bob_hears, "running"), "game")
    ada_table, bob_table = ada.table(games[0]), bob.table(games[1], cluster.two.url)
    watching = spectator.table(games[0])
    assert ada_table.state["columns"] == bob_table.state["columns"]
    assert bob.socket(f"/ws/games/{games[0]}/", cluster.two.url).close_code() == 4403

    ada_table.play(LINE[:10])
    until_race(bob_hears, lambda race: column(race, "moves") == [10, 0])
    assert watching.until(lambda state: state["seq"] == 10) == ada_table.state

    ada_table.play(LINE[10:])
    bob_table.do("resign")
    for socket in (bob_hears, listen(ada, key)):
        assert column(until_phase(socket, "over"), "place") == [1, 2]


def test_quick_match_pairs_players_on_two_workers(cluster):
    seekers = [
        server.visitor().sign_up(name).socket("/ws/races/quick/1/")
        for server, name in ((cluster.one, "ada"), (cluster.two, "bob"))
    ]
    first, second = (each.until(lambda message: message["type"] == "matched") for each in seekers)
    assert first["race"] == second["race"]
    assert first["game"] != second["game"]


def test_signing_out_on_one_worker_closes_the_sockets_on_another(cluster):
    cat = cluster.one.visitor().sign_up("cat")
    table = cat.table(cat.new_game(deal=617), cluster.two.url)
    cat.post("/accounts/logout/")
    assert table.close_code() == 4000


def test_two_sites_on_one_redis_use_separate_channels(cluster, tmp_path):
    ours, other = redis.from_url(cluster.redis.url), cluster.redis.url.replace("/0", "/1")
    ada = cluster.one.visitor()
    ada.table(ada.new_game(deal=617))
    with Server(prepared(tmp_path), REDIS_URL=other) as staging:
        bob = staging.visitor()
        bob.table(bob.new_game(deal=617))
        sites = {name.partition(b"__")[0] for name in ours.pubsub_channels("*__group__*")}
    assert sites == {b"spiderweb0", b"spiderweb1"}
    ours.close()
