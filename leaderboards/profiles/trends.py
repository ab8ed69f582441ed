"""The charts of a player's ranked games."""

from collections import Counter
from datetime import UTC, datetime, time
from statistics import median

from django.db.models import Count, DateField, QuerySet
from django.db.models.functions import Cast
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.dailies import days
from games.play.models import Game
from games.play.outcome import ON_BOARDS
from leaderboards import charts
from leaderboards.notation import duration, short_date

_WEEKS_CHARTED = 12
_WINS_CHARTED = 50


def wins_chart(games: QuerySet[Game]) -> charts.Chart | None:
    this_week = days.start_of("week", days.today())
    weeks = [this_week - 7 * back * days.DAY for back in reversed(range(_WEEKS_CHARTED))]
    recent = games.filter(played_at__gte=datetime.combine(weeks[0], time(), UTC))
    played, won = Counter[int](), Counter[int]()
    by_day = recent.values_list(Cast("played_at", DateField()))
    for day, count, wins in by_day.annotate(all=Count("*"), wins=Count("pk", filter=ON_BOARDS)):
        week = (day - weeks[0]).days // 7
        played[week] += count
        won[week] += wins
    if not played:
        return None
    title = _("Week of %(day)s: won %(won)s of %(played)s")
    columns = [
        charts.Column(
            day, title % {"day": day, "won": won[n], "played": played[n]}, played[n], won[n]
        )
        for n, day in enumerate(map(short_date, weeks))
    ]
    summary = _("Won %(won)s of %(played)s finished in the last 12 weeks.")
    return charts.bar_chart(summary % {"won": won.total(), "played": played.total()}, columns)


def times_chart(games: QuerySet[Game]) -> charts.Chart | None:
    latest = games.filter(ON_BOARDS).order_by("-played_at")[:_WINS_CHARTED]
    wins = reversed(list(latest.values_list("played_at", "wall_ms")))
    if not (points := [charts.Point(moment, ms) for moment, ms in wins if moment]):
        return None
    summary = ngettext(
        "A median of %(time)s over %(count)s win.",
        "A median of %(time)s over the last %(count)s wins.",
        len(points),
    ) % {"time": duration(int(median(point.value for point in points))), "count": len(points)}
    return charts.line_chart(summary, points, duration, charts.CLOCK_STEPS)
