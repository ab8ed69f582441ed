"""A player's own result in a daily: where it stands, and the words to share it in."""

from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.dailies.models import Attempt
from games.engine.table import RUNS_TO_WIN
from games.play.models import Game
from games.play.outcome import Ending, Outcome, outcome_of
from games.play.wording import write_suits
from leaderboards.boards import catalogue, ranking
from leaderboards.notation import duration, short_date


@dataclass(frozen=True)
class DailyResult:
    game: Game
    day: date
    points: int
    streak: int
    """As this game left it."""
    standing: ranking.Standing | None
    """By time, among everyone. None unless the game was won without help."""

    @property
    def outcome(self) -> Outcome:
        return outcome_of(self.game)

    @property
    def words(self) -> str:
        """Numbers alone, so that it tells nothing of the cards."""
        game, day = self.game, f"{short_date(self.day)} {self.day.year}"
        title = _("Spiderweb daily, %(day)s, %(suits)s")
        lines = [
            title % {"day": day, "suits": write_suits(game.suits)},
            "🟩" * game.runs + "⬜" * (RUNS_TO_WIN - game.runs),
            self._ending(),
        ]
        if self.streak > 1:
            streak = ngettext("%(count)s day in a row", "%(count)s days in a row", self.streak)
            lines.append("🔥 " + streak % {"count": self.streak})
        return "\n".join(lines)

    def _ending(self) -> str:
        game, outcome = self.game, self.outcome
        if outcome.ending == Ending.LOST:
            return _("%(runs)s of 8 runs") % {"runs": game.runs}
        if not outcome.on_boards:
            return outcome.words
        if game.undos:
            text = _("Won in %(time)s with %(moves)s moves")
        else:
            text = _("Won in %(time)s with %(moves)s moves, without undo")
        return text % {"time": duration(game.wall_ms), "moves": game.moves}


def result_of(
    attempt: Attempt, standing: ranking.Standing | None = None, winners: int | None = None
) -> DailyResult:
    """Call `intake.catch_up` before the attempt is read. Give what is known, to save queries."""
    daily = attempt.daily
    if attempt.ms is not None and standing is None:
        board = catalogue.daily(daily, winners=winners)
        standing = ranking.standing(board, attempt, board.size())
    return DailyResult(attempt.game, daily.day, attempt.points, attempt.streak, standing)


def attempt_where(**key: object) -> Attempt | None:
    attempts: QuerySet[Attempt] = Attempt.objects.select_related("daily", "game").filter(**key)
    return next(iter(attempts), None)
