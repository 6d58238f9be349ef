"""The answers of an engine or the store of evaluations."""

import typing as _typing
from dataclasses import dataclass as _dataclass

from zobrist._native import Move, Position

if _typing.TYPE_CHECKING:
    from zobrist.engine import PovScore as _PovScore


@_dataclass(frozen=True, slots=True)
class AnalysisLine:
    """A line of best play. Its score is for the side to move, and is one of these two.

    score: In centipawns. A win in the tablebase is close to 20,000.
    mate: The moves to mate. The side to move is the one mated unless it is positive.
    """

    pv: list[Move]
    score: int | None
    mate: int | None


@_dataclass(frozen=True, slots=True)
class Analysis:
    """What Engine.search() found. There is at least one line, and the best comes first."""

    lines: list[AnalysisLine]
    depth: int
    nodes: int
    seconds: float

    @property
    def best_move(self) -> Move | None:
        """The move to play, if there is a legal one."""
        return self.pv[0] if self.pv else None

    @property
    def pv(self) -> list[Move]:
        """The moves of the best line."""
        return self.lines[0].pv

    @property
    def score(self) -> int | None:
        """The best line's centipawns for the side to move, unless it mates."""
        return self.lines[0].score

    @property
    def mate(self) -> int | None:
        """The best line's moves to mate, if it mates."""
        return self.lines[0].mate


@_dataclass(frozen=True, slots=True)
class StoredAnalysis:
    """What a Store knows about a position. `line` starts with the best move, if that is known."""

    score: "_PovScore"
    line: list[Move]
    depth: int
    nodes: int
    engine: str


@_dataclass(frozen=True, slots=True)
class Imported:
    """How many results Store.add() has added, has had already, and could not read."""

    added: int
    known: int
    skipped: int


@_dataclass(frozen=True, slots=True)
class Analysed:
    """What analyse() has done. Each of the distinct `positions` was either searched or known."""

    engine: str
    games: int
    positions: int
    searched: int
    known: int


@_dataclass(frozen=True, slots=True)
class ErrorRates:
    """How good some judged moves were. `accuracy` is a percentage."""

    moves: int
    inaccuracies: int
    mistakes: int
    blunders: int
    accuracy: float | None
    centipawn_loss: float | None


@_dataclass(frozen=True, slots=True)
class Mistake:
    """A bad move, played from `position` after `ply` plies of the game with this id.

    judgement: "inaccuracy", "mistake" or "blunder".
    clock: The seconds that its player had left.
    """

    id: int
    ply: int
    position: Position
    move: Move
    judgement: str
    before: "_PovScore"
    after: "_PovScore"
    best: Move | None
    clock: float | None


@_dataclass(frozen=True, slots=True)
class Mistakes:
    """The bad moves of some games, the worst first.

    unjudged: How many moves lack an evaluation before or after them.
    repeated: The moves that were played in the same position in several games, with their ids.
    clocks: The rates by the least seconds left of each band.
    """

    games: int
    total: ErrorRates
    unjudged: int
    errors: list[Mistake]
    repeated: list[tuple[Mistake, list[int]]]
    phases: dict[str, ErrorRates]
    openings: dict[str, ErrorRates]
    clocks: dict[int, ErrorRates]
