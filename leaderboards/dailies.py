"""The deal of each day, and each player's one attempt at it."""

from dataclasses import dataclass
from datetime import date

from django.db import IntegrityError, transaction
from django.utils import timezone

from games.accounts.models import Player
from games.dailies import days
from games.dailies.models import Attempt, Daily
from games.engine.cards import SUIT_COUNTS
from games.live.refusal import Conflict
from games.play import dealing
from games.play.models import Deal, Game
from games.play.services import NEW_GAMES, create_game
from leaderboards import listing, tally
from leaderboards.lookup import one_or_none
from leaderboards.models import Record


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
    if game := one_or_none(stored.all()):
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
            listed = listing.is_listed(player)
            Attempt.objects.create(daily=daily, player=player, game=game, listed=listed)
            return game
    except IntegrityError:
        return stored.get()


def practise(player: Player, day: date, suits: int) -> Game:
    if not days.is_closed(day):
        raise Conflict("A daily deal opens for practice at 01:00 UTC on the day after.")
    NEW_GAMES.spend(player.pk)
    return create_game(player, daily_of(day, suits).deal, practice=True)


@dataclass(frozen=True)
class Today:
    suits: int
    game: Game | None
    streak: int


def today_for(player: Player | None) -> list[Today]:
    """How the player stands with each of today's deals."""
    if player is None:
        return [Today(suits, None, 0) for suits in SUIT_COUNTS]
    tally.catch_up(player)
    day = days.today()
    attempts = Attempt.objects.filter(player=player, daily__in=Daily.objects.filter(day=day))
    games = {attempt.game.suits: attempt.game for attempt in attempts.select_related("game")}
    streaks = daily_streaks(player)
    return [Today(suits, games.get(suits), streaks.get(suits, 0)) for suits in SUIT_COUNTS]


def daily_streaks(player: Player) -> dict[int, int]:
    records = Record.objects.filter(player=player)
    return {record.suits: record.daily_streak(days.today()) for record in records}
