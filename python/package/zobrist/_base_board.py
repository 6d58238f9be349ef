"""The pieces on a board."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from zobrist._bitboards import BB_ALL, flip_vertical
from zobrist._errors import InvalidPositionError
from zobrist._native import BoardCore, Position
from zobrist._piece import WHITE, Piece
from zobrist._square_set import IntoSquareSet, SquareSet, mask_of
from zobrist._squares import FILE_NAMES, FILES, RANK_NAMES, RANKS

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["STARTING_BOARD_FEN", "BaseBoard"]

STARTING_BOARD_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"


class BaseBoard(BoardCore):
    """Any arrangement of pieces. None gives an empty board. A change clears the move stack."""

    _variant: ClassVar[str | None] = None

    def __init__(self, board_fen: str | None = STARTING_BOARD_FEN) -> None:
        if board_fen is not None:
            self.set_board_fen(board_fen)

    @classmethod
    def empty(cls) -> Self:
        """A board without pieces."""
        return cls(None)

    @classmethod
    def from_chess960_pos(cls, scharnagl: int) -> Self:
        """The Chess960 start position with this number, from 0 to 959."""
        board = cls.empty()
        board.set_chess960_pos(scharnagl)
        return board

    def _by_type(self) -> list[int]:
        return [self.pawns, self.knights, self.bishops, self.rooks, self.queens, self.kings]

    def clear_board(self) -> None:
        """Takes all the pieces off."""
        self._set_pieces(0, [0] * 6, 0)

    def reset_board(self) -> None:
        """Puts the pieces where they start."""
        self.set_board_fen(STARTING_BOARD_FEN)

    def set_board_fen(self, fen: str) -> None:
        """Takes the pieces from the first field of a FEN, or raises InvalidPositionError."""
        if len(fen.split()) != 1:
            raise InvalidPositionError(f"expected only the first field of a FEN, not {fen!r}")
        other = BaseBoard(None)
        other._read(fen)
        self._set_pieces(other.occupied_co[WHITE], other._by_type(), 0)

    def set_piece_map(self, pieces: Mapping[int, Piece]) -> None:
        """Takes the pieces from a mapping such as piece_map() gives."""
        self.clear_board()
        for square, piece in pieces.items():
            self.set_piece_at(square, piece)

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Puts the pieces as in the Chess960 start position with this number."""
        self.set_board_fen(Position.from_chess960_pos(scharnagl).fen().split()[0])

    def chess960_pos(self) -> int | None:
        """The number of the Chess960 start position that has these pieces, or None."""
        start = self.board_fen() + " "
        numbers = range(960) if self.piece_count() == 32 else ()
        return next(
            (n for n in numbers if Position.from_chess960_pos(n).fen().startswith(start)), None
        )

    def piece_count(self) -> int:
        """The number of pieces."""
        return self.occupied.bit_count()

    def pieces(self, piece_type: int, color: bool) -> SquareSet:
        """The squares of one side's pieces of one type."""
        return SquareSet(self.pieces_mask(piece_type, color))

    def attacks(self, square: int) -> SquareSet:
        """The squares that the piece on a square attacks, even if it is pinned."""
        return SquareSet(self.attacks_mask(square))

    def attackers(
        self, color: bool, square: int, occupied: IntoSquareSet | None = None
    ) -> SquareSet:
        """The squares of one side's pieces that attack a square. `occupied` says which block."""
        blockers = None if occupied is None else mask_of(occupied)
        return SquareSet(self.attackers_mask(color, square, blockers))

    def is_attacked_by(
        self, color: bool, square: int, occupied: IntoSquareSet | None = None
    ) -> bool:
        """Whether attackers() has any."""
        blockers = None if occupied is None else mask_of(occupied)
        return self.attackers_mask(color, square, blockers) != 0

    def pin(self, color: bool, square: int) -> SquareSet:
        """The line to which a square is pinned against a side's king, or else all squares."""
        return SquareSet(self.pin_mask(color, square))

    def is_pinned(self, color: bool, square: int) -> bool:
        """Whether a square is pinned against a side's king."""
        return self.pin_mask(color, square) != BB_ALL

    def apply_transform(self, f: Callable[[int], int]) -> None:
        """Moves the pieces by a function of bitboards, such as flip_horizontal."""
        self._set_pieces(
            f(self.occupied_co[WHITE]), list(map(f, self._by_type())), f(self.promoted)
        )

    def apply_mirror(self) -> None:
        """Flips the board vertically, and swaps the colours."""
        self.apply_transform(flip_vertical)
        self._set_pieces(self.occupied_co[not WHITE], self._by_type(), self.promoted)

    def transform(self, f: Callable[[int], int]) -> Self:
        """A copy after apply_transform()."""
        board = self.copy()
        board.apply_transform(f)
        return board

    def mirror(self) -> Self:
        """A copy after apply_mirror()."""
        board = self.copy()
        board.apply_mirror()
        return board

    def copy(self) -> Self:
        """An independent board."""
        return self._copy(0, 0)

    def _copy(self, undone: int, kept: int) -> Self:
        board = type(self)(None)
        board._assign(self, undone, kept)
        return board

    def __copy__(self) -> Self:
        return self._copy(0, 0)

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self),), (self._dump(), vars(self))

    def __setstate__(self, state: tuple[Any, dict[str, Any]]) -> None:
        self._load(*state[0])
        vars(self).update(state[1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BaseBoard):
            return NotImplemented
        return (self.occupied_co, self._by_type()) == (other.occupied_co, other._by_type())

    def _rows(self, show: Callable[[Piece], str], empty: str, orientation: bool) -> list[list[str]]:
        step = 1 if orientation else -1
        rows = (
            [self.piece_at(8 * rank + file) for file in FILES[::step]] for rank in RANKS[::-step]
        )
        return [[show(piece) if piece else empty for piece in row] for row in rows]

    def unicode(
        self,
        *,
        invert_color: bool = False,
        borders: bool = False,
        empty_square: str = "⭘",
        orientation: bool = WHITE,
    ) -> str:
        """A diagram in figurines, with one side at the bottom."""
        rows = self._rows(
            lambda p: p.unicode_symbol(invert_color=invert_color), empty_square, orientation
        )
        if not borders:
            return "\n".join(map(" ".join, rows))
        step, rule = 1 if orientation else -1, "  " + "-" * 17 + "\n"
        ranks = zip(RANK_NAMES[::-step], rows, strict=True)
        lines = "".join(f"{rule}{rank} |{'|'.join(row)}|\n" for rank, row in ranks)
        return f"{lines}{rule}   {' '.join(FILE_NAMES[::step])}"

    def __str__(self) -> str:
        return "\n".join(map(" ".join, self._rows(Piece.symbol, ".", WHITE)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.board_fen()!r})"

    def _repr_svg_(self) -> str:
        from zobrist import svg

        return svg.board(self, size=390)


def _blank(kind: type[BaseBoard]) -> BaseBoard:
    """What a pickle is loaded into, whatever arguments a subclass takes."""
    return kind.__new__(kind)
