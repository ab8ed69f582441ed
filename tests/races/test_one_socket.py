"""A racer's game socket can carry their race too."""

from tests.races.racing import LINE, column, gather, listen, start_now, until_race


def test_a_racer_plays_follows_the_race_and_reacts_on_one_socket(site):
    key, (ada, bob) = gather(site)
    games = start_now(key)
    watcher = listen(site.visitor(), key)
    table = ada.socket(f"/ws/games/{games[0]}/?race")
    assert until_race(table)["you"] == games[0]
    assert (
        until_race(watcher, lambda race: column(race, "online") == [True, False])["watchers"] == 1
    )

    bob.table(games[1]).play(LINE[:3])
    until_race(table, lambda race: column(race, "moves") == [0, 3])
    table.send(table.request("deal") | {"id": 1})
    assert table.until(lambda message: "id" in message)["seq"] == 1
    table.send({"do": "react", "emoji": "😎"})
    assert watcher.until(lambda message: message["type"] == "reaction")["emoji"] == "😎"
    table.close()
    until_race(watcher, lambda race: column(race, "online") == [False, False])


def test_a_games_address_leads_no_stranger_to_its_race(site):
    key, _ = gather(site, boards="open")
    stranger = site.visitor().socket(f"/ws/games/{start_now(key)[0]}/?race")
    assert stranger.receive()["type"] == "state"
    assert stranger.ask({"do": "react", "emoji": "😎"})["code"] == "malformed"
