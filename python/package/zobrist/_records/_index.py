"""The answers of an index."""

from dataclasses import dataclass as _dataclass


@_dataclass(frozen=True, slots=True)
class IndexSource:
    """An input that games of an index came from, and how many it holds.

    name: Its path from the folder that was added, or else its file name.
    path: The name after as much of that folder's path as was given. No two sources have the same.
    """

    name: str
    path: str
    games: int


@_dataclass(frozen=True, slots=True)
class Salvage:
    """What Index.salvage() has written, and what is known to be lost.

    incomplete: The written games that may have lost tags or notes. Each has the tag Salvaged.
    had_manifest: Without it, removed games come back, and more may be lost.
    """

    games: int
    incomplete: int
    lost: int
    lost_ids: list[range]
    had_manifest: bool


@_dataclass(frozen=True, slots=True)
class Added:
    """What became of the games that were given to Index.add().

    games: The new ones.
    updated: Those that gave their notes to a stored copy without any.
    duplicates: Those that were there already.
    skipped: The bad ones.
    """

    games: int
    updated: int
    duplicates: int
    skipped: int


@_dataclass(frozen=True, slots=True)
class IndexInfo:
    """What an index holds.

    variants: How many of the games each variant has.
    openings: The number of positions that have a name.
    """

    games: int
    variants: dict[str, int]
    plies: int
    openings: int
    bytes: int
    segments: int
    format: int
