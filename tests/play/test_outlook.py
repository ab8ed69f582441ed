"""Dead ends, proved from the visible cards."""

import random

import pytest

from games.engine.choices import legal_moves
from games.engine.deals import numbered
from games.engine.progress import face_down
from games.engine.state import fold
from games.engine.table import play
from games.solver.proof.dead_end import is_dead_end
from tests.cards import table, won_game


def gets_anywhere(view, deal):
    """A plain search with the engine's own rules."""
    found, waiting = {view}, [view]
    while waiting:
        here = waiting.pop()
        for move in legal_moves(here):
            after = play(here, move, deal)
            if face_down(after) < face_down(view) or after.runs != view.runs:
                return True
            if after not in found:
                found.add(after)
                waiting.append(after)
    return False


def test_a_card_that_can_only_go_to_and_fro_is_a_dead_end_once_the_stock_is_empty():
    columns = ("# 9S 8H", "# 9C")
    assert is_dead_end(table(*columns))
    assert not is_dead_end(table(*columns, stock=1))
    assert not is_dead_end(table(*columns, "# TD"))


@pytest.mark.slow
def test_the_proof_agrees_with_a_plain_search():
    deals = [numbered(number, 4) for number in random.Random(1).sample(range(1, 9999), 40)]
    views = [fold(deal, ["deal"] * 5).view for deal in deals]
    proved = [is_dead_end(view) for view in views]
    assert proved == [not gets_anywhere(*each) for each in zip(views, deals, strict=True)]
    assert any(proved)


def test_no_table_on_the_way_to_a_win_is_a_dead_end():
    game = won_game(617, 4)
    tables = [fold(game["deal"], game["moves"][:n]).view for n in range(len(game["moves"]) + 1)]
    assert not any(map(is_dead_end, tables))


def test_the_socket_answers_for_the_table_as_it_stands(site):
    visitor = site.visitor()
    socket = visitor.table(visitor.new_game(deal=2))
    assert socket.do("outlook") == {"type": "outlook", "seq": 0, "dead_end": False}
    socket.play(["deal"] * 5)
    assert socket.do("outlook") == {"type": "outlook", "seq": 5, "dead_end": True}
