"""Chess positions with Zobrist keys, and PGN as Arrow tables.

Game and Position play moves, and follow python-chess's names. read_games() and read_positions()
stream PGN into Polars, DuckDB, pandas or pyarrow, and zobrist.spark does so on a cluster. Book,
Tablebase and Index look positions up.
"""

from typing import Final

from zobrist._errors import (
    AmbiguousMoveError,
    DamagedFileError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidPositionError,
    MissingTableError,
    PgnError,
    PgnWarning,
    SkippedGameWarning,
    ZobristError,
)
from zobrist._native import (
    Book,
    Game,
    Index,
    Move,
    Position,
    PositionView,
    Table,
    Tablebase,
    __version__,
    read_games,
    read_positions,
)
from zobrist._records import (
    BookEntry,
    Exploration,
    FoundGame,
    MoveOrder,
    MoveStats,
    Opening,
    Outcome,
    RankedMove,
    Results,
    SkippedGame,
    Termination,
)

__all__ = [
    "BISHOP",
    "BLACK",
    "KING",
    "KNIGHT",
    "PAWN",
    "QUEEN",
    "ROOK",
    "SQUARE_NAMES",
    "WHITE",
    "AmbiguousMoveError",
    "Book",
    "BookEntry",
    "DamagedFileError",
    "Exploration",
    "FoundGame",
    "Game",
    "IllegalMoveError",
    "Index",
    "InvalidMoveError",
    "InvalidPositionError",
    "MissingTableError",
    "Move",
    "MoveOrder",
    "MoveStats",
    "Opening",
    "Outcome",
    "PgnError",
    "PgnWarning",
    "Position",
    "PositionView",
    "RankedMove",
    "Results",
    "SkippedGame",
    "SkippedGameWarning",
    "Table",
    "Tablebase",
    "Termination",
    "ZobristError",
    "__version__",
    "read_games",
    "read_positions",
]

WHITE: Final = True
BLACK: Final = False

PAWN: Final = 1
KNIGHT: Final = 2
BISHOP: Final = 3
ROOK: Final = 4
QUEEN: Final = 5
KING: Final = 6

SQUARE_NAMES: Final = tuple(file + rank for rank in "12345678" for file in "abcdefgh")

# Tracebacks and pickles should name the public module.
for _name in __all__:
    if isinstance(_class := globals()[_name], type) and _class.__module__ != __name__:
        _class.__module__ = __name__
