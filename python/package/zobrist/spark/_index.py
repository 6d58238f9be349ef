"""An index whose parts are built by tasks."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import SparkSession

from zobrist._native import Index
from zobrist._records import Added
from zobrist.spark._files import SPLIT_SIZE, Part, plan_parts

# A file of a part travels to the driver in rows of this size.
_ROW_BYTES = 4 << 20
_SCHEMA = "part long, name string, data binary, duplicates long, updated long, skipped long"

AnyPath = str | os.PathLike[str]


def make_index(
    spark: SparkSession,
    source: AnyPath | Iterable[AnyPath],
    path: AnyPath,
    *,
    split_size: int = SPLIT_SIZE,
    **options: Any,
) -> Added:
    """Adds games to the index at `path` on the driver's disk, which is made if there is none.

    Each task indexes one part of a file. The driver joins the parts without a replay, drops exact
    copies, and adds all or nothing. For a while it needs room for the new games twice.

    source: Paths, URLs or globs, as for PgnDataSource.
    options: Those of Index.add().
    """
    sources = [source] if isinstance(source, str | os.PathLike) else source
    parts = plan_parts(map(str, sources), split_size, has_encoding="encoding" in options)
    target = Path(path).absolute()
    quietly: dict[str, Any] = options | {"errors": "ignore"}

    def build(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for batch in batches:
            for number in batch["id"].to_pylist():
                yield from _build(parts[number], number, options)

    pieces = spark.range(len(parts), numPartitions=len(parts)).mapInArrow(build, _SCHEMA)
    with TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as folder:
        # A bad option fails here, and not in every task.
        Index(Path(folder, "trial"), create=True).add(b"", **quietly)
        # The driver takes one partition at a time, so all are built first and kept by the executors.
        pieces.persist(StorageLevel.DISK_ONLY)
        try:
            totals = pieces.groupBy().sum("duplicates", "updated", "skipped").collect()[0]
            for row in pieces.toLocalIterator(True):
                Path(folder, str(row.part)).mkdir(exist_ok=True)
                with Path(folder, str(row.part), row.name).open("ab") as file:
                    file.write(row.data)
        finally:
            pieces.unpersist()
        joining = {name: options[name] for name in ("keep_duplicates", "memory") if name in options}
        indexes = [Path(folder, str(number)) for number in range(len(parts))]
        added = Index(target, create=True).add(indexes, **joining)
    duplicates, updated, skipped = totals
    return replace(
        added,
        duplicates=added.duplicates + duplicates,
        updated=added.updated + updated,
        skipped=skipped,
    )


def _build(part: Part, number: int, options: dict[str, Any]) -> Iterator[pa.RecordBatch]:
    with TemporaryDirectory() as folder, part.open(part.name) as games:
        source: Any = games
        added = Index(folder, create=True, threads=1).add(source, **options)
        counts = {
            "duplicates": added.duplicates,
            "updated": added.updated,
            "skipped": added.skipped,
        }
        for path in sorted(Path(folder).iterdir()):
            with path.open("rb") as file:
                while data := file.read(_ROW_BYTES):
                    row = {"part": number, "name": path.name, "data": data, **counts}
                    yield pa.RecordBatch.from_pylist([row])
                    counts = dict.fromkeys(counts, 0)
