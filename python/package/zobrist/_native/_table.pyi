from collections.abc import Callable, Iterable
from typing import final

from typing_extensions import CapsuleType, Unpack

from zobrist._native._analysis import Store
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
def read_distinct_positions(
    source: Source,
    *,
    min_ply: int = 0,
    max_ply: int | None = None,
    min_games: int = 1,
    where: str | None = None,
    columns: Iterable[str] | None = None,
    store: Store | Path | None = None,
    memory: int | None = None,
    encoding: str | None = None,
    errors: Errors = "warn",
    progress: Progress | None = None,
    threads: int | None = None,
    **filters: Unpack[Filters],
) -> Table: ...
def read_positions(
    source: Source | ArrowData,
    *,
    min_ply: int = 0,
    max_ply: int | None = None,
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
    def __new__(
        cls,
        name: str,
        read_at: Callable[[int, int], bytes],
        size: int,
        part_size: int,
        number: int,
        is_optional: bool,
    ) -> FilePart: ...

def indexed_moves() -> list[str]: ...
def is_optional_in_folder(path: str) -> bool | None: ...
