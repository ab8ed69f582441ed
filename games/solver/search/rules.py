"""The engine's rules again, on packed positions. The engine replays whatever comes of them."""

from games.engine.deals import COLUMNS
from games.engine.table import FULL_RUN
from games.solver.compiling import kernel, kernel_inline, signed
from games.solver.search.layout import (
    ACE,
    CARD_BITS,
    KING,
    OFF_SUIT,
    SUITED,
    Pack,
    Position,
    next_in_stock,
)


@kernel_inline
def relink(position: Position, card: int, source: int, target: int) -> None:
    """Moves a card and all that lies on it, and turns up the card that it leaves."""
    top = position.top[source]
    position.top[source] = position.under[card] & CARD_BITS
    position.under[card] = position.top[target]
    position.top[target] = top


@kernel
def remove_run(position: Position, pack: Pack, column: int) -> None:
    """Takes a completed run off a column, if one lies there."""
    card = signed(position.top[column])
    for rank in range(KING):
        if pack.link[card, position.under[card]] != SUITED + rank:
            return
        card = signed(position.under[card])
    position.top[column] = position.under[card] & CARD_BITS
    position.runs += 1


@kernel_inline
def completes_run(position: Position, pack: Pack, top: int, card: int, onto: int) -> bool:
    """Whether the run from `card` to `top` would make King to Ace on the card `onto`."""
    if pack.rank[top] != ACE or pack.link[card, onto] >= OFF_SUIT:
        return False
    while pack.link[onto, position.under[onto]] < OFF_SUIT:
        onto = signed(position.under[onto])
    return signed(pack.rank[onto]) == KING


@kernel_inline
def can_fill_columns(position: Position) -> bool:
    return next_in_stock(signed(position.stock)) - FULL_RUN * position.runs >= COLUMNS


@kernel_inline
def can_deal(position: Position) -> bool:
    """Whether the table allows a deal, given that there is stock."""
    return position.empty == 0 or not can_fill_columns(position)


@kernel
def deal_row(position: Position, pack: Pack) -> None:
    row = next_in_stock(signed(position.stock))
    position.stock -= 1
    for column in range(COLUMNS):
        position.under[row + column] = position.top[column]
        position.top[column] = row + column
        remove_run(position, pack, column)
