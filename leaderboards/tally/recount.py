"""Works out players' rows afresh from their games, so that doing it twice changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby, product
from typing import Any

from django.db.models import Model, QuerySet

from games.accounts.models import Player
from games.dailies import days, streaks
from games.dailies.models import Attempt
from games.play.clock import to_ms
from games.play.models import Game
from games.play.outcome import COLUMNS, Counts, Ending, Outcome, outcome_of
from leaderboards.boards import rooms
from leaderboards.models import Record, Total
from leaderboards.tally import points

_FIGURES = ("played_at", "wall_ms", "moves", "score", "undo_rule", "brought", "tallied")


@dataclass(frozen=True)
class Try:
    """A ranked game that has had a move."""

    began_ms: int
    game: Any
    """Its row, of `COLUMNS` and `_FIGURES`."""
    outcome: Outcome


def recount(players: Collection[Player], suits: int) -> None:
    """The players must be locked."""
    ids = [player.pk for player in players]
    tries, wins = _tries(ids, suits), _recount_attempts(ids, suits)
    records = []
    for player in players:
        own = {"player": player, "suits": suits, "listed": player.is_listed}
        longest_days = max((attempt.streak for attempt in wins[player.pk]), default=0)
        records.append(Record(**own, longest_days=longest_days, **_figures(tries[player.pk])))
        strict = [each for each in tries[player.pk] if each.game.undo_rule == Game.UndoRule.NONE]
        if strict:
            records.append(Record(**own, undo=Game.UndoRule.NONE, **_figures(strict)))
    _store(records, ["player", "suits", "undo"])
    _add_up(players, suits, wins)


def in_play(player_ids: list[int], suits: int) -> Iterator[Try]:
    """The games that were begun, and are not won until they are."""
    return _read(Game.objects.filter(status=Game.Status.PLAYING), player_ids, suits)


def _tries(player_ids: list[int], suits: int) -> dict[int, list[Try]]:
    """In the order in which they began, so that putting a bad game aside saves no streak."""
    # Those in play are read first, so that one which ends just now is not missed.
    finished = _read(Game.objects.exclude(status=Game.Status.PLAYING), player_ids, suits)
    begun = {each.game.id: each for each in chain(in_play(player_ids, suits), finished)}
    tries = defaultdict(list)
    for each in sorted(begun.values(), key=lambda each: (each.began_ms, each.game.id)):
        tries[each.game.player].append(each)
    return tries


def _read(games: QuerySet[Game], player_ids: list[int], suits: int) -> Iterator[Try]:
    begun = games.filter(player__in=player_ids, suits=suits, ranked=True, moves__gt=0)
    rows: Iterable[Any] = begun.values_list("id", "player", *COLUMNS, *_FIGURES, named=True)
    for row in rows:
        yield Try(to_ms(row.played_at) - row.wall_ms, row, outcome_of(row))


def _figures(tries: list[Try]) -> dict[str, object]:
    """A win that came in since this tally began has not been judged yet, and waits for the next."""
    finished = [each for each in tries if each.game.tallied and each.outcome.ending != Ending.NONE]
    wins = {each.game.id: each.game for each in finished if each.outcome.on_boards}
    fastest = min(wins.values(), key=lambda game: game.wall_ms, default=None)
    own = [each for each in tries if not each.game.brought]
    stretches = groupby(each.game.id in wins for each in own)
    lengths = [len(list(games)) * won for won, games in stretches] or [0]
    return {
        "finished": len(finished),
        "won": len(wins),
        "won_with_help": sum(each.outcome.won for each in finished) - len(wins),
        "fastest_ms": fastest and fastest.wall_ms,
        "fastest_game_id": fastest and fastest.id,
        "fewest_moves": min((game.moves for game in wins.values()), default=None),
        "best_score": max((game.score for game in wins.values()), default=None),
        "streak": lengths[-1],
        "longest_wins": max(lengths),
        "last_began_ms": own[-1].began_ms if own else 0,
    }


def _recount_attempts(player_ids: list[int], suits: int) -> dict[int, list[Attempt]]:
    """Give each attempt what it has earned, and return each player's wins."""
    judged = Attempt.objects.filter(player__in=player_ids, daily__suits=suits, game__tallied=True)
    columns = [f"game__{name}" for name in (*COLUMNS, *_FIGURES, "suits", "starts_at")]
    rows = judged.select_related("daily", "game").only(*_names(Attempt), "daily__day", *columns)
    attempts = sorted(rows, key=lambda attempt: attempt.daily.day)
    wins, streak_after = defaultdict(list), dict[Attempt, int]()
    for attempt in attempts:
        if outcome_of(attempt.game).won:
            wins[attempt.player_id].append(attempt)
    for own in wins.values():
        streak_after.update(
            zip(own, streaks.lengths(_as_win(each.game) for each in own), strict=True)
        )
    changed = []
    for attempt in attempts:
        earned = _earned(attempt.game) | {"streak": streak_after.get(attempt, 0)}
        if not earned.items() <= vars(attempt).items():
            vars(attempt).update(earned)
            changed.append(attempt)
    _store(changed, ["id"])
    for day in {attempt.daily.day for attempt in changed if not days.is_closed(attempt.daily.day)}:
        rooms.announce_change(day, suits)
    return wins


def _as_win(game: Game) -> streaks.Win:
    assert game.starts_at
    assert game.played_at
    return streaks.Win(game.starts_at, game.played_at, adds=not game.brought)


def _earned(game: Game) -> dict[str, object]:
    outcome = outcome_of(game)
    timed = outcome.counts == Counts.RANKED and outcome.ending in (Ending.WON, Ending.HELD)
    worth = points.with_bonus(game.suits, game.wall_ms) if timed else points.FOR_A_WIN
    return {
        "points": worth if outcome.won else 0,
        "counts": outcome.on_boards,
        "ms": game.wall_ms if timed else None,
        "moves": game.moves if timed else None,
        "band": points.band(game.wall_ms) if timed else None,
        "unaided": timed and not game.undos,
    }


def _add_up(players: Collection[Player], suits: int, wins: dict[int, list[Attempt]]) -> None:
    earned, counts = Counter[tuple[Any, ...]](), Counter[tuple[Any, ...]]()
    for attempt, span in product(chain(*wins.values()), Total.Span.values):
        period = attempt.player_id, span, days.start_of(span, attempt.daily.day)
        earned[period] += attempt.points
        counts[period] += 1
    listed = {player.pk: player.is_listed for player in players}
    rows = Total.objects.filter(player__in=listed, suits=suits)
    stored = {
        row[:3]: row[3:] for row in rows.values_list("player", "span", "start", "points", "wins")
    }
    changed = [
        Total(
            player_id=at[0], suits=suits, span=at[1], start=at[2], listed=listed[at[0]],
            points=earned[at], wins=counts[at],
        )
        for at in sorted({*stored, *earned})
        if stored.get(at) != (earned[at], counts[at])
    ]  # fmt: skip
    _store(changed, ["player", "suits", "span", "start"])


def _store(rows: list[Any], unique: list[str]) -> None:
    if rows:
        model = type(rows[0])
        figures = [name for name in _names(model) if name not in ("id", *unique)]
        model.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=unique, update_fields=figures
        )


def _names(model: type[Model]) -> list[str]:
    return [field.name for field in model._meta.fields]
