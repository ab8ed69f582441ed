"""An event from its lobby to its podium, with what the host can do on the way."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.events import entrants, hosting, rounds, sweeps
from games.events.models import Event, Round
from games.live.refusal import Conflict, Forbidden
from games.play.models import Game
from games.races.results import settling
from tests.events import evening
from tests.events.evening import LINE, event_of, fresh, guests, play_round, sweep, table
from tests.races import racing


@pytest.fixture
def room(db):
    return guests("Host", "Ada", "Bob", "Cat")


def test_rounds_follow_each_other_to_the_end_with_no_host(room):
    host, ada, bob, cat = room
    event = event_of(host, ada, bob, cat, rounds=2)
    assert (event.phase, sweep(event).phase) == ("lobby", "lobby")

    assert play_round(event, ada, bob).phase == "break"
    assert table(event) == [(1, "Ada", 5), (2, "Bob", 2), (3, "Cat", 0)]
    assert sweep(event).phase == "break"

    evening.make_due(event)
    assert (sweep(event).phase, event.rounds_started) == ("round", 2)
    assert play_round(event, bob, cat, ada).phase == "over"
    assert table(event) == [(1, "Bob", 8), (2, "Ada", 6), (3, "Cat", 3)]
    assert not host.games.exists()


def test_all_race_one_deal_and_each_round_has_a_fresh_one(room):
    event = event_of(*room)
    for _ in range(2):
        hosting.start(fresh(event), room[0])
        hosting.stop_round(fresh(event), room[0], None)
    deals = [set(each.race.racers.values_list("game__deal__text")) for each in Round.objects.all()]
    assert [len(each) for each in deals] == [1, 1]
    assert deals[0] != deals[1]


def test_a_start_time_starts_it_once_two_have_come(room):
    host, ada, bob, _ = room
    event = event_of(host, ada, starts_at=timezone.now())
    assert sweep(event).phase == "lobby"
    entrants.join(event.pk, bob)
    assert sweep(event).phase == "round"


def test_two_workers_that_start_a_round_at_once_start_one(transactional_db):
    event = event_of(*guests("Host", "Ada", "Bob", "Cat"), starts_at=timezone.now())
    with evening.known_deal():
        racing.together(sweeps.move_events_on, sweeps.move_events_on, lambda: rounds.start(event))
    assert Round.objects.count() == 1
    assert Game.objects.count() == 3


def test_a_worker_that_saw_the_break_before_it_was_held_starts_nothing(room):
    event = play_round(event_of(*room), room[1])
    evening.make_due(event)
    seen = Event.objects.get()
    hosting.hold(event.pk, room[0], held=True)
    with evening.known_deal():
        rounds.start(seen)
    assert fresh(event).phase == "break"


@pytest.mark.parametrize("is_heard", [True, False])
def test_a_round_is_scored_at_once_or_by_the_sweep_if_the_word_of_its_end_is_lost(
    room, django_capture_on_commit_callbacks, is_heard
):
    event = event_of(*room)
    race = evening.start(event)
    with django_capture_on_commit_callbacks(execute=is_heard):
        settling.stop(race.pk)
    assert fresh(event).phase == ("break" if is_heard else "round")
    assert sweep(event).phase == "break"


def test_a_latecomer_races_from_the_next_round(room):
    host, ada, bob, cat = room
    event = event_of(host, ada, bob)
    evening.start(event)
    entrants.join(event.pk, cat)
    assert not cat.games.exists()
    play_round(event, ada, bob)
    play_round(event, cat, bob, ada)
    assert {name: points for _, name, points in table(event)} == {"Ada": 6, "Bob": 5, "Cat": 6}


def test_a_held_break_waits_for_the_host_but_not_for_ever(room):
    event = play_round(event_of(*room), room[1])
    evening.make_due(event)
    hosting.hold(event.pk, room[0], held=True)
    assert sweep(event).phase == "break"
    assert timedelta(minutes=29) < event.next_at - timezone.now() <= hosting.LONGEST_HOLD
    hosting.hold(event.pk, room[0], held=False)
    assert fresh(event).next_at - timezone.now() <= timedelta(seconds=30)
    assert not event.held


def test_letting_go_of_a_lobby_does_not_bring_its_start_forward(room):
    tomorrow = timezone.now() + timedelta(days=1)
    event = event_of(*room, starts_at=tomorrow)
    hosting.hold(event.pk, room[0], held=True)
    hosting.hold(event.pk, room[0], held=False)
    assert fresh(event).next_at == tomorrow


def test_a_round_can_be_added_after_the_podium_and_a_double_press_adds_one(room):
    host, ada, bob, _ = room
    event = play_round(event_of(*room, rounds=1), ada, bob)
    hosting.add_round(event.pk, host, 1)
    hosting.add_round(event.pk, host, 1)
    assert (fresh(event).phase, event.rounds) == ("break", 2)
    assert play_round(event, bob, ada).phase == "over"
    assert list(event.entrants.values_list("place", flat=True)) == [2, 1, None]

    Event.objects.update(ended_at=timezone.now() - timedelta(hours=2))
    with pytest.raises(Conflict, match="has ended"):
        hosting.add_round(event.pk, host, 2)


def test_ending_during_a_round_counts_it_as_it_stands(room):
    host, ada, bob, _ = room
    event = event_of(*room)
    race = evening.start(event)
    racing.run(race, ada, LINE[:10])
    racing.run(race, bob, LINE[:40])
    hosting.end(event.pk, host)
    assert (fresh(event).phase, event.rounds) == ("over", 1)
    assert table(event) == [(1, "Bob", 5), (2, "Ada", 2), (3, "Cat", 0)]


def test_one_who_is_removed_goes_for_good_and_nobody_loses_a_point(room):
    host, ada, bob, cat = room
    event = play_round(event_of(*room), ada, bob, cat)
    race = evening.start(event)
    game = racing.game_of(race, bob)
    racing.run(race, bob, evening.LINE[:20])
    entrants.remove(event.pk, host, event.entrants.get(player=bob).pk)
    game.refresh_from_db()
    assert (game.is_over, game.practice) == (True, True)
    assert "Bob" not in racing.places(race)
    assert table(event) == [(1, "Ada", 6), (2, "Cat", 1)]
    with pytest.raises(Forbidden, match="removed"):
        entrants.join(event.pk, bob)
    racing.run(race, cat, evening.LINE[:5])
    hosting.stop_round(fresh(event), host, None)
    assert racing.places(race)["Cat"] == 1


def test_one_who_leaves_keeps_their_points_and_can_come_back(room):
    _, ada, bob, cat = room
    event = play_round(event_of(*room), ada, bob)
    entrants.leave(event.pk, ada)
    entrants.leave(event.pk, cat)
    assert table(play_round(event, bob)) == [(1, "Bob", 6), (2, "Ada", 5)]
    entrants.join(event.pk, ada)
    assert table(play_round(event, ada, bob)) == [(1, "Ada", 10), (2, "Bob", 8)]


def test_an_event_that_everyone_has_left_ends(room):
    host, ada, *_ = room
    event = play_round(event_of(host, ada), ada)
    entrants.leave(event.pk, ada)
    evening.make_due(event)
    assert sweep(event).phase == "over"


def test_a_lobby_that_nobody_came_to_ends_and_later_gives_up_its_code(room):
    event = event_of(room[0], starts_at=timezone.now() - timedelta(hours=7))
    sweeps.clear_away()
    assert (fresh(event).phase, len(event.code)) == ("over", 5)
    Event.objects.update(ended_at=timezone.now() - timedelta(days=2))
    sweeps.clear_away()
    assert fresh(event).code is None
