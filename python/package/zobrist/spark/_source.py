"""The data source."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from zobrist._native import Table, pgn_files, read_positions

_FILE = "file"
_DEFAULT_COLUMNS = "file,game,ply,key,polyglot,move,result,turn,book_move,book_score"


class PgnDataSource(DataSource):
    """The format "pgn": the table of zobrist.read_positions(), with one task for each file.

        spark.dataSource.register(PgnDataSource)
        positions = spark.read.format("pgn").option("min_rating", 2000).load("games/")

    The options are the arguments of read_positions(), with commas between the items of a list.
    Every machine must see the files at the same paths. `game` counts within each `file`.
    """

    @classmethod
    def name(cls) -> str:
        return "pgn"

    def schema(self) -> StructType:
        plan = self._plan()
        schema = pa.schema(plan.table(plan.files[0]))
        fields = [pa.field(_FILE, pa.string(), nullable=False), *map(_storable, schema)]
        return from_arrow_schema(pa.schema(map(pa.schema(fields).field, plan.columns + plan.tags)))

    def reader(self, schema: StructType) -> DataSourceReader:
        return _Reader(self._plan(), schema)

    def _plan(self) -> "_Plan":
        options = {name.lower(): value for name, value in self.options.items()}
        paths = json.loads(options.pop("paths", "[]"))
        if "path" in options:
            paths.append(options.pop("path"))
        return _Plan(
            files=[os.path.abspath(file) for file in pgn_files(paths)],
            columns=_names(options.pop("columns", _DEFAULT_COLUMNS)),
            tags=_names(options.pop("tags", "")),
            # Spark gives a task one core.
            threads=int(options.pop("threads", 1)),
            options=options,
        )


@dataclass
class _Plan:
    files: list[str]
    columns: list[str]
    tags: list[str]
    threads: int
    options: dict[str, Any]

    def table(self, file: str) -> Table:
        columns = [name for name in self.columns if name != _FILE] or ["ply"]
        return read_positions(
            file, columns=columns, tags=self.tags, threads=self.threads, **self.options
        )


@dataclass
class _Reader(DataSourceReader):
    plan: _Plan
    schema: StructType

    def partitions(self) -> list[InputPartition]:
        return [InputPartition(file) for file in self.plan.files]

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        file, schema = partition.value, to_arrow_schema(self.schema)
        for batch in pa.RecordBatchReader.from_stream(self.plan.table(file)):
            arrays = {field.name: _signed(batch[field.name]) for field in batch.schema}
            if _FILE in schema.names:
                arrays[_FILE] = pa.repeat(file, batch.num_rows)
            yield pa.record_batch([arrays[f.name].cast(f.type) for f in schema], schema=schema)


def _names(option: str) -> list[str]:
    return [name.strip() for name in option.split(",") if name.strip()]


def _storable(field: pa.Field) -> pa.Field:
    return field.with_type(pa.int64()) if field.type == pa.uint64() else field


def _signed(array: pa.Array) -> pa.Array:
    return array.view(pa.int64()) if array.type == pa.uint64() else array
