from collections.abc import Iterable, Sequence
from os import PathLike
from typing import final

from typing_extensions import CapsuleType, Unpack

from zobrist._native._arguments import ArrowData, Errors, Filters, Path, Progress, Source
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
    source: Source | ArrowData,
    *,
    columns: Iterable[str] | None = None,
    tags: Iterable[str] | None = None,
    variant: str | None = None,
    encoding: str | None = None,
    errors: Errors = "warn",
    progress: Progress | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Table: ...
def read_positions(
    source: Source | ArrowData,
    *,
    columns: Iterable[str] | None = None,
    tags: Iterable[str] | None = None,
    variant: str | None = None,
    encoding: str | None = None,
    errors: Errors = "warn",
    progress: Progress | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Table: ...
def read_fens(
    source: ArrowData | Iterable[str | None],
    *,
    columns: Iterable[str] | None = None,
    variant: str | None = None,
    chess960: bool = False,
    progress: Progress | None = None,
    threads: int | None = None,
) -> Table: ...

# For the package only.
@final
class FilePart:
    def __new__(cls, path: Path, start: int, end: int, is_optional: bool) -> FilePart: ...

def indexed_moves() -> list[str]: ...
def pgn_files(paths: Sequence[Path]) -> list[tuple[PathLike[str], bool]]: ...
def split_file(path: Path, bytes: int) -> list[tuple[int, int]]: ...
