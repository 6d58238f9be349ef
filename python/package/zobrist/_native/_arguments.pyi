import datetime
from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Literal, Protocol, TypeAlias, TypedDict, type_check_only

from zobrist._native._board import BoardCore
from zobrist._native._collection import Collection
from zobrist._native._position import PositionView

AnyBoard: TypeAlias = PositionView | BoardCore
Path: TypeAlias = str | PathLike[str]

Progress: TypeAlias = Callable[[int, int | None], object]
Errors: TypeAlias = Literal["warn", "ignore", "raise"]

@type_check_only
class _Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...

@type_check_only
class _ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...

@type_check_only
class _ArrowArray(Protocol):
    def __arrow_c_array__(self) -> object: ...

ArrowData: TypeAlias = _ArrowStream | _ArrowArray
_OneSource: TypeAlias = Path | bytes | bytearray | memoryview | _Readable | Collection
Source: TypeAlias = _OneSource | Iterable[_OneSource]

@type_check_only
class Filters(TypedDict, total=False):
    player: str | Iterable[str] | None
    color: bool | Literal["white", "black"] | None
    opponent: str | Iterable[str] | None
    exact_names: bool | None
    spellings: Path | None
    outcome: str | Iterable[str] | None
    min_rating: int | None
    max_rating: int | None
    min_opponent_rating: int | None
    max_opponent_rating: int | None
    since: int | str | datetime.date | None
    until: int | str | datetime.date | None
    speed: str | Iterable[str] | None
    result: str | Iterable[str] | None
    event: str | None
    without_event: str | Iterable[str] | None
    site: str | None
    eco: str | Iterable[str] | None
    opening: str | None
    min_plies: int | None
    max_plies: int | None
    tag: str | Mapping[str, str | Iterable[str]] | None

@type_check_only
class Reporting(TypedDict, total=False):
    errors: Errors
    progress: Progress | None

@type_check_only
class Options(Filters, Reporting, total=False): ...

class Listing(Options, total=False):
    invert: bool
    strip: str | Iterable[str] | None
    notation: Literal["san", "long", "uci"] | None
    max_ply: int | None
    from_match: bool
    name_openings: bool
    split_by: Literal["player", "event", "eco", "year"] | int | None
