"""Players who are away hold nobody up, and those who are there get their time."""

import pytest

from games.events import absence
from games.races.terms import Terms
from tests.events import evening
from tests.events.evening import LINE, event_of, guests, sweep, table
from tests.races import racing
from tests.support import factories


@pytest.fixture
def night(db):
    """A round of 15 minutes, a minute old, in which Ada is about to finish."""
    host, ada, bob, cat = guests("Host", "Ada", "Bob", "Cat")
    event = event_of(host, ada, bob, cat, terms=Terms(1, minutes=15))
    race = evening.start(event, minutes_ago=1)
    racing.run(race, ada, LINE[:30])
    racing.run(race, bob, LINE[:5])
    absence.look(set())
    return event, race, racing.game_of(race, ada), racing.game_of(race, bob)


def look(times, open_here=()):
    for _ in range(times):
        absence.look(open_here)


def test_a_round_ends_when_it_waits_only_for_those_who_are_offline(night):
    event, _, ada, _ = night
    look(absence.LOOKS)
    assert sweep(event).phase == "round"
    factories.play(ada, ["resign"])
    look(absence.LOOKS - 1)
    assert sweep(event).phase == "round"
    look(1)
    assert sweep(event).phase == "break"
    assert table(event) == [(1, "Ada", 5), (2, "Bob", 2), (3, "Cat", 0)]


def test_a_racer_who_comes_back_on_any_worker_keeps_the_round_going(night):
    event, _, ada, bob = night
    factories.play(ada, ["resign"])
    look(absence.LOOKS - 1)
    look(1, {bob.pk})
    look(absence.LOOKS)
    assert sweep(event).phase == "round"


def test_an_open_table_with_no_move_for_five_minutes_counts_as_away(night):
    event, race, ada, bob = night
    factories.play(ada, ["resign"])
    racing.wind_on(race, minutes=6)
    race.deal.games.update(played_at=None)
    look(absence.LOOKS, {bob.pk})
    assert sweep(event).phase == "break"
