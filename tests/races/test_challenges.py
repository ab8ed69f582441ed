import pytest

from games.accounts.models import Player
from games.play.clock import now_ms
from games.play.models import Game
from games.races import creating
from games.races.lobby import seats
from games.races.lobby.rematch import ask_rematch
from games.races.models import Race
from games.races.results import settling
from games.races.rivals import recordings
from tests.races.racing import (
    LINE,
    column,
    listen,
    places,
    race_of,
    run,
    until_phase,
    until_race,
    wind_on,
)
from tests.support import factories
from tests.support.factories import guest, member


def won_game(name="ada", step_ms=1000):
    return factories.win(factories.game(member(name)), step_ms=step_ms)


def test_a_challenge_is_a_link_that_starts_a_race_on_the_same_cards(client, db):
    game = won_game()
    client.force_login(game.player.user)
    link = client.post(f"/games/{game.key}/challenge/").url
    assert f"http://testserver{link}" in client.get(link).text

    client.logout()
    assert "Can you beat" in client.get(link).text
    assert client.post(f"{link}take/").url == Race.objects.get().get_absolute_url()
    attempt = Game.objects.exclude(pk=game.pk).get()
    assert attempt.deal.text == game.deal.text
    assert (attempt.practice, attempt.deal.is_contested) == (True, True)
    assert not Game.objects.get(pk=game.pk).deal.is_contested


@pytest.mark.parametrize(("step_ms", "order"), [(900, (1, 2)), (1100, (2, 1))])
def test_the_recorded_run_keeps_its_time(db, step_ms, order):
    bob = guest("bob")
    race = wind_on(recordings.take_challenge(bob, won_game()), minutes=5)
    run(race, bob, LINE, step_ms)
    settling.settle(race.pk)
    assert (places(race)["bob"], places(race)["ada"]) == order
    again = ask_rematch(Race.objects.get(), bob)
    assert (again.kind, again.series, again.phase) == ("challenge", race.series, "countdown")


def test_a_run_longer_than_any_race_is_cut_at_the_deadline(client, db):
    bob = guest("bob")
    race = recordings.take_challenge(bob, won_game(step_ms=3_600_000))
    seats.leave(race.pk, bob)
    settling.settle(race.pk)
    assert race.minutes == 180
    assert "out of time" in client.get(race.get_absolute_url()).text


@pytest.mark.parametrize("state", ["in play", "deal in play", "watching off", "untouched"])
def test_no_challenge_gives_away_a_secret_deal(client, db, state):
    ada = member("ada")
    if state == "deal in play":
        game = run(race_of(ada, guest()), ada, LINE)
        client.force_login(ada.user)
    else:
        actions = {"in play": LINE[:5], "untouched": ["resign"]}.get(state, LINE)
        game = factories.play(factories.game(ada), actions)
        Player.objects.update(watchable=state != "watching off")
    link = f"/games/{game.key}/challenge/"
    answers = [client.get(link), client.post(link), client.post(f"{link}take/")]
    assert {answer.status_code for answer in answers} == {409 if state == "untouched" else 403}
    assert not Race.objects.filter(kind="challenge").exists()


def test_the_recording_is_shown_only_afterwards_and_while_watching_is_on(client, db):
    bob = guest()
    race = recordings.take_challenge(bob, won_game())
    film = f"/races/{race.key}/recording/"
    assert client.get(film).status_code == 403
    seats.leave(race.pk, bob)
    settling.settle(race.pk)
    assert len(client.get(film).json()["frames"]) == len(LINE) + 1
    Player.objects.update(watchable=False)
    assert client.get(film).status_code == 403


def test_a_recorded_run_unfolds_on_the_clock_and_never_ahead_of_it(site, monkeypatch):
    monkeypatch.setattr(creating, "COUNTDOWN_MS", 0)
    bob = guest()
    race = recordings.take_challenge(bob, won_game(step_ms=1000))
    socket = listen(site.visitor(), race.key)
    first = socket.receive()
    later = until_race(socket, lambda seen: column(seen, "moves") > column(first, "moves"))
    assert later["racers"][1]["moves"] <= 1 + (now_ms() - race.starts_ms) // 1000
    assert [later["racers"][1][name] for name in ("role", "game", "place")] == [
        "recording",
        None,
        None,
    ]

    wind_on(race, minutes=15)
    over = until_phase(socket, "over")
    assert (column(over, "place"), column(over, "progress")) == ([2, 1], [0, 100])
