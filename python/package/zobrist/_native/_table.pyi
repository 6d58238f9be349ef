from collections.abc import Iterable
from os import PathLike
from typing import Literal, final

from typing_extensions import CapsuleType, Unpack

from zobrist._native._arguments import Filters, Path
from zobrist._records import SkippedGame

@final
class Table:
    @property
    def columns(self) -> list[str]: ...
    @property
    def skipped(self) -> list[SkippedGame]: ...
    @property
    def skipped_count(self) -> int: ...
    def __arrow_c_stream__(self, requested_schema: object | None = None) -> CapsuleType: ...
    def __arrow_c_schema__(self) -> CapsuleType: ...

def read_games(
    source: Path | Iterable[Path],
    *,
    columns: Iterable[str] | None = None,
    tags: Iterable[str] | None = None,
    errors: Literal["warn", "ignore", "raise"] = "warn",
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Table: ...
def read_positions(
    source: Path | Iterable[Path],
    *,
    columns: Iterable[str] | None = None,
    tags: Iterable[str] | None = None,
    errors: Literal["warn", "ignore", "raise"] = "warn",
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Table: ...

# For zobrist.spark only.
def pgn_files(source: Path | Iterable[Path]) -> list[PathLike[str]]: ...
