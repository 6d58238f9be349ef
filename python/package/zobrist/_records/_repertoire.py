"""The answers of a repertoire."""

from dataclasses import dataclass as _dataclass

from zobrist._native import Game, Move, Position
from zobrist._records._collection import FoundGame, Opening, Results


@_dataclass(frozen=True, slots=True)
class Junction:
    """A position of a repertoire, a line for each move into it, and the moves from it."""

    position: Position
    lines: list[Game]
    moves: list[Move]
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class RepertoireInfo:
    """The size of a repertoire, and where its lines meet.

    transpositions: The positions that two different moves lead into.
    conflicts: The positions where it gives us more than one move.
    """

    chapters: int
    positions: int
    moves: int
    transpositions: list[Junction]
    conflicts: list[Junction]


@_dataclass(frozen=True, slots=True)
class Departure:
    """A game at its last position in a repertoire, even if it left and came back.

    line: The repertoire's shortest way to that position.
    left_by: "us", "them", or "end" if the game or the repertoire stops there.
    expected: The repertoire's moves there.
    """

    game: FoundGame
    line: Game
    left_by: str
    played: Move | None
    expected: list[Move]
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class Habit:
    """A move by which the games with these ids leave a repertoire. See Departure."""

    ids: list[int]
    line: Game
    left_by: str
    played: Move
    expected: list[Move]
    opening: Opening | None
    results: Results


@_dataclass(frozen=True, slots=True)
class Comparison:
    """Where games leave a repertoire.

    departures: One for each game, in the order of the ids.
    habits: The moves by which several games leave, the most repeated first.
    strangers: How many games never reach a position of the repertoire.
    """

    departures: list[Departure]
    habits: list[Habit]
    strangers: int


@_dataclass(frozen=True, slots=True)
class Gap:
    """A move of the opponent, at the end of `line`, to which a repertoire has no answer.

    chance: How likely we are to meet it, if opponents choose as they do in the games.
    """

    line: Game
    move: Move
    san: str
    chance: float
    results: Results
    opening: Opening | None


@_dataclass(frozen=True, slots=True)
class Gaps:
    """What a repertoire lacks, the likeliest gap first.

    games: How many games enter the repertoire.
    coverage: The chance of meeting no gap, or None if there is no evidence.
    untested: The chance of a line that goes on where the games stop. It counts as covered.
    """

    gaps: list[Gap]
    games: int
    coverage: float | None
    untested: float
