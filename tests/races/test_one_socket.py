"""A racer's game socket can carry their race too."""

from itertools import accumulate

from games.engine.progress import progress
from games.engine.state import apply, start
from tests.cards import won_game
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
    assert table.do("deal")["seq"] == 1
    table.send({"do": "react", "emoji": "😎"})
    assert watcher.until(lambda message: message["type"] == "reaction")["emoji"] == "😎"
    table.close()
    until_race(watcher, lambda race: column(race, "online") == [False, False])


def test_a_games_address_leads_no_stranger_to_its_race(site):
    key, _ = gather(site, boards="open")
    stranger = site.visitor().socket(f"/ws/games/{start_now(key)[0]}/?race")
    assert stranger.receive()["type"] == "state"
    assert stranger.ask({"do": "react", "emoji": "😎"})["code"] == "malformed"


def test_a_move_that_changes_only_the_count_goes_to_the_rival_alone(site):
    key, (ada, bob) = gather(site)
    game, rival = start_now(key)[0], listen(bob, key)
    states = list(accumulate(LINE, apply, initial=start(won_game()["deal"])))
    plain = next(
        n for n in range(2, 99) if progress(states[n].view) == progress(states[n - 1].view)
    )
    ada.table(game).play(LINE[: plain - 1])
    table = ada.socket(f"/ws/games/{game}/?race")
    until_race(table, lambda race: column(race, "online") == [True, True])
    until_race(rival, lambda race: column(race, "online") == [True, True])
    table.send(table.request(LINE[plain - 1]))
    until_race(rival, lambda race: column(race, "moves") == [plain, 0])
    table.send({"do": "ping"})
    heard = []
    table.until(lambda message: heard.append(message) or message["type"] == "pong")
    assert all(column(each, "moves") != [plain, 0] for each in heard if each["type"] == "race")
