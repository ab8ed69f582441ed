"""A player's figures. They are read from the row that the boards sort, so the two agree."""

from dataclasses import dataclass

from django.db.models import Max, Min, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.play.models import Game
from games.play.outcome import ON_BOARDS, outcome_of
from leaderboards.models import Record
from leaderboards.tally import recount


@dataclass(frozen=True)
class Figures:
    record: Record
    played: int
    streak: int

    @property
    def win_rate(self) -> int | None:
        return round(100 * self.record.won / self.played) if self.played else None


def figures_of(player: Player, suits: int, undo: str = "free") -> Figures:
    """Call `intake.catch_up` first. No tally hears of a game until it ends, so those are added."""
    stored = Record.objects.filter(player=player, suits=suits, undo=undo)
    record = next(iter(stored), Record())
    begun = [
        each
        for each in recount.in_play([player.pk], suits)
        if undo in ("free", each.game.undo_rule)
    ]
    interrupted = any(
        each.began_ms > record.last_began_ms and not each.game.brought for each in begun
    )
    return Figures(record, record.finished + len(begun), 0 if interrupted else record.streak)


def finished_games(player_id: int) -> QuerySet[Game]:
    return Game.objects.filter(player=player_id).exclude(status=Game.Status.PLAYING)


def ranked_games(player_id: int, suits: int, undo: str) -> QuerySet[Game]:
    """The finished games that a record counts."""
    games = finished_games(player_id).filter(suits=suits, ranked=True, moves__gt=0)
    return games if undo == "free" else games.filter(undo_rule=undo)


def latest_suits(player: Player) -> int:
    suits = finished_games(player.pk).order_by("-played_at").values_list("suits", flat=True)
    return suits.first() or player.preferences.suits


def personal_bests(game: Game) -> list[str]:
    """The records of its player that this game broke when it was won."""
    if not outcome_of(game).on_boards:
        return []
    wins = ranked_games(game.player_id, game.suits, game.undo_rule).filter(ON_BOARDS)
    earlier = wins.filter(played_at__lt=game.played_at)
    best = earlier.aggregate(ms=Min("wall_ms"), fewest=Min("moves"), most=Max("score"))
    if best["ms"] is None:
        first = ngettext("First %(suits)s-suit win", "First %(suits)s-suit win", game.suits)
        if game.undo_rule == Game.UndoRule.NONE:
            first = ngettext(
                "First %(suits)s-suit win without undo",
                "First %(suits)s-suit win without undo",
                game.suits,
            )
        return [first % {"suits": game.suits}]
    beaten = {
        _("Best time"): game.wall_ms < best["ms"],
        _("Fewest moves"): game.moves < best["fewest"],
        _("Best score"): game.score > best["most"],
    }
    return [label for label, broken in beaten.items() if broken]
