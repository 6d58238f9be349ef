"""Syzygy tables under python-chess's names. zobrist.Tablebase does the work."""

from __future__ import annotations

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from zobrist import _native
from zobrist._base_board import BaseBoard
from zobrist._board import Board
from zobrist._errors import MissingTableError

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = [
    "TBPIECES",
    "MissingTableError",
    "Tablebase",
    "all_dependencies",
    "calc_key",
    "dependencies",
    "is_tablename",
    "normalize_tablename",
    "open_tablebase",
    "tablenames",
]

TBPIECES = 7
_PIECES = "KQRBNP"


def normalize_tablename(name: str, *, mirror: bool = False) -> str:
    """A name with the stronger side and the stronger pieces first. `mirror` swaps the sides."""
    sides = ["".join(sorted(side, key=_PIECES.index)) for side in name.split("v", 1)]
    sides.sort(key=lambda side: (-len(side), list(map(_PIECES.index, side))), reverse=mirror)
    return "v".join(sides)


def is_tablename(name: str, *, piece_count: int | None = TBPIECES, normalized: bool = True) -> bool:
    """Whether a table of up to so many pieces has this name, such as "KRvK"."""
    return (
        re.fullmatch("K[QRBNP]*vK[QRBNP]*", name) is not None
        and 2 < len(name) - 1 <= (piece_count or len(name))
        and (not normalized or normalize_tablename(name) == name)
    )


def tablenames(*, piece_count: int = 6) -> Iterator[str]:
    """The names of all the tables of up to so many pieces, the smallest first."""
    counts = range(piece_count - 1)
    sides = [
        "K" + "".join(more)
        for n in counts
        for more in itertools.combinations_with_replacement(_PIECES[1:], n)
    ]
    names = (f"{first}v{second}" for first in sides for second in sides)
    return iter(
        sorted((name for name in names if is_tablename(name, piece_count=piece_count)), key=len)
    )


def dependencies(target: str) -> Iterator[str]:
    """The tables that one promotion or one capture leads to from a table."""
    changes = [(at, new) for at, piece in enumerate(target) if piece == "P" for new in "QRBN"]
    changes += [(at, "") for at, piece in enumerate(target) if piece not in "Kv"]
    names = (normalize_tablename(target[:at] + new + target[at + 1 :]) for at, new in changes)
    return (name for name in dict.fromkeys(names) if name != "KvK")


def all_dependencies(targets: Iterable[str]) -> Iterator[str]:
    """Some tables, and all that they need."""
    names = list(dict.fromkeys(map(normalize_tablename, targets)))
    seen = {"KvK", *names}
    for name in names:
        names += (new := [other for other in dependencies(name) if other not in seen])
        seen.update(new)
    return (name for name in names if name != "KvK")


def calc_key(board: BaseBoard, *, mirror: bool = False) -> str:
    """A board's material as a table's name, with White's first unless it is mirrored."""
    return "v".join(
        "".join(piece * len(board.pieces(6 - at, color)) for at, piece in enumerate(_PIECES))
        for color in (not mirror, mirror)
    )


class Tablebase:
    """The tables of some directories. A probe that they do not cover raises MissingTableError."""

    def __init__(self, *, max_fds: int | None = None) -> None:
        """`max_fds` is not needed, and has no effect."""
        self._directories: list[str | os.PathLike[str]] = []
        self._tables: _native.Tablebase | None = None

    def add_directory(self, directory: str | os.PathLike[str]) -> int:
        """Adds the tables of a directory, and returns how many files they are."""
        self._tables = _native.Tablebase(directory, *self._directories)
        self._directories.append(directory)
        files = map(os.path.splitext, os.listdir(directory))
        return sum(kind in (".rtbw", ".rtbz") and is_tablename(name) for name, kind in files)

    def _open(self) -> _native.Tablebase:
        if self._tables is None:
            raise MissingTableError("no directory of tables has been added")
        return self._tables

    def probe_wdl(self, board: Board) -> int:
        """As zobrist.Tablebase.probe_wdl()."""
        return self._open().probe_wdl(board)

    def probe_dtz(self, board: Board) -> int:
        """As zobrist.Tablebase.probe_dtz()."""
        return self._open().probe_dtz(board)

    def get_wdl(self, board: Board, default: int | None = None) -> int | None:
        """As probe_wdl(), with a default for what the tables do not cover."""
        try:
            return self.probe_wdl(board)
        except MissingTableError:
            return default

    def get_dtz(self, board: Board, default: int | None = None) -> int | None:
        """As probe_dtz(), with a default for what the tables do not cover."""
        try:
            return self.probe_dtz(board)
        except MissingTableError:
            return default

    def close(self) -> None:
        """Forgets all the tables."""
        self._directories, self._tables = [], None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_tablebase(directory: str | os.PathLike[str], *, max_fds: int | None = None) -> Tablebase:
    """The tables of a directory."""
    tables = Tablebase(max_fds=max_fds)
    tables.add_directory(directory)
    return tables
