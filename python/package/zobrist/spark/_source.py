"""The data source."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F
from pyspark.sql.datasource import DataSource, DataSourceReader, InputPartition
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema
from pyspark.sql.types import StructType

from zobrist._native import Table, read_positions
from zobrist.spark._files import SPLIT_SIZE, Part, plan_parts

_GAME = "game"
_FILE = "file"
_DEFAULT_COLUMNS = "file,game,ply,key,polyglot,move,result,turn,book_move,book_score"
# The bits of `game` that count within a part. Those above them number the part.
_GAME_BITS = 32


class PgnDataSource(DataSource):
    """The format "pgn": the table of zobrist.read_positions(), read by many tasks.

        spark.dataSource.register(PgnDataSource)
        positions = spark.read.format("pgn").option("min_rating", 2000).load("s3://chess/2024-*")

    The options are the arguments of read_positions(), with commas between the items of a list, and
    split_size, the bytes of a file for each task. `game` rises within each `file`, and jumps where
    that was split; number_games() closes the gaps.
    """

    @classmethod
    def name(cls) -> str:
        return "pgn"

    def schema(self) -> StructType:
        plan = self._plan()
        fields = [
            pa.field(_FILE, pa.string(), nullable=False),
            *map(_storable, pa.schema(plan.table(b""))),
        ]
        return from_arrow_schema(pa.schema(map(pa.schema(fields).field, plan.columns + plan.tags)))

    def reader(self, schema: StructType) -> DataSourceReader:
        return _Reader(self._plan(), schema)

    def _plan(self) -> "_Plan":
        options: dict[str, Any] = {name.lower(): value for name, value in self.options.items()}
        paths = json.loads(options.pop("paths", "[]"))
        if "path" in options:
            paths.append(options.pop("path"))
        # Spark gives a task one core.
        options.setdefault("threads", 1)
        options |= {
            name: int(options[name])
            for name in ("threads", "min_ply", "max_ply")
            if name in options
        }
        return _Plan(
            paths=paths,
            split_size=int(options.pop("split_size", SPLIT_SIZE)),
            columns=_names(options.pop("columns", _DEFAULT_COLUMNS)),
            tags=_names(options.pop("tags", "")),
            options=options,
        )


def number_games(rows: DataFrame) -> DataFrame:
    """The rows with `game` counting 0, 1, 2 through each `file`, as it does on one machine.

    It needs both columns and a row of every game, and reads them once more.
    """
    part, number = F.shiftright(_GAME, _GAME_BITS), F.col(_GAME) % (1 << _GAME_BITS)
    sizes = rows.groupBy(_FILE, part.alias("_part")).agg((F.max(number) + 1).alias("_games"))
    through = F.sum("_games").over(Window.partitionBy(_FILE).orderBy("_part"))
    starts = sizes.select(_FILE, "_part", (through - F.col("_games")).alias("_start"))
    joined = rows.withColumn("_part", part).join(F.broadcast(starts), [_FILE, "_part"])
    return joined.withColumn(_GAME, F.col("_start") + number).select(*rows.columns)


@dataclass
class _Plan:
    paths: list[str]
    split_size: int
    columns: list[str]
    tags: list[str]
    options: dict[str, Any]

    def table(self, source: Any) -> Table:
        columns = [name for name in self.columns if name != _FILE] or ["ply"]
        return read_positions(source, columns=columns, tags=self.tags, **self.options)


@dataclass
class _Reader(DataSourceReader):
    plan: _Plan
    schema: StructType

    def partitions(self) -> Sequence[InputPartition]:
        plan = self.plan
        return plan_parts(plan.paths, plan.split_size, has_encoding="encoding" in plan.options)

    def read(self, partition: InputPartition) -> Iterator[pa.RecordBatch]:
        assert isinstance(partition, Part)
        schema = to_arrow_schema(self.schema)
        with partition.open(partition.url) as games:
            for batch in pa.RecordBatchReader.from_stream(self.plan.table(games)):
                arrays = {
                    field.name: batch[field.name].view(_signed(field.type))
                    for field in batch.schema
                }
                if _FILE in schema.names:
                    arrays[_FILE] = pa.repeat(partition.url, batch.num_rows)
                if _GAME in self.plan.columns:
                    arrays[_GAME] = pc.add(arrays[_GAME], partition.number << _GAME_BITS)
                yield pa.record_batch([arrays[f.name].cast(f.type) for f in schema], schema=schema)


def _names(option: str) -> list[str]:
    return [name.strip() for name in option.split(",") if name.strip()]


def _storable(field: pa.Field) -> pa.Field:
    return field.with_type(_signed(field.type))


def _signed(kind: pa.DataType) -> pa.DataType:
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(_signed(kind.value_type), kind.list_size)
    return pa.int64() if kind == pa.uint64() else kind
