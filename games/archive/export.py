"""A game as short, readable text."""

import textwrap
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

from games.accounts.models import Player
from games.engine.deals import COLUMNS, FACE_DOWN_TOTAL
from games.engine.notation import write_action
from games.engine.table import View
from games.play import access, log
from games.play.models import Game
from games.play.outcome import Counts, outcome_of

_WIDTH = 80
_FULL_FACE_DOWN_ROWS = FACE_DOWN_TOTAL - FACE_DOWN_TOTAL % COLUMNS


def as_text(viewer: Player | None, game: Game) -> str:
    """As much as the viewer may have: no moves of a deal in play, and no cards before the end."""
    access.require_table(viewer, game)
    parts = ["\n".join(f"{name}: {value}" for name, value in _facts(game))]
    if access.may_have_cards(viewer, game):
        parts[0] += f"\nSalt: {game.deal.salt}"
        parts.append(f"Cards:\n{cards_in_rows(game)}")
    if game.position:
        parts.append("\n".join(["Position:", *_position(game.first_view)]))
    if not game.deal.is_contested:
        moves = " ".join(write_action(each.action) for each in log.read(game.pk))
        parts.append(f"Moves:\n{textwrap.fill(moves or 'none', _WIDTH)}")
    return "\n\n".join(parts) + "\n"


def cards_in_rows(game: Game) -> str:
    """The deal, with one line for each row as it is dealt."""
    cards = game.deal.cards
    starts = [
        *range(0, _FULL_FACE_DOWN_ROWS + 1, COLUMNS),
        *range(FACE_DOWN_TOTAL, len(cards) + 1, COLUMNS),
    ]
    return "\n".join(" ".join(cards[start:end]) for start, end in pairwise(starts))


def _position(view: View) -> Iterator[str]:
    for number, column in enumerate(view.columns, 1):
        yield " ".join([f"{number}:", *["--"] * column.down, *column.up])
    yield f"Deals left: {view.stock}"
    yield f"Runs: {' '.join(view.runs) or 'none'}"


def _facts(game: Game) -> Iterator[tuple[str, object]]:
    deal = game.deal
    yield "Spiderweb game", game.key
    yield "Player", " ".join(game.player.name.split())
    yield "Date", f"{game.created_at:%Y-%m-%d %H:%M} UTC"
    yield "Mode", game.mode
    yield "Suits", game.suits
    yield "Deal", deal.number or deal.kind
    yield "Ranked", "yes" if outcome_of(game).counts == Counts.RANKED else "no"
    yield "Undo", game.undo_rule
    yield "Result", game.status
    yield "Time", timedelta(seconds=game.clock_ms // 1000)
    yield "Counts", f"moves {game.moves}, undos {game.undos}, hints {game.hints}"
    yield "Score", game.score
    if deal.par:
        yield "Par", deal.par
    yield "Fingerprint", deal.fingerprint
