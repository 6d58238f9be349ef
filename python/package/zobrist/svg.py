"""Boards and pieces in SVG under python-chess's names. The drawing is the package's own."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from html import escape

from zobrist._base_board import BaseBoard
from zobrist._native import Move, draw_board, piece_artwork
from zobrist._piece import WHITE, Piece
from zobrist._square_set import IntoSquareSet, SquareSet
from zobrist.pgn._commands import Arrow, as_arrow

__all__ = ["Arrow", "SvgWrapper", "board", "piece"]

_SIDE = 100
_OPENING = '<svg xmlns="http://www.w3.org/2000/svg"'


class SvgWrapper(str):
    """A document that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return self


def _document(body: str, side: int, size: int | None) -> SvgWrapper:
    sized = "" if size is None else f' width="{size:g}" height="{size:g}"'
    return SvgWrapper(f'{_OPENING}{sized} viewBox="0 0 {side} {side}" role="img">\n{body}</svg>\n')


def piece(piece: Piece, size: int | None = None) -> SvgWrapper:
    """One piece, so many pixels wide."""
    artwork, name = piece_artwork(piece.color, piece.piece_type)
    return _document(f'{artwork}<use href="#{name}"/>\n', _SIDE, size)


def board(
    board: BaseBoard | None = None,
    *,
    orientation: bool = WHITE,
    flipped: bool = False,
    lastmove: Move | None = None,
    check: int | None = None,
    arrows: Iterable[Arrow | tuple[int, int]] = (),
    fill: Mapping[int, str] | None = None,
    squares: IntoSquareSet | None = None,
    size: int | None = None,
    coordinates: bool = True,
) -> SvgWrapper:
    """A board, so many pixels wide. `fill` gives colours to squares, and `squares` get a cross."""
    orientation = orientation != flipped

    def centre(square: int) -> complex:
        rank, file = divmod(square if orientation else 63 - square, 8)
        return complex(file + 0.5, 7.5 - rank) * _SIDE

    fen = (board or BaseBoard(None)).board_fen(promoted=False)
    moved = [lastmove.from_square, lastmove.to_square] if lastmove else []
    body = draw_board(fen, orientation, moved, check).partition("\n")[2].rpartition("</svg>")[0]
    # The labels lie between the squares and the pieces.
    below, label_start, rest = body.partition("<g font-family")
    labels, label_end, pieces = rest.partition("</g>\n")
    layers = [
        below,
        *(_filled(centre(square), color) for square, color in (fill or {}).items()),
        label_start + labels + label_end if coordinates else "",
        pieces,
        *(_cross(centre(square)) for square in SquareSet(squares or 0)),
        *(_arrow(centre(a.tail), centre(a.head), a.color) for a in map(as_arrow, arrows)),
    ]
    return _document("".join(layers), 8 * _SIDE, size)


def _filled(at: complex, color: str) -> str:
    place = f'x="{at.real - _SIDE / 2:g}" y="{at.imag - _SIDE / 2:g}"'
    return f'<rect {place} width="{_SIDE}" height="{_SIDE}" fill="{escape(color)}"/>\n'


def _cross(at: complex) -> str:
    path = f"M{at.real - 25:g} {at.imag - 25:g}l50 50m0-50l-50 50"
    return f'<path d="{path}" stroke="#222" stroke-width="10" stroke-linecap="round"/>\n'


def _arrow(tail: complex, head: complex, color: str) -> str:
    if tail == head:
        ring = f'cx="{head.real:g}" cy="{head.imag:g}" r="44" fill="none" stroke-width="9"'
        return f'<circle {ring} stroke="{escape(color)}" opacity=".65"/>\n'
    length, angle = (
        abs(head - tail),
        math.degrees(math.atan2((head - tail).imag, (head - tail).real)),
    )
    path = f"M0-9H{length - 55:g}v-20l45 29l-45 29v-20H0z"
    turn = f"translate({tail.real:g} {tail.imag:g}) rotate({angle:g})"
    return f'<path d="{path}" transform="{turn}" fill="{escape(color)}" opacity=".65"/>\n'
