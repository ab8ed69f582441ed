"""The server knows the deal. The hints that it sends must not depend on it."""

from games.engine import deals
from games.engine.table import opening, play_line
from games.solver import solve
from tests.solver.tables import with_hidden_cards_shuffled

HINTS = 30


def test_two_games_that_differ_only_in_hidden_cards_get_the_same_hints(site):
    def follow_hints(deal):
        table, answers = ada.table(ada.new_game(4, cards=" ".join(deal))), []
        for _ in range(HINTS):
            answers.append(table.do("hint"))
            table.play([answers[-1]["move"]])
        return [(answer["move"], answer["reason"]) for answer in answers]

    ada, deal = site.visitor(), deals.numbered(617, 4)
    hints = follow_hints(deal)
    line = [move if move == "deal" else tuple(move) for move, _ in hints]
    other = with_hidden_cards_shuffled(deal, play_line(opening(deal), line, deal))
    assert follow_hints(other) == hints
    # An adviser that looked would tell the two apart.
    assert solve(opening(deal), deal).line[:HINTS] != solve(opening(other), other).line[:HINTS]
