"""Points by place, and the tie-breaks of a table."""

from games.races.results.points import score_round, standings


def table(field, *rounds):
    orders = [{who: place for place, who in enumerate(order, 1)} for order in rounds]
    return [(each.place, each.who, each.points) for each in standings(field, orders)]


def test_a_round_gives_a_point_for_playing_one_for_each_beaten_and_a_bonus():
    assert table("abcde", "abcd") == [
        (1, "a", 7),
        (2, "b", 4),
        (3, "c", 2),
        (4, "d", 1),
        (5, "e", 0),
    ]


def test_a_dead_heat_shares_its_place_and_neither_beat_the_other():
    assert score_round({"a": 1, "b": 1, "c": 3}) == {"a": (1, 5), "b": (1, 5), "c": (3, 1)}


def test_places_are_counted_among_those_who_moved():
    assert score_round({"a": 2, "b": 5}) == {"a": (1, 5), "b": (2, 2)}


def test_equal_points_go_to_the_better_best_place():
    assert table("ab", "acbdefg", "cbdefga")[:2] == [(1, "b", 12), (2, "a", 11)]
    assert table("ba", "acbdefg", "cbdefag") == [(1, "a", 12), (2, "b", 12)]


def test_equal_places_go_to_the_latest_round():
    assert table("ab", "ab", "ba") == [(1, "b", 7), (2, "a", 7)]


def test_those_whom_nothing_parts_share_a_place():
    assert table("abc", "a") == [(1, "a", 4), (2, "b", 0), (2, "c", 0)]


def test_one_who_has_left_the_field_still_counts_as_beaten():
    assert table("a", "ab") == [(1, "a", 5)]
