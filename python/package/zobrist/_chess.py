"""The names that python-chess has at its top level."""

from typing import Final

__all__ = ["BISHOP", "BLACK", "KING", "KNIGHT", "PAWN", "QUEEN", "ROOK", "SQUARE_NAMES", "WHITE"]

WHITE: Final = True
BLACK: Final = False

PAWN: Final = 1
KNIGHT: Final = 2
BISHOP: Final = 3
ROOK: Final = 4
QUEEN: Final = 5
KING: Final = 6

SQUARE_NAMES: Final = tuple(file + rank for rank in "12345678" for file in "abcdefgh")
