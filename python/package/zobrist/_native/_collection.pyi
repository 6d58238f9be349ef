import pathlib
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, final

from typing_extensions import Self, Unpack, disjoint_base

from zobrist._native._arguments import AnyBoard, Filters, Listing, Options, Path, Reporting, Source
from zobrist._native._position import Move
from zobrist._records import (
    Added,
    Analysis,
    BookEntry,
    Comparison,
    Duplicate,
    Exploration,
    FoundGame,
    Gaps,
    IndexInfo,
    IndexSource,
    Novelty,
    Player,
    RepertoireInfo,
    Report,
    Salvage,
    Suspect,
)

@final
class Book:
    def __new__(cls, path: Path) -> Book: ...
    def find_all(self, board: AnyBoard, *, minimum_weight: int = 1) -> list[BookEntry]: ...
    def best_move(self, board: AnyBoard) -> Move | None: ...
    def random_move(self, board: AnyBoard, *, seed: int | None = None) -> Move | None: ...
    def __len__(self) -> int: ...
    def _entry(self, index: int) -> tuple[int, int, int, int]: ...

@disjoint_base
class Collection:
    def __new__(
        cls,
        source: Source,
        *,
        encoding: str | None = None,
        threads: int | None = None,
        openings: Path | None = None,
    ) -> Self: ...
    def explore(
        self,
        board: AnyBoard,
        *,
        move_orders: int = 5,
        top_games: int = 5,
        recent_games: int = 0,
        variations: bool = False,
        **options: Unpack[Options],
    ) -> Exploration: ...
    def find_games(
        self,
        board: AnyBoard | None = None,
        *,
        limit: int | None = None,
        offset: int = 0,
        sort: Literal["date", "rating", "length"] | None = None,
        reverse: bool = False,
        output: Path | None = None,
        **options: Unpack[Listing],
    ) -> list[FoundGame]: ...
    def find(
        self,
        query: str,
        *,
        either_color: bool = False,
        mirror: bool = False,
        variations: bool = False,
        run_start: bool = False,
        limit: int | None = None,
        offset: int = 0,
        sort: Literal["date", "rating", "length"] | None = None,
        reverse: bool = False,
        output: Path | None = None,
        **options: Unpack[Listing],
    ) -> list[FoundGame]: ...
    def pgn(self, id: int, *, variant: str | None = None) -> str: ...
    def players(
        self, *, variant: str | None = None, **options: Unpack[Options]
    ) -> list[Player]: ...
    def report(
        self, *, variant: str | None = None, output: Path | None = None, **options: Unpack[Options]
    ) -> Report: ...
    def duplicates(
        self,
        *,
        variant: str | None = None,
        output: Path | None = None,
        keep: Sequence[int] | None = None,
        memory: int | None = None,
        **options: Unpack[Reporting],
    ) -> list[Duplicate]: ...
    def suspects(
        self, *, variant: str | None = None, memory: int | None = None, **options: Unpack[Reporting]
    ) -> list[Suspect]: ...
    def novelties(
        self, source: Source, *, variant: str | None = None, **options: Unpack[Options]
    ) -> list[Novelty]: ...

@final
class Index(Collection):
    def __new__(cls, path: Path, *, create: bool = False, threads: int | None = None) -> Index: ...
    @property
    def path(self) -> pathlib.Path: ...
    def add(
        self,
        source: Source,
        *,
        variant: str | None = None,
        encoding: str | None = None,
        keep_duplicates: bool = False,
        memory: int | None = None,
        **options: Unpack[Options],
    ) -> Added: ...
    def add_openings(self, path: Path, *, encoding: str | None = None) -> int: ...
    def add_spellings(self, path: Path) -> None: ...
    def remove(
        self,
        ids: Iterable[int] | None = None,
        *,
        source: Path | None = None,
        variant: str | None = None,
        dry_run: bool = False,
        **filters: Unpack[Filters],
    ) -> list[int]: ...
    def edit(
        self,
        tags: dict[str, str | None],
        ids: Iterable[int] | None = None,
        *,
        source: Path | None = None,
        variant: str | None = None,
        dry_run: bool = False,
        **filters: Unpack[Filters],
    ) -> list[int]: ...
    def rename(self, old: str, new: str) -> list[int]: ...
    def replace(self, id: int, source: Source, *, encoding: str | None = None) -> bool: ...
    def dedupe(
        self,
        *,
        variant: str | None = None,
        keep: Sequence[int] | None = None,
        memory: int | None = None,
        **options: Unpack[Reporting],
    ) -> list[Duplicate]: ...
    def undo(self) -> None: ...
    def sources(self) -> list[IndexSource]: ...
    @staticmethod
    def salvage(path: Path, output: Path) -> Salvage: ...
    def set_tags(self, id: int, tags: dict[str, str | None]) -> None: ...
    def compact(self, *, memory: int | None = None) -> None: ...
    def check(self) -> None: ...
    def info(self) -> IndexInfo: ...
    def __len__(self) -> int: ...

@final
class Repertoire:
    def __new__(
        cls,
        source: Source,
        color: bool,
        *,
        encoding: str | None = None,
        **options: Unpack[Reporting],
    ) -> Repertoire: ...
    @property
    def color(self) -> bool: ...
    def moves_from(self, board: AnyBoard) -> list[Move]: ...
    def info(self) -> RepertoireInfo: ...
    def compare(self, source: Source, **options: Unpack[Options]) -> Comparison: ...
    def gaps(self, source: Source, *, min_games: int = 1, **options: Unpack[Options]) -> Gaps: ...
    def __contains__(self, board: AnyBoard, /) -> bool: ...

@final
class Engine:
    def __new__(cls, *, hash: int = 64, threads: int = 1, syzygy: Path | None = None) -> Engine: ...
    def search(
        self,
        board: AnyBoard,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        progress: Callable[[Analysis], object] | None = None,
    ) -> Analysis: ...
    def clear(self) -> None: ...

def make_book(
    source: Source,
    path: Path,
    *,
    max_ply: int = 1024,
    min_games: int | None = None,
    min_score: float = 0.0,
    only: bool | None = None,
    uniform: bool = False,
    variations: bool = False,
    encoding: str | None = None,
    memory: int | None = None,
    threads: int | None = None,
    **options: Unpack[Options],
) -> int: ...

# For zobrist.spark only.
def book_entries(
    tallies: Sequence[tuple[int, int, int, int]], min_games: int, min_score: float, uniform: bool
) -> bytes: ...
