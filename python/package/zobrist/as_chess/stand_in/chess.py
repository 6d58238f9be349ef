"""Puts zobrist and its submodules under python-chess's names."""

import sys

import zobrist

for name in ("engine", "gaviota", "pgn", "polyglot", "svg", "syzygy", "variant"):
    sys.modules[f"{__name__}.{name}"] = getattr(zobrist, name)
sys.modules[__name__] = zobrist
