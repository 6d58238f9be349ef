"""Syzygy tables under python-chess's names. zobrist.Tablebase does the work."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from zobrist import _native
from zobrist._board import Board
from zobrist._errors import MissingTableError

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["MissingTableError", "Tablebase", "open_tablebase"]


class Tablebase:
    """The tables of some directories. A probe that they do not cover raises MissingTableError."""

    def __init__(self) -> None:
        self._directories: list[str | os.PathLike[str]] = []
        self._tables: _native.Tablebase | None = None

    def add_directory(self, directory: str | os.PathLike[str]) -> None:
        """Adds the tables of a directory."""
        self._tables = _native.Tablebase(directory, *self._directories)
        self._directories.append(directory)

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


def open_tablebase(directory: str | os.PathLike[str]) -> Tablebase:
    """The tables of a directory."""
    tables = Tablebase()
    tables.add_directory(directory)
    return tables
