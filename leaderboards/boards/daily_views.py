"""A daily's page, and the ways into its deal."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.identity import current_player, player_or_new_guest
from games.accounts.once import once
from games.dailies import attempts, calendar, days
from games.dailies.models import Daily
from games.engine.cards import SUIT_COUNTS
from games.live.reading import at_one_moment
from games.live.refusal import NotFound
from games.play.clock import to_ms
from leaderboards.boards import catalogue, daily_result, histogram, ranking
from leaderboards.forms import no_daily_then, read_query
from leaderboards.profiles import following
from leaderboards.tally import intake


@require_safe
def daily_page(
    request: HttpRequest, suits: int | None = None, day: date | None = None
) -> HttpResponse:
    today, viewer, query = days.today(), current_player(request), read_query(request)
    suits = query.suits if suits is None else suits
    day = _checked(suits, day or today)
    intake.catch_up(viewer)
    daily = Daily.objects.filter(day=day, suits=suits).first()
    among = following.circle(viewer) if query.followed else None
    with at_one_moment():
        attempt = daily and viewer and daily_result.attempt_where(daily=daily, player=viewer)
        wins = histogram.bands(daily)
        winners = sum(wins.values())
        chosen = catalogue.daily(daily, query.by, winners)
        board = ranking.page(chosen, viewer, query.page, among=among)
    standing = board.own if query.by == "time" and not query.followed else None
    changes_at = days.ends_at(day) if day == today else days.closes_at(day)
    streak_or_late = day == today and not (attempt and days.is_closed(today - days.DAY))
    context = {
        "suits": suits,
        "suit_counts": SUIT_COUNTS,
        "day": day,
        "is_today": day == today,
        "closed": days.is_closed(day),
        "changes_at": changes_at,
        "closes_at": days.closes_at(day),
        "left_ms": to_ms(changes_at) - to_ms(timezone.now()),
        "result": attempt and daily_result.result_of(attempt, standing, winners),
        "today": streak_or_late and attempts.today_for(viewer)[SUIT_COUNTS.index(suits)],
        "players": daily.attempts.count() if daily else 0,
        "winners": winners,
        "histogram": histogram.chart(wins, attempt.ms if attempt else None),
        "query": query,
        "kept": "?who=following" if query.followed else "",
        "orders": catalogue.DAILY_ORDERS,
        "board": board,
        "unplaced": following.unplaced(among, daily) if among and daily else [],
        "month": calendar.month_of(query.day or day, suits, viewer),
    }
    return render(request, "leaderboards/daily/daily.html", context)


@require_POST
def play(request: HttpRequest, suits: int) -> HttpResponse:
    _checked(suits, days.today())
    return redirect(attempts.start(player_or_new_guest(request), suits))


@require_POST
@once
def practise(request: HttpRequest, suits: int, day: date) -> HttpResponse:
    _checked(suits, day)
    return redirect(attempts.practise(player_or_new_guest(request), day, suits))


def _checked(suits: int, day: date) -> date:
    if suits not in SUIT_COUNTS:
        raise NotFound(_("There are dailies in 1, 2 and 4 suits."))
    if not days.FIRST_DAY <= day <= days.today():
        raise NotFound(no_daily_then())
    return day
