"""Translates between the engine's tables and moves and those of the search."""

from collections.abc import Iterable

import numpy as np

from games.engine import deals
from games.engine.cards import DECK_SIZE, SUITS, lay_out
from games.engine.deals import Deal
from games.engine.table import FULL_RUN, Move, View
from games.solver.compiling import Array, kernel, kernel_entry
from games.solver.search import layout
from games.solver.search.layout import (
    CARD_BITS,
    FACE_DOWN,
    FLOOR,
    PACK,
    POSITION,
    UNKNOWN_FACE,
    Pack,
)

FACES = {card: face for face, card in enumerate(lay_out(SUITS))}
_FACE_COUNT = UNKNOWN_FACE + 1


def _links_by_face() -> tuple[Array, Array, Array]:
    """The link of each face on each face-up face, on each face-down face, and on the floor."""
    suit, rank = np.divmod(np.arange(_FACE_COUNT), FULL_RUN)
    rank[UNKNOWN_FACE] = FULL_RUN // 2
    gap = rank[None, :] - rank[:, None]
    fit = np.where(suit[None, :] == suit[:, None], layout.SUITED, layout.OFF_SUIT)
    up = np.select([gap == 1, gap > 1], [fit, layout.ON_HIGHER], layout.ON_LOWER)
    down = np.select(
        [gap == 1, gap > 1], [layout.ON_DOWN_FIT, layout.ON_DOWN], layout.ON_DOWN_LOWER
    )
    up[UNKNOWN_FACE, :] = up[:, UNKNOWN_FACE] = layout.ON_LOWER
    down[UNKNOWN_FACE, :] = down[:, UNKNOWN_FACE] = layout.ON_DOWN
    return up + rank[:, None], down + rank[:, None], layout.ON_FLOOR + rank


def random_keys(seed: int, *shape: int) -> Array:
    return np.random.default_rng(seed).integers(-(2**63), 2**63 - 1, shape, np.int64) | 1


_LINK_UP, _LINK_DOWN, _LINK_FLOOR = _links_by_face()
_CARD_KEYS, _UNDER_KEYS, _TOP_KEYS, _FAMILY_KEYS = random_keys(1, 4, 2 * FACE_DOWN)
_BLANK_PACK = np.zeros(1, PACK)
_BLANK_PACK["face"] = UNKNOWN_FACE
_BLANK_PACK["under_key"] = _UNDER_KEYS
_BLANK_PACK["top_key"] = _TOP_KEYS[: FLOOR + 1]
_BLANK_PACK["family_key"] = _FAMILY_KEYS[:DECK_SIZE]


def pack_table(view: View, deal: Deal | None) -> tuple[Array, Array]:
    """A position and its pack, each an array of one. Without a deal, hidden cards are unknown."""
    faces: list[int] = []
    under: list[int] = []
    top = []
    for place, column in enumerate(view.columns):
        below = FLOOR
        for depth in range(column.down):
            faces.append(FACES[deals.face_down_card(deal, place, depth)] if deal else UNKNOWN_FACE)
            under.append(below)
            below = FACE_DOWN + len(under) - 1
        for card in column.up:
            faces.append(FACES[card])
            under.append(below)
            below = len(under) - 1
        top.append(below & CARD_BITS)
    faces += [UNKNOWN_FACE] * (DECK_SIZE - len(faces))
    if deal:
        stock = deals.stock_cards(deal, view.stock)
        faces[DECK_SIZE - len(stock) :] = map(FACES.__getitem__, stock)

    position = np.zeros(1, POSITION)
    position["under"][0, : len(under)] = under
    position["top"], position["runs"], position["stock"] = top, len(view.runs), view.stock
    return position, pack_of(faces)


def pack_of(faces: list[int]) -> Array:
    pack = _BLANK_PACK.copy()
    _set_faces(pack[0], np.array(faces))
    return pack


def unpack_line(codes: Iterable[int]) -> tuple[Move, ...]:
    return tuple(
        "deal" if code == layout.DEAL else (code >> 8 & 15, code >> 12, code & 255)
        for code in codes
    )


@kernel_entry
def _set_faces(pack: Pack, faces: Array) -> None:
    for card in range(DECK_SIZE):
        set_face(pack, card, faces[card])


@kernel
def set_face(pack: Pack, card: int, face: int) -> None:
    """Tells the search what a card is, or hides it again."""
    pack.face[card] = face
    pack.rank[card] = layout.UNKNOWN_RANK if face == UNKNOWN_FACE else face % FULL_RUN
    # Twin cards share keys, so positions that differ only by a swap of twins count as one.
    pack.card_key[card] = _CARD_KEYS[face]
    pack.under_key[card] = _UNDER_KEYS[face]
    pack.top_key[card] = _TOP_KEYS[face]
    pack.link[card, FLOOR] = _LINK_FLOOR[face]
    for other in range(DECK_SIZE):
        other_face = pack.face[other]
        pack.link[card, other] = _LINK_UP[face, other_face]
        pack.link[other, card] = _LINK_UP[other_face, face]
        pack.link[card, FACE_DOWN + other] = _LINK_DOWN[face, other_face]
        pack.link[other, FACE_DOWN + card] = _LINK_DOWN[other_face, face]
