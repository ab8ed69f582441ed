"""A player's profile, and following them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.accounts.identity import current_player
from games.accounts.models import Player
from games.dailies import days
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Forbidden, NotFound
from leaderboards import following, listing, racing, statistics, tally
from leaderboards.forms import read_query
from leaderboards.models import Record


@require_safe
def profile(request: HttpRequest, key: str) -> HttpResponse:
    viewer, subject, suits = current_player(request), _player(key), read_query(request).suits
    own = viewer == subject
    if subject.deleted or (subject.banned and not own):
        raise NotFound("This account is closed.")
    tally.catch_up(subject)
    if "suits" not in request.GET:
        suits = statistics.latest_suits(subject)
    record = Record.objects.filter(player=subject, suits=suits).first() or Record()
    context = {
        "subject": subject,
        "own": own,
        "suits": suits,
        "suit_counts": SUIT_COUNTS,
        "shown": statistics.statistics_in(subject, suits),
        "record": record,
        "daily_streak": record.daily_streak(days.today()),
        "wins_chart": statistics.wins_chart(subject, suits),
        "times_chart": statistics.times_chart(subject, suits),
        "rating": subject.ratings.filter(suits=suits).first(),
        "rating_chart": racing.rating_chart(subject, suits),
        "rivals": racing.head_to_head(subject, viewer),
        "followable": not own and listing.is_listed(subject),
        "followed": viewer and viewer.follows.filter(followed=subject).exists(),
    }
    return render(request, "leaderboards/profile.html", context)


@require_safe
def followed_players(request: HttpRequest) -> HttpResponse:
    viewer = current_player(request)
    follows = following.followed_by(viewer) if viewer else []
    return render(request, "leaderboards/following.html", {"follows": follows})


@require_POST
def follow(request: HttpRequest, key: str, wanted: bool) -> HttpResponse:
    viewer, other = current_player(request), _player(key)
    if viewer is None or viewer.is_guest:
        raise Forbidden("Sign up or sign in to follow players.")
    (following.follow if wanted else following.unfollow)(viewer, other)
    return redirect("profile", key)


def _player(key: str) -> Player:
    try:
        return Player.objects.get(key=key)
    except Player.DoesNotExist:
        raise NotFound("There is no player at this address.") from None
