"""Who may see an event or a club, and who may run one."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.events.locks import UNKNOWN
from games.events.models import Club, Event, Membership, Round
from games.live.refusal import Forbidden, NotFound
from games.play.access import Pair
from games.races.models import Race


def may_see(viewer: Player | None, event: Event) -> bool:
    if event.club_id is None:
        return True
    return bool(viewer) and Membership.objects.filter(club=event.club_id, player=viewer).exists()


def may_follow_round(viewer: Player | None, race_id: int) -> bool:
    """The rounds of a club that is gone are for those who raced in them."""
    if found := Round.objects.filter(race=race_id).select_related("event").first():
        return may_see(viewer, found.event)
    return viewer is not None and viewer.racers.filter(race=race_id).exists()


def closed_games(pairs: list[Pair]) -> list[Pair]:
    """A round's games are for those who may follow it."""
    races = Race.objects.filter(kind=Race.Kind.EVENT, deal__in={game.deal_id for _v, game in pairs})
    private = races.filter(Q(round=None) | Q(round__event__club__isnull=False))
    if not (deal_ids := set(private.values_list("deal", flat=True))):
        return []
    viewers = {viewer for viewer, _game in pairs if viewer}
    by_club = private.filter(round__event__club__members__in=viewers)
    by_seat = private.filter(round=None, racers__player__in=viewers)
    admitted = {
        *by_club.values_list("round__event__club__members", "deal"),
        *by_seat.values_list("racers__player", "deal"),
    }
    return [
        (viewer, game)
        for viewer, game in pairs
        if game.deal_id in deal_ids and (viewer and viewer.pk, game.deal_id) not in admitted
    ]


def is_host(viewer: Player | None, event: Event) -> bool:
    return viewer is not None and not viewer.banned and viewer.pk in event.host_ids


def require_sight(viewer: Player | None, event: Event) -> None:
    """An outsider is not told that a club's event exists."""
    if not may_see(viewer, event):
        raise NotFound(str(UNKNOWN))


def require_host(viewer: Player | None, event: Event) -> None:
    if not is_host(viewer, event):
        raise Forbidden(_("Only the host can do that."))


def require_owner(viewer: Player, club: Club) -> None:
    if viewer.pk != club.owner_id:
        raise Forbidden(_("Only the club’s owner can do that."))
