"""The answers that the native module gives. It fills in their fields by position."""

from dataclasses import dataclass
from enum import Enum

from zobrist._native import Game, Move


class Termination(Enum):
    """Why a game is over."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient_material"
    SEVENTYFIVE_MOVES = "seventyfive_moves"
    FIVEFOLD_REPETITION = "fivefold_repetition"
    FIFTY_MOVES = "fifty_moves"
    THREEFOLD_REPETITION = "threefold_repetition"


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game has ended. The winner is WHITE, BLACK, or None for a draw."""

    termination: Termination
    winner: bool | None

    def result(self) -> str:
        """The result as PGN writes it."""
        return {True: "1-0", False: "0-1", None: "1/2-1/2"}[self.winner]


@dataclass(frozen=True, slots=True)
class SkippedGame:
    """A bad game. Its line, and its number among all the games of its file, count from 1."""

    file: str
    line: int
    number: int
    reason: str


@dataclass(frozen=True, slots=True)
class BookEntry:
    """A book's move. Its weight says how often to play it, relative to the position's others."""

    move: Move
    weight: int
    learn: int


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Results:
    """How many games ended each way."""

    white: int
    draws: int
    black: int
    unfinished: int

    @property
    def games(self) -> int:
        """The number of games."""
        return self.white + self.draws + self.black + self.unfinished


@dataclass(frozen=True, slots=True)
class Opening:
    """The name of a position. Either part may be empty."""

    eco: str
    name: str


@dataclass(frozen=True, slots=True)
class MoveStats:
    """A move from a position, how its games ended, and the opening that it leads to."""

    move: Move
    san: str
    results: Results
    average_rating: int | None
    opening: Opening | None


@dataclass(frozen=True, slots=True)
class MoveOrder:
    """One way of reaching a position, and how many games begin so."""

    line: Game
    games: int


@dataclass(frozen=True, slots=True)
class FoundGame:
    """A game that first reaches a position after `ply` plies. Index.pgn() takes its id."""

    id: int
    tags: dict[str, str]
    result: str
    ply: int
    next_move: Move | None


@dataclass(frozen=True, slots=True)
class Exploration:
    """What an index knows about a position. Moves and move orders come most played first.

    A game counts once, under the last move that it played from the position.
    """

    results: Results
    opening: Opening | None
    moves: list[MoveStats]
    move_orders: list[MoveOrder]
    top_games: list[FoundGame]
    recent_games: list[FoundGame]
