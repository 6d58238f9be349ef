"""Evaluations."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from typing import overload

from zobrist._piece import BLACK, WHITE
from zobrist.engine._wdl import PovWdl, Wdl, WdlModel, of_score


@functools.total_ordering
class Score:
    """An evaluation for one side: Cp, Mate or MateGiven. Better ones are greater."""

    def _order(self) -> tuple[int, int]:
        """Losing, undecided or winning, and then a number that is greater for the better."""
        raise NotImplementedError

    def __neg__(self) -> Score:
        raise NotImplementedError

    def mate(self) -> int | None:
        """The moves to mate, which are negative for the side that is mated, or None."""
        return -self._order()[1] if self.is_mate() else None

    def is_mate(self) -> bool:
        """Whether it is a mate."""
        return self._order()[0] != 0

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: int | None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate has none, unless `mate_score` says what one at once is worth."""
        outcome, number = self._order()
        if outcome == 0:
            return number
        return None if mate_score is None else outcome * mate_score + number

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> Wdl:
        """The chances by the model of a Stockfish or of Lichess. `material` is in pawns."""
        return of_score(*self._order(), model, ply, material)

    def __pos__(self) -> Score:
        return self

    def __abs__(self) -> Score:
        return max(self, -self)

    def __eq__(self, other: object) -> bool:
        return self._order() == other._order() if isinstance(other, Score) else NotImplemented

    def __lt__(self, other: Score) -> bool:
        return self._order() < other._order() if isinstance(other, Score) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._order())


@dataclass(frozen=True, eq=False, repr=False)
class Cp(Score):
    """An advantage in hundredths of a pawn."""

    cp: int

    def _order(self) -> tuple[int, int]:
        return 0, self.cp

    def __neg__(self) -> Cp:
        return Cp(-self.cp)

    def __str__(self) -> str:
        return f"{self.cp:+}" if self.cp else "0"

    def __repr__(self) -> str:
        return f"Cp({self})"


@dataclass(frozen=True, eq=False, repr=False)
class Mate(Score):
    """A mate in so many moves. The side is the one mated unless the number is positive."""

    moves: int

    def _order(self) -> tuple[int, int]:
        return 1 if self.moves > 0 else -1, -self.moves

    def __neg__(self) -> Score:
        return Mate(-self.moves) if self.moves else MateGiven

    def __str__(self) -> str:
        return f"#{self.moves:+}" if self.moves else "#-0"

    def __repr__(self) -> str:
        return f"Mate({str(self)[1:]})"


class MateGivenType(Score):
    """The side has mated."""

    def _order(self) -> tuple[int, int]:
        return 1, 0

    def __neg__(self) -> Mate:
        return Mate(0)

    def __str__(self) -> str:
        return "#+0"

    def __repr__(self) -> str:
        return "MateGiven"


MateGiven = MateGivenType()


@dataclass(frozen=True, eq=False, repr=False)
class PovScore:
    """A score, and the side that it is for."""

    relative: Score
    turn: bool

    def pov(self, color: bool) -> Score:
        """The score for one side."""
        return self.relative if color == self.turn else -self.relative

    def white(self) -> Score:
        """The score for White."""
        return self.pov(WHITE)

    def black(self) -> Score:
        """The score for Black."""
        return self.pov(BLACK)

    def is_mate(self) -> bool:
        """Whether it is a mate."""
        return self.relative.is_mate()

    def wdl(self, *, model: WdlModel = "sf", ply: int = 30, material: int = 58) -> PovWdl:
        """As Score.wdl()."""
        return PovWdl(self.relative.wdl(model=model, ply=ply, material=material), self.turn)

    def __eq__(self, other: object) -> bool:
        return self.white() == other.white() if isinstance(other, PovScore) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.white())

    def __repr__(self) -> str:
        return f"PovScore({self.relative!r}, {'WHITE' if self.turn else 'BLACK'})"
