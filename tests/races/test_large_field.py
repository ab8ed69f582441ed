"""A race of more than 16, of which each viewer is sent a few lanes."""

import json

from games.races.live.messages import RacerView
from games.races.live.moment import Moment
from games.races.live.roster import LiveRacer, Roster
from games.races.timeline import Mark
from tests.races.racing import sprinted
from tests.support import factories


def field(size):
    """The racer in seat 1 leads, and each next one came as far a second later."""
    racers = []
    for seat in range(1, size + 1):
        view = RacerView(seat, "W" * 24, "guest", "h3Xk0bQm7LwA", False, None, None, seat - 1)
        racers.append(LiveRacer(view, seat, seat, [], 8))
        racers[-1].advance(Mark(seat * 1000, 1, "playing", 20, 0, 30))
    return Roster(starts_ms=1, limit_ms=180_000, racers=racers)


def seats(roster, own):
    race = json.loads(Moment(roster, 0).text_for(own and roster.racer_of(own)))
    assert (race["seat"], race["count"]) == (own, len(roster.racers))
    return [racer["seat"] for racer in race["racers"]]


def test_a_racer_gets_the_leaders_and_their_neighbours_and_a_spectator_the_first_ten():
    roster = field(200)
    assert seats(roster, 100) == [1, 2, 3, 98, 99, 100, 101, 102]
    assert seats(roster, 2) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert seats(roster, 200) == [1, 2, 3, 196, 197, 198, 199, 200]
    assert seats(roster, None) == list(range(1, 11))


def test_a_field_that_a_lobby_could_hold_is_sent_whole_in_the_order_of_its_seats():
    roster = field(16)
    roster.racer_of(16).advance(Mark(50_000, 2, "playing", 21, 0, 31))
    assert seats(roster, 9) == list(range(1, 17))
    assert [racer.view.rank for racer in roster.racers] == [*range(2, 17), 1]


def test_going_back_and_coming_again_keeps_the_time_at_which_a_figure_was_reached():
    roster = field(20)
    leader = roster.racer_of(1)
    leader.advance(Mark(60_000, 2, "playing", 19, 0, 31))
    assert seats(roster, None)[0] == 2
    leader.advance(Mark(61_000, 3, "playing", 20, 0, 32))
    assert seats(roster, None)[0] == 1


def test_a_reaction_reaches_only_those_who_have_that_lane():
    roster = field(200)
    moment = Moment(roster, 0)
    assert [each.view.seat for each in roster.racers if moment.shows(each, 100)] == [
        *range(98, 103)
    ]
    assert (moment.shows(None, 10), moment.shows(None, 11)) == (True, False)


def test_a_frame_of_the_longest_names_is_under_3_kilobytes():
    roster = field(200)
    assert max(len(Moment(roster, 300).text_for(own)) for own in (None, roster.racers[99])) < 3000


def test_the_results_take_no_more_queries_for_more_racers(
    client, db, django_assert_max_num_queries
):
    race = sprinted(*(factories.guest(f"Player {n}") for n in range(20)), moves=3)
    with django_assert_max_num_queries(8):
        assert "Player 19" in client.get(race.get_absolute_url()).text
