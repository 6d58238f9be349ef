"""A Polyglot book from a table of positions."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from zobrist._native import book_entries
from zobrist.spark._keys import key_order

_COLUMNS = ["ply", "turn", "polyglot", "book_move", "book_score"]
_ENTRY_BYTES = 16


def make_book(
    positions: DataFrame,
    path: str | os.PathLike[str],
    *,
    max_ply: int = 1024,
    min_games: int = 3,
    min_score: float = 0,
    only: bool | None = None,
    uniform: bool = False,
) -> int:
    """Writes the book that `zobrist book make` would, and returns its number of entries.

    Spark counts and sorts. The driver only writes, to its own disk and a partition at a time, and
    replaces an earlier book once the new one is whole.

    positions: Rows of PgnDataSource, with the columns ply, turn, polyglot, book_move and book_score.
    max_ply: Takes only so many plies from each game.
    min_games: Keeps the moves that were played at least this often.
    min_score: Keeps the moves that scored at least this percentage for their player.
    only: Keeps the moves of one side, zobrist.WHITE or zobrist.BLACK.
    uniform: Gives every move the weight 1, and not 2 for each win and 1 for each draw.
    """
    if missing := [name for name in _COLUMNS if name not in positions.columns]:
        raise ValueError(f"a book needs the columns {', '.join(missing)}")
    if not 0 <= min_score <= 100:
        raise ValueError(f"min_score is a percentage from 0 to 100, not {min_score}")
    if min(max_ply, min_games) < 0:
        raise ValueError("max_ply and min_games cannot be negative")
    if only not in (None, True, False):
        raise ValueError(f"only is zobrist.WHITE, zobrist.BLACK or None, not {only!r}")

    def encode(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            fields = (field.to_pylist() for field in batch["tallies"].flatten().flatten())
            entries = book_entries(list(zip(*fields, strict=True)), min_games, min_score, uniform)
            yield pa.record_batch({"entries": [entries]})

    pieces = _tallies(positions, max_ply, min_games, only).mapInArrow(encode, "entries binary")
    size = _write((row.entries for row in pieces.toLocalIterator(True)), Path(path))
    return size // _ENTRY_BYTES


def _tallies(positions: DataFrame, max_ply: int, min_games: int, only: bool | None) -> DataFrame:
    """A row for each position, in a book's order, since its weights are scaled together."""
    plies = positions.where(F.col("book_move").isNotNull() & (F.col("ply") < max_ply))
    if only is not None:
        plies = plies.where(F.col("turn") == bool(only))
    return (
        plies.groupBy("polyglot", "book_move")
        .agg(F.count("*").alias("count"), F.sum("book_score").alias("score"))
        # The rules would drop these too, but they are most of the rows, and need no second shuffle.
        .where(F.col("count") >= min_games)
        .groupBy("polyglot")
        .agg(F.collect_list(F.struct("polyglot", "book_move", "count", "score")).alias("tallies"))
        .orderBy(key_order("polyglot"))
        .select("tallies")
    )


def _write(pieces: Iterable[bytes], path: Path) -> int:
    with TemporaryDirectory(prefix=f".{path.name}.", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as file:
            size = sum(map(file.write, pieces))
        draft.replace(path)
    return size
