"""Polyglot books under python-chess's names. zobrist.Book does the work."""

from __future__ import annotations

import bisect
import itertools
import os
import random as _random
from collections.abc import Container, Iterator
from typing import TYPE_CHECKING, NamedTuple

from zobrist._board import Board
from zobrist._native import Book, Move, PositionView

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["Entry", "MemoryMappedReader", "open_reader", "zobrist_hash"]


def zobrist_hash(board: Board | PositionView) -> int:
    """The key of a position in Polyglot books."""
    return board.polyglot_key


class Entry(NamedTuple):
    """One move of a book, for the position with this key."""

    key: int
    raw_move: int
    weight: int
    learn: int
    move: Move


class MemoryMappedReader:
    """An open book. Its entries come in the order of the file."""

    def __init__(self, filename: str | os.PathLike[str]) -> None:
        self._book = Book(filename)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Does nothing, since the file is closed when the reader is dropped."""

    def __len__(self) -> int:
        return len(self._book)

    def __getitem__(self, index: int) -> Entry:
        key, raw, weight, learn = self._book._entry(range(len(self))[index])
        promotion = raw >> 12 & 7
        move = Move(raw >> 6 & 63, raw & 63, promotion + 1 if 0 < promotion < 5 else None)
        return Entry(key, raw, weight, learn, move)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, entry: object) -> bool:
        return isinstance(entry, Entry) and entry in self.find_all(entry.key, minimum_weight=0)

    def find_all(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Iterator[Entry]:
        """The entries for a key, or the legal ones for a board."""
        key = board if isinstance(board, int) else board.polyglot_key
        first = bisect.bisect_left(range(len(self)), key, key=lambda at: self._book._entry(at)[0])
        entries = map(self.__getitem__, range(first, len(self)))
        for entry in itertools.takewhile(lambda entry: entry.key == key, entries):
            if not isinstance(board, int):
                if not board.is_legal(entry.move):
                    continue
                entry = entry._replace(move=board.parse_uci(entry.move.uci()))
            if entry.weight >= minimum_weight and entry.move not in exclude_moves:
                yield entry

    def get(
        self,
        board: Board | int,
        default: Entry | None = None,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
    ) -> Entry | None:
        """The heaviest entry, or the default."""
        entries = self.find_all(board, minimum_weight=minimum_weight, exclude_moves=exclude_moves)
        return max(entries, key=lambda entry: entry.weight, default=default)

    def _some(self, board: Board | int, least: int, excluded: Container[Move]) -> list[Entry]:
        if entries := list(self.find_all(board, minimum_weight=least, exclude_moves=excluded)):
            return entries
        raise IndexError("the book has no move for this position")

    def find(
        self, board: Board | int, *, minimum_weight: int = 1, exclude_moves: Container[Move] = ()
    ) -> Entry:
        """The heaviest entry, or raises IndexError."""
        return max(self._some(board, minimum_weight, exclude_moves), key=lambda entry: entry.weight)

    def choice(
        self,
        board: Board | int,
        *,
        minimum_weight: int = 1,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """Any entry, each as likely as another, or raises IndexError."""
        return (random or _random).choice(self._some(board, minimum_weight, exclude_moves))

    def weighted_choice(
        self,
        board: Board | int,
        *,
        exclude_moves: Container[Move] = (),
        random: _random.Random | None = None,
    ) -> Entry:
        """An entry chosen in proportion to its weight, or raises IndexError."""
        entries = self._some(board, 1, exclude_moves)
        return (random or _random).choices(entries, [entry.weight for entry in entries])[0]


open_reader = MemoryMappedReader
