"""A club's pages and forms."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.identity import current_player, player_or_new_guest, refuse_if_banned
from games.accounts.models import Player
from games.accounts.once import once
from games.events import selectors
from games.events.clubs import daily_board, members, seasons
from games.events.forms import ClubForm, ClubQuery
from games.events.models import Club
from games.events.views.events import show_index


@require_POST
@once
def new(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST)
    if not form.is_valid():
        return show_index(request, form)
    player = player_or_new_guest(request)
    members.NEW_CLUBS.spend(player.pk)
    return redirect(members.create(player, form.cleaned_data["name"]))


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, invitation: str) -> HttpResponse:
    """It shows the club's name, and nothing else of it."""
    if request.method == "POST":
        return redirect(members.join(invitation, player_or_new_guest(request)))
    club, viewer = selectors.club_by_invitation(invitation), current_player(request)
    if viewer and club.members.contains(viewer):
        return redirect(club)
    return render(request, "clubs/invitation.html", {"name": club.name})


@require_safe
@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    club, viewer = _member_of(request, key)
    chosen = ClubQuery(request.GET).chosen(club, viewer)
    board = daily_board.board(club, chosen.day, chosen.suits)
    context = {
        "club": club,
        "chosen": chosen,
        "head_count": club.memberships.count(),
        "link": _invitation_link(request, club),
        "board": board,
        "has_played": any(line.player == viewer for line in board),
        "coming": selectors.coming_events(viewer).filter(club=club),
        "past": selectors.past_events_of(club, chosen.season, viewer),
        "table": seasons.table(club, chosen.season),
    }
    return render(request, "clubs/club.html", context)


@require_safe
@never_cache
def member_list(request: HttpRequest, key: str) -> HttpResponse:
    return _show_members(request, _member_of(request, key)[0])


@require_POST
def leave(request: HttpRequest, key: str) -> HttpResponse:
    club, member = _member_of(request, key)
    members.leave(club.pk, member)
    messages.success(request, _("You have left %(club)s.") % {"club": club.name})
    return redirect("events")


@require_POST
def remove(request: HttpRequest, key: str) -> HttpResponse:
    club, owner = _acting_in(request, key)
    members.remove(club.pk, owner, request.POST.get("member", "").replace("\0", ""))
    return redirect("club_members", key)


@require_POST
def hand_over(request: HttpRequest, key: str) -> HttpResponse:
    club, owner = _acting_in(request, key)
    members.hand_over(club.pk, owner, request.POST.get("member", "").replace("\0", ""))
    return redirect("club_members", key)


@require_POST
@once
def renew_invitation(request: HttpRequest, key: str) -> HttpResponse:
    club, owner = _acting_in(request, key)
    members.renew_invitation(club.pk, owner)
    messages.success(request, _("This is the new link. The old one does not work any more."))
    return redirect("club_members", key)


@require_POST
def rename(request: HttpRequest, key: str) -> HttpResponse:
    club, owner = _acting_in(request, key)
    if not (form := ClubForm(request.POST)).is_valid():
        return _show_members(request, club, form)
    members.rename(club.pk, owner, form.cleaned_data["name"])
    return redirect("club_members", key)


@require_POST
@once
def begin_season(request: HttpRequest, key: str) -> HttpResponse:
    club, owner = _acting_in(request, key)
    seasons.begin_next(club.pk, owner)
    return redirect(club)


def _show_members(request: HttpRequest, club: Club, form: ClubForm | None = None) -> HttpResponse:
    context = {
        "club": club,
        "memberships": club.memberships.select_related("player"),
        "link": _invitation_link(request, club),
        "form": form or ClubForm(initial={"name": club.name}),
    }
    return render(request, "clubs/members.html", context, status=400 if form else 200)


def _member_of(request: HttpRequest, key: str) -> tuple[Club, Player]:
    viewer = current_player(request)
    club = selectors.club_for(viewer, key)
    assert viewer
    return club, viewer


def _acting_in(request: HttpRequest, key: str) -> tuple[Club, Player]:
    club, member = _member_of(request, key)
    refuse_if_banned(member)
    return club, member


def _invitation_link(request: HttpRequest, club: Club) -> str:
    return request.build_absolute_uri(reverse("club_invitation", args=[club.invitation]))
