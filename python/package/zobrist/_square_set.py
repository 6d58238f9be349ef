"""Sets of squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, SupportsInt, TypeAlias

from zobrist import _bitboards
from zobrist._native import squares_of

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["IntoSquareSet", "SquareSet"]

IntoSquareSet: TypeAlias = SupportsInt | Iterable[int]


def mask_of(squares: IntoSquareSet) -> int:
    """The bitboard of an int, a SquareSet or an iterable of squares."""
    if hasattr(squares, "__int__"):
        return squares.__int__() & _bitboards.BB_ALL
    return sum({_bitboards.BB_SQUARES[square] for square in squares})


class SquareSet:
    """A bitboard with the methods of a set. It also stands for its int."""

    __slots__ = ("mask",)

    def __init__(self, squares: IntoSquareSet = 0) -> None:
        self.mask = mask_of(squares)

    @classmethod
    def from_square(cls, square: int) -> Self:
        """The set of one square."""
        return cls([square])

    @classmethod
    def ray(cls, a: int, b: int) -> Self:
        """The whole rank, file or diagonal through two squares, or nothing."""
        return cls(_bitboards.ray(a, b))

    @classmethod
    def between(cls, a: int, b: int) -> Self:
        """The squares between two on a rank, file or diagonal, or nothing."""
        return cls(_bitboards.between(a, b))

    def __contains__(self, square: int) -> bool:
        return bool(self.mask >> square & 1)

    def __iter__(self) -> Iterator[int]:
        return iter(squares_of(self.mask))

    def __reversed__(self) -> Iterator[int]:
        return reversed(squares_of(self.mask))

    def __len__(self) -> int:
        return self.mask.bit_count()

    def __int__(self) -> int:
        return self.mask

    __index__ = __int__

    def __eq__(self, other: object) -> bool:
        try:
            return self.mask == mask_of(other)  # type: ignore[arg-type]
        except (TypeError, IndexError):
            return NotImplemented

    def __or__(self, other: IntoSquareSet) -> SquareSet:
        return SquareSet(self.mask | mask_of(other))

    def __and__(self, other: IntoSquareSet) -> SquareSet:
        return SquareSet(self.mask & mask_of(other))

    def __sub__(self, other: IntoSquareSet) -> SquareSet:
        return SquareSet(self.mask & ~mask_of(other))

    def __xor__(self, other: IntoSquareSet) -> SquareSet:
        return SquareSet(self.mask ^ mask_of(other))

    union = __ror__ = __or__
    intersection = __rand__ = __and__
    difference = __sub__
    symmetric_difference = __rxor__ = __xor__

    def __lshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask << shift)

    def __rshift__(self, shift: int) -> SquareSet:
        return SquareSet(self.mask >> shift)

    def __invert__(self) -> SquareSet:
        return SquareSet(~self.mask)

    def _become(self, other: SquareSet) -> Self:
        self.mask = other.mask
        return self

    def __ior__(self, other: IntoSquareSet) -> Self:
        return self._become(self | other)

    def __iand__(self, other: IntoSquareSet) -> Self:
        return self._become(self & other)

    def __isub__(self, other: IntoSquareSet) -> Self:
        return self._become(self - other)

    def __ixor__(self, other: IntoSquareSet) -> Self:
        return self._become(self ^ other)

    def update(self, *others: IntoSquareSet) -> None:
        """Adds the squares of the others."""
        for other in others:
            self._become(self | other)

    def intersection_update(self, *others: IntoSquareSet) -> None:
        """Keeps the squares that all the others have."""
        for other in others:
            self._become(self & other)

    def difference_update(self, other: IntoSquareSet) -> None:
        """Removes the squares of the other."""
        self._become(self - other)

    def symmetric_difference_update(self, other: IntoSquareSet) -> None:
        """Keeps the squares that only one of the two has."""
        self._become(self ^ other)

    def add(self, square: int) -> None:
        """Adds a square."""
        self.update([square])

    def discard(self, square: int) -> None:
        """Removes a square if it is there."""
        self.difference_update([square])

    def remove(self, square: int) -> None:
        """Removes a square, or raises KeyError."""
        if square not in self:
            raise KeyError(square)
        self.discard(square)

    def pop(self) -> int:
        """Removes the lowest square and returns it, or raises KeyError."""
        if not self:
            raise KeyError("the set is empty")
        self.discard(square := _bitboards.lsb(self.mask))
        return square

    def clear(self) -> None:
        """Removes every square."""
        self.mask = 0

    def isdisjoint(self, other: IntoSquareSet) -> bool:
        """Whether no square is in both."""
        return not self & other

    def issubset(self, other: IntoSquareSet) -> bool:
        """Whether the other has all these squares."""
        return not self - other

    def issuperset(self, other: IntoSquareSet) -> bool:
        """Whether this has all the other's squares."""
        return not ~self & other

    def copy(self) -> SquareSet:
        """An independent set with the same squares."""
        return SquareSet(self.mask)

    def mirror(self) -> SquareSet:
        """The same squares for the other side."""
        return SquareSet(_bitboards.flip_vertical(self.mask))

    def carry_rippler(self) -> Iterator[int]:
        """The bitboard of each subset, the empty one first."""
        yield (subset := 0)
        while subset := (subset - self.mask) & self.mask:
            yield subset

    def tolist(self) -> list[bool]:
        """Whether each of the 64 squares is in it."""
        return [square in self for square in range(64)]

    def __repr__(self) -> str:
        return f"SquareSet(0x{self.mask:019_X})"

    def __str__(self) -> str:
        cells = ["1" if is_in else "." for is_in in self.tolist()]
        return "\n".join(" ".join(cells[start : start + 8]) for start in range(56, -1, -8))

    def _repr_svg_(self) -> str:
        from zobrist import svg

        return svg.board(squares=self, size=390)
