"""A player's profile, finding one, and following them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST, require_safe

from games.accounts import selectors
from games.accounts.identity import current_player, refuse_if_banned
from games.accounts.models import Player
from games.dailies.attempts import today_for
from games.engine.cards import SUIT_COUNTS
from games.live.address import request_address
from games.live.refusal import Forbidden, NotFound
from games.live.throttle import Limit
from leaderboards.forms import read_name, read_query
from leaderboards.profiles import coaching, figures, following, races, trends
from leaderboards.tally import intake

SEARCHES = Limit(gettext_noop("Too many searches from your network."), 300, 60)

_MOST_FOUND = 30


@require_safe
def profile(request: HttpRequest, key: str) -> HttpResponse:
    viewer, subject, query = current_player(request), _player(key), read_query(request)
    own = viewer == subject
    if subject.deleted or (subject.banned and not own):
        raise NotFound(_("This account is closed."))
    intake.catch_up(subject)
    suits = query.suits if request.GET.get("suits") else figures.latest_suits(subject)
    ratings = races.ratings(subject, suits)
    games = figures.ranked_games(subject.pk, suits, query.undo)
    context = {
        "subject": subject,
        "own": own,
        "suits": suits,
        "suit_counts": SUIT_COUNTS,
        "query": query,
        "shown": figures.figures_of(subject, suits, query.undo),
        "daily_streak": today_for(subject)[SUIT_COUNTS.index(suits)].streak,
        "wins_chart": trends.wins_chart(games),
        "times_chart": trends.times_chart(games),
        "coach": coaching.trend(subject, suits, viewer),
        "places": races.places(subject, suits),
        "ratings": ratings,
        "rating_chart": ratings and races.rating_chart(subject, suits, ratings[0][0]),
        "rivals": races.head_to_head(subject, viewer),
        "followable": not own and subject.is_listed,
        "followed": viewer and not own and viewer.follows.filter(followed=subject).exists(),
    }
    return render(request, "leaderboards/profiles/profile.html", context)


@require_safe
def search(request: HttpRequest) -> HttpResponse:
    found = []
    if name := read_name(request):
        SEARCHES.spend(request_address(request))
        found = selectors.members_called(name, _MOST_FOUND + 1)
    context = {
        "typed": name,
        "found": [each for each in found[:_MOST_FOUND] if each.is_listed],
        "more": len(found) > _MOST_FOUND,
    }
    return render(request, "leaderboards/profiles/search.html", context)


@require_safe
def followed_players(request: HttpRequest) -> HttpResponse:
    viewer, suits = current_player(request), read_query(request).suits
    follows = following.followed_by(viewer, suits) if viewer else []
    context = {"follows": follows, "suits": suits, "suit_counts": SUIT_COUNTS}
    return render(request, "leaderboards/profiles/following.html", context)


@require_POST
def follow(request: HttpRequest, key: str, wanted: bool) -> HttpResponse:
    viewer, other = current_player(request), _player(key)
    if viewer is None or viewer.is_guest:
        raise Forbidden(_("Sign up or sign in to follow players."))
    if wanted:
        refuse_if_banned(viewer)
    (following.follow if wanted else following.unfollow)(viewer, other)
    if "listed" in request.POST:
        return redirect(reverse("following", query={"suits": request.POST["listed"]}))
    return redirect("profile", key)


def _player(key: str) -> Player:
    try:
        return Player.objects.get(key=key)
    except Player.DoesNotExist:
        raise NotFound(_("There is no player at this address.")) from None
