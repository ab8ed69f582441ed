"""A board that changes while it is being read."""

from itertools import count

import pytest
from django.db import connection

from games.play.models import Game
from leaderboards.tally import intake
from tests.leaderboards.stories import known_daily, shown, win_daily
from tests.races.racing import together
from tests.support.factories import member


@pytest.mark.parametrize("path", ["/daily/1/", "/leaderboards/fastest/"])
def test_a_win_that_is_hidden_between_any_two_queries_leaves_a_true_board(
    transactional_db, client, path
):
    known_daily()
    best = Game.objects.filter(pk=win_daily(member("ada"), 200).pk)
    win_daily(member("bo"), 300)
    intake.tally_all()

    def board_when_hidden_before(number):
        queries = count()

        def interrupt(execute, *query):
            if next(queries) == number:
                together(lambda: intake.rule(best, Game.Ruling.HIDDEN))
            return execute(*query)

        with connection.execute_wrapper(interrupt):
            return tuple(shown(client.get(path)))

    boards = set()
    for number in count():
        boards.add(board_when_hidden_before(number))
        if best.get().ruling != Game.Ruling.HIDDEN:  # the page makes no more queries than that
            break
        intake.rule(best, Game.Ruling.APPROVED)

    assert boards == {("1 ada", "2 bo"), ("1 bo",)}
