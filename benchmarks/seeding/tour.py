"""The pages to time, and the seeded players who look at them."""

from django.db.models import Count

from benchmarks.seeding.world import MOST_ACTIVE
from games.accounts.models import Player, User
from games.dailies.models import Daily
from games.events import entrants, hosting
from games.events.clubs import members
from games.events.models import Club, Event
from games.races.models import Race
from games.races.terms import Terms
from leaderboards.boards import catalogue, ranking
from leaderboards.boards.views import KINDS
from tests.races import racing
from tests.support import factories


def _biggest_daily() -> Daily:
    return Daily.objects.filter(suits=1).annotate(size=Count("attempts")).latest("size")


def _ordinary() -> Player:
    """One whose time lies in the middle of the biggest daily."""
    wins = catalogue.daily(_biggest_daily()).public
    player: Player = wins.order_by("ms")[wins.count() // 2].player
    return player


def _most_active() -> Player:
    return Player.objects.get(pk=MOST_ACTIVE)


VIEWERS = {"Ordinary player": _ordinary, "Player with the most games": _most_active}


def made_administrator(player: Player) -> User:
    User.objects.filter(player=player).update(is_staff=True, is_superuser=True)
    return User.objects.get(player=player)


def _club_and_event(player: Player) -> tuple[Club, Event]:
    """With a hundred members, of whom forty have joined the event."""
    if event := Event.objects.filter(host=player).first():
        return Club.objects.get(owner=player), event
    club = members.create(player, "The office")
    others = list(Player.objects.exclude(user=None).exclude(pk=player.pk).order_by("pk")[:99])
    club.members.add(*others)
    plan = Event(name="Friday", club=club, rounds=3, break_seconds=30)
    plan.terms = Terms(1)
    event = hosting.create(plan, player, plays=True)
    for other in others[:39]:
        entrants.join(event.pk, other)
    return club, event


def _race(player: Player, club: Club) -> Race:
    """A sprint of sixteen, really played, since the seeded races have no logs to draw."""
    rivals = club.members.exclude(pk=player.pk)[:15]
    played = Race.objects.filter(kind=Race.Kind.NOW, racers__player=player).first()
    return played or racing.sprinted(player, *rivals)


def pages(player: Player) -> dict[str, str]:
    daily = _biggest_daily()
    board, day = f"/daily/1/{daily.day}/", daily.day
    last = -(-catalogue.daily(daily).public.count() // ranking.PAGE_SIZE)
    logged = player.games.filter(deal__number=617).first() or factories.win(factories.game(player))
    attempt = player.games.get(attempt__daily=daily)
    club, event = _club_and_event(player)
    race = _race(player, club)
    return {
        "Home": "/",
        "Daily": board,
        "Daily, last page": f"{board}?page={last}",
        "Daily, fewest moves": f"{board}?by=moves",
        "Daily, no undo": f"{board}?by=unaided",
        "Daily, following": f"{board}?who=following",
        "Daily, win screen": f"/games/{attempt.key}/result/",
        **{str(kind.title): f"/leaderboards/{name}/?date={day}" for name, kind in KINDS.items()},
        "Fastest wins, without undo": "/leaderboards/fastest/?undo=none",
        "Fastest wins, last page": "/leaderboards/fastest/?page=100000",
        "Fastest wins, following": "/leaderboards/fastest/?who=following",
        "Profile": f"/players/{player.key}/?suits=1",
        "Profile, without undo": f"/players/{player.key}/?suits=1&undo=none",
        "Find a player": "/players/?q=otter1",
        "Players you follow": "/following/",
        "My games": "/games/",
        "My games, filtered": "/games/?result=won&suits=4&kind=solo",
        "Replay": f"/games/{logged.key}/replay/",
        "Replay, frames": f"/games/{logged.key}/frames/",
        "Export": f"/games/{logged.key}/export/",
        "Races": "/races/new/",
        "A race's results": f"/races/{race.key}/",
        "Watch": "/watch/",
        "TV": "/watch/tv/",
        "Events": "/events/",
        "Event": f"/events/{event.key}/",
        "Event, projector": f"/events/{event.key}/projector/",
        "Event, CSV": f"/events/{event.key}/results.csv",
        "Club": f"/clubs/{club.key}/",
        "Club, members": f"/clubs/{club.key}/members/",
        "The table": f"/games/{logged.key}/",
        "Settings": "/settings/",
        "Strategy": "/strategy/",
        "Account": "/accounts/",
        "Admin, results": "/admin/leaderboards/result/",
        "Admin, held results": "/admin/leaderboards/result/?ruling__exact=held",
        "Admin, players": "/admin/accounts/player/",
        "Admin, a player by name": f"/admin/accounts/player/?q={player.name}",
    }
