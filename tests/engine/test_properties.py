"""What holds at every step of seeded random games."""

from itertools import islice, product

import pytest

from games.engine.cards import lay_out
from games.engine.choices import choices
from games.engine.state import apply
from games.engine.table import IllegalMove, can_deal, opening, play, play_line
from tests.cards import hidden_places, random_game

seeds = pytest.mark.parametrize("seed", range(12))


@seeds
def test_no_card_is_lost_or_doubled(seed):
    for _, _, state in random_game(seed):
        view = state.view
        shown = [card for column in view.columns for card in column.up]
        hidden = [state.deal[place] for place in hidden_places(view)]
        assert sorted(shown + hidden + lay_out(view.runs)) == sorted(state.deal)


@seeds
def test_undo_restores_exactly_and_redo_comes_back(seed):
    for before, action, after in random_game(seed):
        assert after.view == play_line(opening(after.deal), after.line, after.deal)
        if action not in ("undo", "restart") and after.status == "playing":
            undone = apply(after, "undo")
            assert undone.view == before.view
            assert apply(undone, "redo").view == after.view


def is_accepted(state, move):
    try:
        play(state.view, move, state.deal)
    except IllegalMove:
        return False
    return True


@seeds
def test_the_legal_list_is_what_the_engine_accepts(seed):
    for _, _, state in islice(random_game(seed), 0, None, 7):
        legal, best = choices(state.view)
        every = product(range(-1, 11), range(-1, 11), range(15))
        assert sorted(legal) == [move for move in every if is_accepted(state, move)]
        assert can_deal(state.view) == is_accepted(state, "deal")
        assert set(best) <= set(legal)
        assert len({(source, count) for source, _, count in best}) == len(best)
