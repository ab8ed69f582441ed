"""A club's season: each of its events counts as one round of a table."""

from collections import defaultdict

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.events.clubs import members
from games.events.models import Club, Entrant
from games.live.refusal import Conflict
from games.races.results import points
from games.races.results.points import Standing


def table(club: Club, season: int) -> list[Standing[Player]]:
    """Everyone who scored in it, former members too."""
    placed = Entrant.objects.filter(
        event__club=club, event__season=season, event__ended_at__isnull=False, place__isnull=False
    )
    events: dict[int, dict[Player, int]] = defaultdict(dict)
    rows = list(placed.order_by("event__ended_at", "pk").values_list("event", "player", "place"))
    players = Player.objects.in_bulk({player_id for _event, player_id, _place in rows})
    for event_id, player_id, place in rows:
        events[event_id][players[player_id]] = place or 0
    return points.standings(players.values(), list(events.values()))


@transaction.atomic
def begin_next(club_id: int, owner: Player) -> None:
    club = members.lock_as_owner(club_id, owner)
    if not club.events.filter(season=club.season, rounds_scored__gt=0).exists():
        raise Conflict(_("No event has been played in this season yet."))
    club.season += 1
    club.save()
