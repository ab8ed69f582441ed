"""A player's own statistics, read straight from their games."""

from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, time
from statistics import median
from typing import Any

from django.db.models import Count, DateField, Max, Min, Q, QuerySet
from django.db.models.functions import Cast

from games.accounts.models import Player
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.play.models import Game
from leaderboards import charts, scoring
from leaderboards.writing import duration, short_date

_WEEKS_CHARTED = 12
WINS_CHARTED = 50


@dataclass(frozen=True)
class Statistics:
    suits: int
    played: int
    won: int
    best_ms: int | None
    fewest_moves: int | None
    best_score: int | None
    streak: int
    longest_streak: int

    @property
    def win_rate(self) -> int | None:
        return round(100 * self.won / self.played) if self.played else None


def counted_games(player_id: int) -> QuerySet[Game]:
    """Finished games, but for practice and for deals that were never touched or seen."""
    finished = Game.objects.filter(player=player_id).exclude(status=Game.Status.PLAYING)
    real = finished.filter(Q(moves__gt=0) | Q(opened=True), practice=False)
    return real.exclude(ruling=Game.Ruling.HIDDEN)


def _own_wins(player_id: int, suits: int) -> QuerySet[Game]:
    return counted_games(player_id).filter(suits=suits, status=Game.Status.WON, assisted=False)


def statistics_of(player: Player) -> list[Statistics]:
    return [statistics_in(player, suits) for suits in SUIT_COUNTS]


def statistics_in(player: Player, suits: int) -> Statistics:
    games = counted_games(player.pk).filter(suits=suits).order_by("played_at")
    wins = [status == "won" for status in games.values_list("status", flat=True)]
    bests = _bests(_own_wins(player.pk, suits))
    return Statistics(suits, len(wins), sum(wins), *bests, *scoring.win_streaks(wins))


def latest_suits(player: Player) -> int:
    suits = counted_games(player.pk).order_by("-played_at").values_list("suits", flat=True)
    return suits.first() or 1


def _bests(wins: QuerySet[Game]) -> tuple[Any, Any, Any]:
    """The time, moves and score, or three Nones."""
    best = wins.aggregate(ms=Min("clock_ms"), fewest=Min("moves"), most=Max("score"))
    return best["ms"], best["fewest"], best["most"]


def personal_bests(game: Game) -> list[str]:
    """The records of its player that this game broke when it was won."""
    wins = _own_wins(game.player_id, game.suits)
    if game.status != Game.Status.WON or not wins.filter(pk=game.pk).exists():
        return []
    ms, moves, score = _bests(wins.filter(played_at__lt=game.played_at))
    if ms is None:
        return [f"First {game.suits}-suit win"]
    beaten = {
        "Best time": game.clock_ms < ms,
        "Fewest moves": game.moves < moves,
        "Best score": game.score > score,
    }
    return [label for label, broken in beaten.items() if broken]


def wins_chart(player: Player, suits: int) -> charts.Chart | None:
    this_week = days.start_of("week", days.today())
    weeks = [this_week - 7 * back * days.DAY for back in reversed(range(_WEEKS_CHARTED))]
    since = datetime.combine(weeks[0], time(), UTC)
    recent = counted_games(player.pk).filter(suits=suits, played_at__gte=since)
    played, won = Counter[int](), Counter[int]()
    by_day = recent.values_list(Cast("played_at", DateField()), "status").annotate(games=Count("*"))
    for day, status, games in by_day:
        week = (day - weeks[0]).days // 7
        played[week] += games
        won[week] += games * (status == Game.Status.WON)
    if not played:
        return None
    columns = [
        charts.Column(label, f"Week of {label}: won {won[n]} of {played[n]}", played[n], won[n])
        for n, label in enumerate(map(short_date, weeks))
    ]
    summary = f"Won {won.total():,} of {played.total():,} in the last {_WEEKS_CHARTED} weeks."
    return charts.bar_chart(summary, columns)


def times_chart(player: Player, suits: int) -> charts.Chart | None:
    latest = _own_wins(player.pk, suits).order_by("-played_at")[:WINS_CHARTED]
    points = [
        charts.Point(short_date(moment), f"{short_date(moment)}: {duration(ms)}", ms)
        for moment, ms in reversed(list(latest.values_list("played_at", "clock_ms")))
        if moment
    ]
    if not points:
        return None
    middle = duration(int(median(point.value for point in points)))
    wins = f"the last {len(points)} wins" if len(points) > 1 else "one win"
    return charts.line_chart(
        f"A median of {middle} over {wins}.", points, duration, charts.CLOCK_STEPS
    )
