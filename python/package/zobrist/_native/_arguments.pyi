import datetime
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Literal, TypeAlias, TypedDict, type_check_only

Path: TypeAlias = str | PathLike[str]

@type_check_only
class Filters(TypedDict, total=False):
    player: str | None
    color: bool | Literal["white", "black"] | None
    opponent: str | None
    exact_names: bool | None
    outcome: str | Iterable[str] | None
    min_rating: int | None
    max_rating: int | None
    since: int | str | datetime.date | None
    until: int | str | datetime.date | None
    speed: str | Iterable[str] | None
    result: str | Iterable[str] | None
    event: str | None
    site: str | None
    eco: str | Iterable[str] | None
    tag: str | Mapping[str, str | Iterable[str]] | None
