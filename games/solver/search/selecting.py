"""Makes the best of the moves on offer into the beam's next layer."""

from games.solver.compiling import kernel, kernel_inline, signed
from games.solver.search.beam import (
    BINS,
    COMPLETES_RUN,
    NO_LIMIT,
    Beam,
    clear,
    is_new,
    record,
    row_of,
    score_of,
)
from games.solver.search.expanding import complete_run
from games.solver.search.layout import (
    CARD_BITS,
    FLOOR,
    MISPLACED,
    MOVE_BITS,
    STAY,
    Pack,
    Position,
    move_of,
    parts_of,
)
from games.solver.search.rules import relink
from games.solver.search.scoring import Prices, link_key


@kernel
def select(
    beam: Beam, offers: int, out: int, width: int, family_cap: int, prices: Prices, pack: Pack
) -> int:
    """Makes up to `width` new positions from row `out` on, best first. Returns their number.

    The cap on each family keeps the beam from filling up with variants of one idea.
    """
    rows, sizes = beam.rows, beam.family_sizes
    _sort_offers(beam, offers)
    clear(sizes)
    made = out
    for index in range(offers):
        offer = beam.sorted_offers[index]
        row, move = row_of(offer), offer & MOVE_BITS
        parent = rows[row]
        if offer & COMPLETES_RUN:
            complete_run(rows, row, made, move, prices, pack)
            key, family = rows[made].key, rows[made].family
        elif move == STAY:
            key, family = parent.key, parent.family
        else:
            key, family = _keys_after(parent, move, prices, pack)
        slot = family >> 20 & len(sizes) - 1
        if sizes[slot] >= family_cap or (move != STAY and not is_new(beam.seen, key)):
            continue
        sizes[slot] += 1
        child = rows[made]
        if not offer & COMPLETES_RUN:
            rows[made] = parent
            if move != STAY:
                _shift(child, move, prices, pack)
        if move != STAY:
            record(beam.trail, beam.notes, child, _counted(parent, move, pack))
        child.key, child.family, child.score = key, family, score_of(offer)
        made += 1
        if made - out == width:
            break
    return made - out


@kernel_inline
def _sort_offers(beam: Beam, offers: int) -> None:
    """A counting sort that lumps close scores together, and more so when there are few."""
    bins, best = beam.notes.bins, NO_LIMIT
    for index in range(offers):
        best = min(best, score_of(beam.offers[index]))
    used = min(BINS, 256 + offers // 8)
    coarseness = 3 if used < 512 else 2 if used < 1024 else 1
    for slot in range(used + 1):
        bins[slot] = 0
    for index in range(offers):
        bins[min(score_of(beam.offers[index]) - best >> coarseness, used - 1) + 1] += 1
    for slot in range(used):
        bins[slot + 1] += bins[slot]
    for index in range(offers):
        slot = min(score_of(beam.offers[index]) - best >> coarseness, used - 1)
        beam.sorted_offers[bins[slot]] = beam.offers[index]
        bins[slot] += 1


@kernel_inline
def _keys_after(position: Position, move: int, prices: Prices, pack: Pack) -> tuple[int, int]:
    card, source, target = parts_of(move)
    under, onto, top = position.under[card], position.top[target], position.top[source]
    old, new = pack.link[card, under], pack.link[card, onto]
    lifted = pack.top_key[under & CARD_BITS] - pack.top_key[top] - link_key(pack, card, under, old)
    landed = pack.top_key[top] - pack.top_key[onto] + link_key(pack, card, onto, new)
    key = position.key + prices.column_key[source] * lifted + prices.column_key[target] * landed
    return key, position.family - (pack.family_key[card] if old >= MISPLACED else 0)


@kernel_inline
def _shift(position: Position, move: int, prices: Prices, pack: Pack) -> None:
    card, source, target = parts_of(move)
    under, onto = position.under[card], position.top[target]
    relink(position, card, source, target)
    position.load[source] -= prices.link_load[pack.link[card, under]]
    position.load[target] += prices.link_load[pack.link[card, onto]]
    position.empty += signed(under == FLOOR) - signed(onto == FLOOR)


@kernel_inline
def _counted(position: Position, move: int, pack: Pack) -> int:
    """The move as a line holds it."""
    card, source, target = parts_of(move)
    count = signed(pack.rank[card]) - signed(pack.rank[position.top[source]]) + 1
    return move_of(count, source, target)
