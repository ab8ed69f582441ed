"""Reads of events and clubs."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.events import access
from games.events.clubs import members
from games.events.locks import UNKNOWN
from games.events.models import Club, Entrant, Event, Membership, Round
from games.live.refusal import NotFound
from games.play.models import Game


def events_by_key(keys: list[str]) -> dict[str, Event]:
    return Event.objects.select_related("club", "host").in_bulk(keys, field_name="key")


def event_for(viewer: Player | None, key: str) -> Event:
    if not (event := events_by_key([key]).get(key)):
        raise NotFound(str(UNKNOWN))
    access.require_sight(viewer, event)
    return event


def event_by_code(viewer: Player | None, code: str) -> Event:
    event = Event.objects.filter(code=code).first()
    if event and access.may_see(viewer, event):
        return event
    raise NotFound(_("No event has that code. For a club’s event, sign in as one of its members."))


def coming_events(player: Player | None) -> QuerySet[Event]:
    """Those not yet over that the player hosts, is in, or could join as a member of a club.

    The ones under way come first, and then the soonest. Each says whether the player `is_in`.
    """
    if player is None:
        return Event.objects.none()
    entered = Entrant.objects.filter(player=player, status=Entrant.Status.IN)
    clubs = Membership.objects.filter(player=player).values("club")
    theirs = Q(host=player) | Q(pk__in=entered.values("event")) | Q(club__in=clubs)
    events = Event.objects.filter(theirs, ended_at=None).select_related("club")
    soonest = F("starts_at").asc(nulls_first=True)
    is_in = Exists(entered.filter(event=OuterRef("pk")))
    return events.annotate(is_in=is_in).order_by("-rounds_started", soonest, "-pk")


def past_events(player: Player) -> QuerySet[Event]:
    """Those that the player hosted or was in, and may still see."""
    entered = Entrant.objects.filter(player=player).exclude(status=Entrant.Status.REMOVED)
    clubs = Membership.objects.filter(player=player).values("club")
    theirs = Q(host=player) | Q(pk__in=entered.values("event"))
    return _played(player).filter(theirs, Q(club=None) | Q(club__in=clubs)).select_related("club")


def past_events_of(club: Club, season: int, viewer: Player) -> QuerySet[Event]:
    return _played(viewer).filter(club=club, season=season)


def round_of(game: Game, viewer: Player | None) -> Round | None:
    """A game's address can be public, so it leads only its own player to the event."""
    if game.mode != Game.Mode.RACE or not viewer or game.player_id != viewer.pk:
        return None
    found = Round.objects.filter(placings__game=game).select_related("event").first()
    return found if found and access.may_see(viewer, found.event) else None


def club_for(viewer: Player | None, key: str) -> Club:
    if viewer and key.isalnum() and (club := viewer.clubs.filter(key=key).first()):
        return club
    raise NotFound(str(members.UNKNOWN))


def club_by_invitation(invitation: str) -> Club:
    if club := Club.objects.filter(invitation=invitation).first():
        return club
    raise NotFound(str(members.UNKNOWN_INVITATION))


def _played(viewer: Player) -> QuerySet[Event]:
    """The newest first, each with its `winner` and the viewer's `own_place`."""
    placed = Entrant.objects.filter(event=OuterRef("pk"), place__isnull=False).order_by("place")
    played = Event.objects.filter(ended_at__isnull=False, rounds_scored__gt=0)
    return played.annotate(
        winner=Subquery(placed.values("player__name")[:1]),
        own_place=Subquery(placed.filter(player=viewer).values("place")[:1]),
    ).order_by("-ended_at")
