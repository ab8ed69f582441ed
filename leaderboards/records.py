"""Works out players' records and point totals afresh, so that doing it twice changes nothing."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, Q

from games.dailies import days
from games.dailies.models import Attempt
from games.play.clock import to_ms
from games.play.models import Deal, Game
from leaderboards import scoring
from leaderboards.models import Record, Total

BARRED = (Game.Ruling.HELD, Game.Ruling.HIDDEN)


def recount(played_days: dict[tuple[int, int], set[date]], listed: dict[int, bool]) -> None:
    """`played_days` has a key for each player and suit count to do, with the days that changed."""
    players = {player for player, _ in played_days}
    suit_counts = {suits for _, suits in played_days}
    points, tries = _daily_points(players, suit_counts), _tries(players, suit_counts)
    records, totals = [], []
    for (player, suits), own_days in played_days.items():
        own = {"player_id": player, "suits": suits, "listed": listed[player]}
        won = points[player, suits]
        records.append(Record(**own, **_bests(tries[player, suits], sorted(won))))
        for span in Total.Span:
            for start in {days.start_of(span, day) for day in own_days}:
                earned = [won[day] for day in won if days.start_of(span, day) == start]
                totals.append(
                    Total(**own, span=span, start=start, points=sum(earned), wins=len(earned))
                )
    _store(Record, records, ["player", "suits"])
    _store(Total, totals, ["player", "suits", "span", "start"])


def _daily_points(
    players: set[int], suit_counts: set[int]
) -> dict[tuple[int, int], dict[date, int]]:
    wins = Attempt.objects.filter(player__in=players, daily__suits__in=suit_counts, counts=True)
    found: dict[tuple[int, int], dict[date, int]] = defaultdict(dict)
    for player, suits, day, points in wins.values_list(
        "player", "daily__suits", "daily__day", "points"
    ):
        found[player, suits][day] = points
    return found


class _Try(NamedTuple):
    """A first go at a fresh deal."""

    began_ms: int
    game_id: int
    wall_ms: int
    counts: bool


def _tries(players: set[int], suit_counts: set[int]) -> dict[tuple[int, int], list[_Try]]:
    """In the order in which they began, so that putting a bad game aside saves no streak."""
    games = Game.objects.filter(
        Q(mode=Game.Mode.DAILY, ranked=True) | Q(mode=Game.Mode.SOLO, moves__gt=0),
        player__in=players,
        suits__in=suit_counts,
        practice=False,
        deal__kind=Deal.Kind.FRESH,
    )
    # A win that came in since this tally began has not been checked yet, and waits for the next.
    counts = Q(status=Game.Status.WON, ranked=True, tallied=True) & ~Q(ruling__in=BARRED)
    found: dict[tuple[int, int], list[_Try]] = defaultdict(list)
    for player, suits, pk, starts_at, played_at, wall_ms, good in games.values_list(
        "player",
        "suits",
        "pk",
        "starts_at",
        "played_at",
        "wall_ms",
        ExpressionWrapper(counts, BooleanField()),
    ):
        began_ms = to_ms(starts_at) if starts_at else to_ms(played_at) - wall_ms
        found[player, suits].append(_Try(began_ms, pk, wall_ms, good))
    return found


def _bests(tries: list[_Try], won_days: Sequence[date]) -> dict[str, object]:
    tries.sort()
    fastest = min(
        (each for each in tries if each.counts), key=lambda won: won.wall_ms, default=None
    )
    last_days, longest_days = scoring.day_streaks(won_days)
    return {
        "fastest_ms": fastest and fastest.wall_ms,
        "fastest_game_id": fastest and fastest.game_id,
        "longest_wins": scoring.win_streaks(each.counts for each in tries)[1],
        "longest_days": longest_days,
        "last_days": last_days,
        "last_day": won_days[-1] if won_days else None,
    }


def _store(model: type[Record | Total], rows: list[Any], unique: list[str]) -> None:
    figures = [field.name for field in model._meta.fields if field.name not in ("id", *unique)]
    model.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=unique, update_fields=figures
    )
