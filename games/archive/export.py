"""A game as short, readable text."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise

from games.accounts.models import Player
from games.engine.cards import deck
from games.engine.deals import COLUMNS, FACE_DOWN_TOTAL
from games.engine.notation import write_action
from games.engine.table import View
from games.play import access
from games.play.models import Game
from games.play.outcome import Counts, outcome_of
from games.play.stored import log

_LINE = re.compile(r"(.{1,80})(?: |$)")  # textwrap takes ten times as long as all the rest
_WRITTEN = {code: write_action(action) for code, action in log.ACTIONS.items()}
_FULL_FACE_DOWN_ROWS = FACE_DOWN_TOTAL - FACE_DOWN_TOTAL % COLUMNS
_ROWS = list(
    pairwise(
        [
            *range(0, _FULL_FACE_DOWN_ROWS + 1, COLUMNS),
            *range(FACE_DOWN_TOTAL, len(deck(1)) + 1, COLUMNS),
        ]
    )
)


def as_text(viewer: Player | None, game: Game) -> str:
    return "\n".join([*lines(viewer, game, log.codes_of([game.pk]).get(game.pk, ())), ""])


def lines(viewer: Player | None, game: Game, codes: Sequence[int]) -> list[str]:
    """As much as the viewer may have: no moves of a deal in play, and no cards before the end."""
    access.require_table(viewer, game)
    found = [f"{name}: {value}" for name, value in _facts(game)]
    if access.may_have_cards(viewer, game):
        found += [f"Salt: {game.deal.salt}", "", "Cards:", *_rows(game)]
    if game.position:
        found += ["", "Position:", *_position(game.first_view)]
    if not game.deal.is_contested:
        moves = " ".join(map(_WRITTEN.__getitem__, codes)) or "none"
        found += ["", "Moves:", *_LINE.findall(moves)]
    return found


def cards_in_rows(game: Game) -> str:
    """The deal, with one line for each row as it is dealt."""
    return "\n".join(_rows(game))


def _rows(game: Game) -> list[str]:
    text, width = game.deal.text, len("KS ")
    return [text[width * start : width * end - 1] for start, end in _ROWS]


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
    if game.place:
        yield "Place", f"{game.place} of {game.out_of}"
    yield "Counts as", outcome_of(game).counts
    yield "Time", timedelta(seconds=game.clock_ms // 1000)
    yield "Counts", f"moves {game.moves}, undos {game.undos}, hints {game.hints}"
    yield "Score", game.score
    if deal.par:
        yield "Par", deal.par
    yield "Fingerprint", deal.fingerprint
