"""The answers of a board, a book or a tablebase."""

import enum as _enum
import typing as _typing
from dataclasses import dataclass as _dataclass

from zobrist._native import Move


class VariantTermination(_enum.Enum):
    """How a variant's own rule has ended a game, for the side to move."""

    VARIANT_WIN = "variant_win"
    VARIANT_LOSS = "variant_loss"
    VARIANT_DRAW = "variant_draw"


class Termination(_enum.Enum):
    """Why a game is over."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient_material"
    SEVENTYFIVE_MOVES = "seventyfive_moves"
    FIVEFOLD_REPETITION = "fivefold_repetition"
    FIFTY_MOVES = "fifty_moves"
    THREEFOLD_REPETITION = "threefold_repetition"

    if _typing.TYPE_CHECKING:
        VARIANT_WIN: _typing.ClassVar[VariantTermination]
        VARIANT_LOSS: _typing.ClassVar[VariantTermination]
        VARIANT_DRAW: _typing.ClassVar[VariantTermination]


# python-chess has these names here. They are no members, so that a match on a Game's is exhaustive.
for _ending in VariantTermination:
    setattr(Termination, _ending.name, _ending)


@_dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended. The winner is WHITE, BLACK, or None for a draw."""

    termination: Termination | VariantTermination
    winner: bool | None

    def result(self) -> str:
        """The result as PGN writes it."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]


@_dataclass(frozen=True, slots=True)
class BookEntry:
    """A book's move. Its weight says how often to play it, relative to the position's others."""

    move: Move
    weight: int
    learn: int


@_dataclass(frozen=True, slots=True)
class RankedMove:
    """A move in an endgame, and what it leads to for the side that plays it.

    verdict: "win", "cursed win", "draw", "blessed loss" or "loss"; or, where it hangs on a ply that
        the table has rounded away, "win or draw" or "loss or draw".
    dtz: As Tablebase.probe_dtz(), this move included.
    rank: 1 for the best moves. Always playing one of those converts a won position in time.
    """

    move: Move
    verdict: str
    dtz: int
    rank: int
