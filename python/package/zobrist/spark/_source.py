"""The data source."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from zobrist._native import FilePart, Table, pgn_files, read_games, read_positions, split_file

_SPLIT_SIZE = 64 << 20
_GAME = "game"
_FILE = "file"
_DEFAULT_COLUMNS = "file,game,ply,key,polyglot,move,result,turn,book_move,book_score"


class PgnDataSource(DataSource):
    """The format "pgn": the table of zobrist.read_positions(), read by many tasks.

        spark.dataSource.register(PgnDataSource)
        positions = spark.read.format("pgn").option("min_rating", 2000).load("games/")

    The options are the arguments of read_positions(), with commas between the items of a list, and
    split_size, the bytes of a file for each task. Every machine must see the files at the same
    paths. `game` counts within each `file`, so for that column the driver first counts the games
    of any file that is split.
    """

    @classmethod
    def name(cls) -> str:
        return "pgn"

    def schema(self) -> StructType:
        plan = self._plan()
        schema = pa.schema(plan.table(plan.files[0][0]))
        fields = [pa.field(_FILE, pa.string(), nullable=False), *map(_storable, schema)]
        return from_arrow_schema(pa.schema(map(pa.schema(fields).field, plan.columns + plan.tags)))

    def reader(self, schema: StructType) -> DataSourceReader:
        return _Reader(self._plan(), schema)

    def _plan(self) -> "_Plan":
        options = {name.lower(): value for name, value in self.options.items()}
        paths = json.loads(options.pop("paths", "[]"))
        if "path" in options:
            paths.append(options.pop("path"))
        if not paths:
            raise ValueError("no files were given")
        split_size = int(options.pop("split_size", _SPLIT_SIZE))
        if split_size <= 0:
            raise ValueError(f"split_size is a number of bytes, not {split_size}")
        return _Plan(
            files=[(os.path.abspath(file), optional) for file, optional in pgn_files(paths)],
            columns=_names(options.pop("columns", _DEFAULT_COLUMNS)),
            tags=_names(options.pop("tags", "")),
            # Spark gives a task one core.
            threads=int(options.pop("threads", 1)),
            split_size=split_size,
            options=options,
        )


@dataclass
class _Task(InputPartition):
    file: str
    optional: bool
    start: int
    end: int
    games_before: int


@dataclass
class _Plan:
    files: list[tuple[str, bool]]
    columns: list[str]
    tags: list[str]
    threads: int
    split_size: int
    options: dict[str, Any]

    def table(self, source: Any) -> Table:
        columns = [name for name in self.columns if name != _FILE] or ["ply"]
        return read_positions(
            source, columns=columns, tags=self.tags, threads=self.threads, **self.options
        )

    def tasks(self, file: str, optional: bool) -> Iterator[_Task]:
        # In some encodings, half a character looks like a brace.
        size = os.path.getsize(file) + 1 if "encoding" in self.options else self.split_size
        games, parts = 0, split_file(file, size)
        for start, end in parts:
            yield _Task(file, optional, start, end, games)
            if _GAME in self.columns and end < parts[-1][1]:
                games += self.count_games(FilePart(file, start, end, optional))

    def count_games(self, part: Any) -> int:
        options: dict[str, Any] = self.options | {"errors": "ignore"}
        games = read_games(part, columns=[_GAME], **options)
        return sum(batch.num_rows for batch in pa.RecordBatchReader.from_stream(games))


@dataclass
class _Reader(DataSourceReader):
    plan: _Plan
    schema: StructType

    def partitions(self) -> list[InputPartition]:
        return [task for file in self.plan.files for task in self.plan.tasks(*file)]

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        assert isinstance(partition, _Task)
        file, schema = partition.file, to_arrow_schema(self.schema)
        table = self.plan.table(FilePart(file, partition.start, partition.end, partition.optional))
        for batch in pa.RecordBatchReader.from_stream(table):
            arrays = {
                field.name: batch[field.name].view(_signed(field.type)) for field in batch.schema
            }
            if _FILE in schema.names:
                arrays[_FILE] = pa.repeat(file, batch.num_rows)
            if _GAME in self.plan.columns:
                arrays[_GAME] = pc.add(arrays[_GAME], partition.games_before)
            yield pa.record_batch([arrays[f.name].cast(f.type) for f in schema], schema=schema)


def _names(option: str) -> list[str]:
    return [name.strip() for name in option.split(",") if name.strip()]


def _storable(field: pa.Field) -> pa.Field:
    return field.with_type(_signed(field.type))


def _signed(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(_signed(kind.value_type), kind.list_size)
    return pa.int64() if kind == pa.uint64() else kind
