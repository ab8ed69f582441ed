"""The deal of each day, each player's one attempt at it, and how they stand today."""

from dataclasses import dataclass
from datetime import date

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.dailies import days, streaks
from games.dailies.models import Attempt, Daily
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Conflict
from games.play import dealing
from games.play.models import Deal, Game
from games.play.services import NEW_GAMES, create_game

_DAYS_A_STREAK_CAN_WAIT = 4
"""From a day whose deal was won, to the last on which an attempt to follow it can be open."""


def daily_of(day: date, suits: int) -> Daily:
    """Dealt when it is first played. Of those who deal at once, all get the first one stored."""
    stored = Daily.objects.filter(day=day, suits=suits).select_related("deal")
    if daily := stored.first():
        return daily
    deal = dealing.fresh_deal(suits)
    deal.shown_to, deal.closes_at = Deal.Audience.NOBODY, days.closes_at(day)
    try:
        with transaction.atomic():
            deal.save()
            return Daily.objects.create(day=day, suits=suits, deal=deal)
    except IntegrityError:
        return stored.get()


def start(player: Player, suits: int) -> Game:
    """The player's attempt at today's deal: the same one each time. A new one starts its clock."""
    daily = daily_of(days.today(), suits)
    stored = Game.objects.filter(attempt__player=player, attempt__daily=daily)
    if game := next(iter(stored.all()), None):  # `first` would order by id, past the index
        return game
    try:
        with transaction.atomic():
            game = create_game(
                player,
                daily.deal,
                mode=Game.Mode.DAILY,
                ranked=True,
                starts_at=timezone.now(),
                deadline=daily.deal.closes_at,
            )
            Attempt.objects.create(daily=daily, player=player, game=game, listed=player.is_listed)
            return game
    except IntegrityError:
        return stored.get()


def practise(player: Player, day: date, suits: int) -> Game:
    if not days.is_closed(day):
        raise Conflict(_("A daily deal opens for practice at 01:00 UTC on the day after."))
    NEW_GAMES.spend(player.pk)
    return create_game(player, daily_of(day, suits).deal, practice=True)


@dataclass(frozen=True)
class Today:
    suits: int
    game: Game | None
    late_game: Game | None
    """Yesterday's, while it can still be finished."""
    streak: int


def today_for(player: Player | None) -> list[Today]:
    """How the player stands with each of today's deals."""
    recent = Daily.objects.filter(day__gte=days.today() - _DAYS_A_STREAK_CAN_WAIT * days.DAY)
    own = Attempt.objects.filter(player=player, daily__in=recent).select_related("daily", "game")
    attempts = sorted(own, key=lambda attempt: attempt.daily.day) if player else []
    return [
        _today(suits, [attempt for attempt in attempts if attempt.daily.suits == suits])
        for suits in SUIT_COUNTS
    ]


def _today(suits: int, attempts: list[Attempt]) -> Today:
    today = days.today()
    games = {attempt.daily.day: attempt.game for attempt in attempts}
    in_play = {
        day: game for day, game in games.items() if not (game.is_over or days.is_closed(day))
    }
    wins = [attempt for attempt in attempts if attempt.points]
    last_win = max((win.game.played_at for win in wins if win.game.played_at), default=None)
    moment = min([timezone.now(), *(game.starts_at for game in in_play.values() if game.starts_at)])
    streak = wins[-1].streak if last_win and streaks.lives(last_win, moment) else 0
    return Today(suits, games.get(today), in_play.get(today - days.DAY), streak)
