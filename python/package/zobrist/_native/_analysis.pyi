import pathlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, final, type_check_only

from typing_extensions import Unpack

from zobrist._native._arguments import AnyBoard, Options, Path, Reporting, Source
from zobrist._records import Analysed, Imported, Mistakes, StoredAnalysis

@final
class Store:
    def __new__(cls, path: Path | None = None) -> Store: ...
    @property
    def path(self) -> pathlib.Path: ...
    def probe(self, board: AnyBoard) -> StoredAnalysis | None: ...
    def add(
        self,
        path: Path,
        *,
        memory: int | None = None,
        threads: int | None = None,
        **options: Unpack[Reporting],
    ) -> Imported: ...
    def repair(self) -> None: ...
    def __len__(self) -> int: ...

@type_check_only
class _Searching(Options, total=False):
    engine: Path | None
    engine_options: dict[str, str | int | bool] | None
    depth: int | None
    nodes: int | None

def analyse(
    source: Source,
    *,
    variations: bool = False,
    syzygy: Path | None = None,
    output: Path | None = None,
    store: Store | Path | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    **options: Unpack[_Searching],
) -> Analysed: ...
def mistakes(
    source: Source,
    *,
    puzzles: Path | None = None,
    store: Store | Path | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    **options: Unpack[_Searching],
) -> Mistakes: ...

# For zobrist.engine only.
_OptionFields: TypeAlias = tuple[str, str, str | None, int | None, int | None, list[str]]

@final
class UciClient:
    def __new__(
        cls,
        words: Sequence[Path],
        cwd: Path | None,
        env: Mapping[str, str] | None,
        hides_stderr: bool,
        creationflags: int,
        setpgrp: bool,
        timeout: float | None,
        log: Callable[[bool, str], object] | None,
    ) -> UciClient: ...
    def id(self) -> list[tuple[str, str]]: ...
    def process_id(self) -> int: ...
    def options(self) -> list[_OptionFields]: ...
    def set_timeout(self, timeout: float | None) -> None: ...
    def set_option(self, name: str, value: str) -> None: ...
    def ping(self) -> None: ...
    def new_game(self) -> None: ...
    def go(self, position: str, limits: str) -> None: ...
    def send(self, line: str) -> None: ...
    def next_event(self) -> dict[str, Any] | tuple[str, str | None] | None: ...
    def end(self, politely: bool) -> int | None: ...

def check_option(fields: _OptionFields, value: str) -> str | None: ...
