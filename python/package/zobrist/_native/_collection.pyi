from collections.abc import Sequence
from typing import final

from typing_extensions import Unpack

from zobrist._native._arguments import Filters, Path
from zobrist._native._board import Move, PositionView
from zobrist._records import BookEntry, Exploration, FoundGame

@final
class Book:
    def __new__(cls, path: Path) -> Book: ...
    def find_all(self, board: PositionView, *, minimum_weight: int = 1) -> list[BookEntry]: ...
    def best_move(self, board: PositionView) -> Move | None: ...
    def random_move(self, board: PositionView, *, seed: int | None = None) -> Move | None: ...
    def __len__(self) -> int: ...

@final
class Index:
    def __new__(cls, path: Path) -> Index: ...
    def explore(
        self,
        board: PositionView,
        *,
        move_orders: int = 5,
        top_games: int = 5,
        recent_games: int = 0,
        **filters: Unpack[Filters],
    ) -> Exploration: ...
    def find_games(
        self, board: PositionView, *, limit: int | None = None, **filters: Unpack[Filters]
    ) -> list[FoundGame]: ...
    def pgn(self, id: int) -> str: ...
    def __len__(self) -> int: ...

# For zobrist.spark only.
def book_entries(
    tallies: Sequence[tuple[int, int, int, int]], min_games: int, min_score: float, uniform: bool
) -> bytes: ...
