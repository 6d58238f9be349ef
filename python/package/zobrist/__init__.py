"""Chess positions with Zobrist keys, and PGN as Arrow tables.

read_games() and read_positions() stream PGN into Polars, DuckDB, pandas or pyarrow, and
zobrist.spark does so on a cluster. Collection, Index, Repertoire, Book, Tablebase and Engine answer
questions about positions, and analyse() and mistakes() judge games. Game and Position hold legal
chess. Board and the submodules pgn, variant, polyglot, syzygy, svg and engine follow python-chess,
so that `python -m zobrist.as_chess script.py` runs its scripts.
"""

import importlib as _importlib
import typing as _typing

from zobrist import _native
from zobrist._base_board import *
from zobrist._bitboards import *
from zobrist._board import *
from zobrist._errors import *
from zobrist._native import Book as Book
from zobrist._native import Collection as Collection
from zobrist._native import Engine as Engine
from zobrist._native import Game as Game
from zobrist._native import Index as Index
from zobrist._native import Move as Move
from zobrist._native import Position as Position
from zobrist._native import PositionView as PositionView
from zobrist._native import Repertoire as Repertoire
from zobrist._native import Store as Store
from zobrist._native import Table as Table
from zobrist._native import Tablebase as Tablebase
from zobrist._native import __version__ as __version__
from zobrist._native import analyse as analyse
from zobrist._native import make_book as make_book
from zobrist._native import mistakes as mistakes
from zobrist._native import read_distinct_positions as read_distinct_positions
from zobrist._native import read_fens as read_fens
from zobrist._native import read_games as read_games
from zobrist._native import read_positions as read_positions
from zobrist._piece import *
from zobrist._records import *
from zobrist._square_set import *
from zobrist._squares import *
from zobrist._status import *

INDEXED_MOVES = tuple(_native.indexed_moves())
"""The 1,968 moves that the columns move_index and legal_mask number, in alphabetical order."""

if _typing.TYPE_CHECKING:
    from zobrist import engine as engine
    from zobrist import pgn as pgn
    from zobrist import polyglot as polyglot
    from zobrist import svg as svg
    from zobrist import syzygy as syzygy
    from zobrist import variant as variant
    from zobrist._sliders import *
else:
    __all__ = [name for name in dir() if not name.startswith("_") or name == "__version__"]

    # Tracebacks and pickles should name the public module.
    for _value in map(globals().get, __all__):
        if isinstance(_value, type) and _value.__module__.startswith("zobrist._"):
            _value.__module__ = __name__

    def __getattr__(name: str) -> object:
        """After `import zobrist as chess`, `chess.pgn` needs no import of its own."""
        if name in ("engine", "gaviota", "pgn", "polyglot", "svg", "syzygy", "variant"):
            return _importlib.import_module(f"{__name__}.{name}")
        if name.startswith(("BB_DIAG_", "BB_FILE_", "BB_RANK_")):
            # These tables take longer to make than the whole import does.
            return getattr(_importlib.import_module(f"{__name__}._sliders"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
