# The native module is one namespace. Its types are split as its Rust source is.
from zobrist._native._analysis import *
from zobrist._native._board import *
from zobrist._native._collection import *
from zobrist._native._position import *
from zobrist._native._table import *
from zobrist._native._tree import *

__version__: str
