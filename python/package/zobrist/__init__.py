"""Chess positions with Zobrist keys, and PGN as Arrow tables.

Game and Position play moves, and follow python-chess's names. read_games() and read_positions()
stream PGN into Polars, DuckDB, pandas or pyarrow, and zobrist.spark does so on a cluster. Book,
Tablebase and Index look positions up.
"""

from zobrist import _chess, _collection
from zobrist._chess import *  # noqa: F403
from zobrist._collection import *  # noqa: F403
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
    Game,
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
    "AmbiguousMoveError",
    "BookEntry",
    "DamagedFileError",
    "Exploration",
    "FoundGame",
    "Game",
    "IllegalMoveError",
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
__all__ += _chess.__all__
__all__ += _collection.__all__

# Tracebacks and pickles should name the public module.
for _name in __all__:
    if isinstance(_class := globals()[_name], type) and _class.__module__ != __name__:
        _class.__module__ = __name__
