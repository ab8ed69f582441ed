"""A player's own result in a daily: where it stands, and the words to share it in."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet

from games.dailies import days
from games.dailies.models import Attempt
from games.engine.notation import write_suits
from games.engine.table import RUNS_TO_WIN
from games.play.models import Game
from leaderboards import boards, dailies, ranking
from leaderboards.writing import duration, short_date


@dataclass(frozen=True)
class DailyResult:
    game: Game
    day: date
    points: int
    streak: int
    standing: ranking.Standing | None
    """By time, among everyone. None unless the game was won."""

    @property
    def words(self) -> str:
        """Numbers alone, so that it tells nothing of the cards."""
        game = self.game
        suits = write_suits(game.suits)
        lines = [f"Spiderweb daily, {short_date(self.day)} {self.day.year}, {suits}"]
        lines.append("🟩" * game.runs + "⬜" * (RUNS_TO_WIN - game.runs))
        if game.status == Game.Status.WON:
            clean = "" if game.undos or game.hints else ", no undo or hints"
            lines.append(f"Won in {duration(game.wall_ms)} with {game.moves} moves{clean}")
        else:
            lines.append(f"{game.runs} of {RUNS_TO_WIN} runs")
        if self.streak > 1:
            lines.append(f"🔥 {self.streak} days in a row")
        return "\n".join(lines)


def result_of(
    attempt: Attempt, standing: ranking.Standing | None = None, winners: int | None = None
) -> DailyResult:
    """Call `tally.catch_up` before the attempt is read. Give what is known, to save queries."""
    daily = attempt.daily
    if attempt.ms is not None and standing is None:
        board = boards.daily(daily, winners=winners)
        standing = ranking.standing(board, attempt, board.size())
    streaks = {} if days.is_closed(daily.day) else dailies.daily_streaks(attempt.player)
    return DailyResult(
        attempt.game, daily.day, attempt.points, streaks.get(daily.suits, 0), standing
    )


def attempts() -> QuerySet[Attempt]:
    return Attempt.objects.select_related("daily", "game", "player")
