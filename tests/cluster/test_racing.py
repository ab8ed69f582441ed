"""Races whose racers and spectators are on different workers."""

from tests.races.racing import LINE, column, gather, listen, until_phase, until_race


def test_a_race_is_run_watched_and_settled_across_workers(cluster):
    key, (ada, bob) = gather(cluster.one)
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
