"""A daily's page, and the ways into its deal."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.models import Player
from games.accounts.once import once
from games.dailies import calendar, days
from games.dailies.models import Daily
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import NotFound
from games.play.clock import to_ms
from games.play.models import Game
from leaderboards import boards, dailies, ranking, results, spread, tally
from leaderboards.forms import read_query
from leaderboards.lookup import one_or_none


@require_safe
def daily_page(request: HttpRequest, suits: int = 1, day: date | None = None) -> HttpResponse:
    today, viewer, query = days.today(), current_player(request), read_query(request)
    day = _checked(suits, day or today)
    tally.catch_up(viewer)
    daily = Daily.objects.filter(day=day, suits=suits).first()
    attempt = (
        daily and viewer and one_or_none(results.attempts().filter(daily=daily, player=viewer))
    )
    wins = spread.bands(daily)
    winners = sum(wins.values())
    ordered = boards.daily(daily, query.by, winners)
    board = ranking.page(ordered, viewer, query.page, followed=query.followed)
    standing = board.own if query.by == "time" and not query.followed else None
    changes_at = days.ends_at(day) if day == today else days.closes_at(day)
    context = {
        "suits": suits,
        "suit_counts": SUIT_COUNTS,
        "day": day,
        "is_today": day == today,
        "closed": days.is_closed(day),
        "changes_at": changes_at,
        "left_ms": to_ms(changes_at) - to_ms(timezone.now()),
        "result": attempt and results.result_of(attempt, standing, winners),
        "streak": dailies.daily_streaks(viewer).get(suits, 0) if viewer and not attempt else 0,
        "late_game": _yesterdays_open_game(viewer, suits) if day == today else None,
        "players": daily.attempts.count() if daily else 0,
        "winners": winners,
        "spread": spread.chart(wins, attempt.ms if attempt else None),
        "query": query,
        "orders": boards.DAILY_ORDERS,
        "board": board,
        "month": calendar.month_of(query.day or day, suits, viewer),
    }
    return render(request, "leaderboards/daily.html", context)


@require_POST
def play(request: HttpRequest, suits: int) -> HttpResponse:
    _checked(suits, days.today())
    return redirect(dailies.start(player_or_new_guest(request), suits))


@require_POST
@once
def practise(request: HttpRequest, suits: int, day: date) -> HttpResponse:
    _checked(suits, day)
    return redirect(dailies.practise(player_or_new_guest(request), day, suits))


def _checked(suits: int, day: date) -> date:
    if suits not in SUIT_COUNTS:
        raise NotFound("There are dailies in 1, 2 and 4 suits.")
    if not days.FIRST_DAY <= day <= days.today():
        raise NotFound(f"Dailies run from {days.FIRST_DAY} until today, in UTC.")
    return day


def _yesterdays_open_game(viewer: Player | None, suits: int) -> Game | None:
    yesterday = days.today() - days.DAY
    if viewer is None or days.is_closed(yesterday):
        return None
    attempts = results.attempts().filter(player=viewer, daily__day=yesterday, daily__suits=suits)
    attempt = one_or_none(attempts.filter(game__status=Game.Status.PLAYING))
    return attempt.game if attempt else None
