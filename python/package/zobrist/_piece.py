"""Colours, piece types and pieces."""

import dataclasses as _dataclasses

Color = bool
PieceType = int

WHITE, BLACK = COLORS = [True, False]
COLOR_NAMES = ["black", "white"]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = PIECE_TYPES = list(range(1, 7))
PIECE_SYMBOLS = [None, *"pnbrqk"]
PIECE_NAMES = [None, "pawn", "knight", "bishop", "rook", "queen", "king"]
UNICODE_PIECE_SYMBOLS = dict(zip("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚", strict=True))


def piece_symbol(piece_type: int) -> str:
    """The small letter of a piece type."""
    return str(PIECE_SYMBOLS[piece_type])


def piece_name(piece_type: int) -> str:
    """A name such as "knight"."""
    return str(PIECE_NAMES[piece_type])


@_dataclasses.dataclass(frozen=True, slots=True, repr=False)
class Piece:
    """A piece type with a colour."""

    piece_type: int
    color: bool

    @classmethod
    def from_symbol(cls, symbol: str) -> "Piece":
        """The piece with this letter in a FEN, or raises ValueError."""
        if symbol not in UNICODE_PIECE_SYMBOLS:
            raise ValueError(f"{symbol!r} is not the letter of a piece")
        return cls(PIECE_SYMBOLS.index(symbol.lower()), symbol.isupper())

    def symbol(self) -> str:
        """Its letter, which is a capital for White."""
        letter = piece_symbol(self.piece_type)
        return letter.upper() if self.color else letter

    def unicode_symbol(self, *, invert_color: bool = False) -> str:
        """Its figurine. The other side's suits a dark background."""
        return UNICODE_PIECE_SYMBOLS[self.symbol().swapcase() if invert_color else self.symbol()]

    def __hash__(self) -> int:
        return self.piece_type + (-1 if self.color else 5)

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"

    def __str__(self) -> str:
        return self.symbol()

    def _repr_svg_(self) -> str:
        from zobrist import svg

        return svg.piece(self, size=45)


# The native board hands out these.
_PIECES = [Piece(piece_type, color) for color in COLORS for piece_type in PIECE_TYPES]
