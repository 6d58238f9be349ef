# The native module is one namespace. Its types are split as its Rust source is.
from zobrist._native._board import *  # noqa: F403
from zobrist._native._collection import *  # noqa: F403
from zobrist._native._table import *  # noqa: F403
from zobrist._native._tree import *  # noqa: F403

__version__: str
