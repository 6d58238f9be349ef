"""Squares, files and ranks. A square is a number, from 0 for a1 to 63 for h8."""

import functools as _functools

A1, B1, C1, D1, E1, F1, G1, H1 = range(8)
A2, B2, C2, D2, E2, F2, G2, H2 = range(8, 16)
A3, B3, C3, D3, E3, F3, G3, H3 = range(16, 24)
A4, B4, C4, D4, E4, F4, G4, H4 = range(24, 32)
A5, B5, C5, D5, E5, F5, G5, H5 = range(32, 40)
A6, B6, C6, D6, E6, F6, G6, H6 = range(40, 48)
A7, B7, C7, D7, E7, F7, G7, H7 = range(48, 56)
A8, B8, C8, D8, E8, F8, G8, H8 = range(56, 64)
SQUARES = list(range(64))
SQUARES_MIRRORED = SQUARES_180 = [number ^ 56 for number in SQUARES]

FILE_A, FILE_B, FILE_C, FILE_D, FILE_E, FILE_F, FILE_G, FILE_H = FILES = list(range(8))
RANK_1, RANK_2, RANK_3, RANK_4, RANK_5, RANK_6, RANK_7, RANK_8 = RANKS = list(range(8))

FILE_NAMES = list("abcdefgh")
RANK_NAMES = list("12345678")
SQUARE_NAMES = tuple(file + rank for rank in RANK_NAMES for file in FILE_NAMES)

Square = int
File = int
Rank = int


def square(file_index: int, rank_index: int) -> int:
    """The square on a file and a rank, which both count from 0."""
    return 8 * rank_index + file_index


def square_file(square: int) -> int:
    """A square's file, from 0 for the a-file."""
    return square % 8


def square_rank(square: int) -> int:
    """A square's rank, from 0 for the first."""
    return square // 8


def square_name(square: int) -> str:
    """A name such as "e4"."""
    return SQUARE_NAMES[square]


def file_name(file: int) -> str:
    """A letter from "a" to "h"."""
    return FILE_NAMES[file]


def rank_name(rank: int) -> str:
    """A digit from "1" to "8"."""
    return RANK_NAMES[rank]


def _parse(kind: str, names: list[str] | tuple[str, ...], name: str) -> int:
    if name not in names:
        raise ValueError(f"{name!r} is not a {kind} from {names[0]!r} to {names[-1]!r}")
    return names.index(name)


def parse_square(name: str) -> int:
    """The square with a name, or raises ValueError."""
    return _parse("square", SQUARE_NAMES, name)


def parse_file(name: str) -> int:
    """The file with a letter, or raises ValueError."""
    return _parse("file", FILE_NAMES, name)


def parse_rank(name: str) -> int:
    """The rank with a digit, or raises ValueError."""
    return _parse("rank", RANK_NAMES, name)


def _offsets(a: int, b: int) -> tuple[int, int]:
    return abs(a % 8 - b % 8), abs(a // 8 - b // 8)


def square_distance(a: int, b: int) -> int:
    """The steps that a king needs."""
    return max(_offsets(a, b))


def square_manhattan_distance(a: int, b: int) -> int:
    """The steps along ranks and files."""
    return sum(_offsets(a, b))


def square_knight_distance(a: int, b: int) -> int:
    """The moves that a knight needs."""
    return _knight_distances(a)[b]


@_functools.cache
def _knight_distances(start: int) -> dict[int, int]:
    distances, queue = {start: 0}, [start]
    for at in queue:
        for to in SQUARES:
            if to not in distances and _offsets(at, to) in ((1, 2), (2, 1)):
                distances[to] = distances[at] + 1
                queue.append(to)
    return distances


def square_flip_vertical(square: int) -> int:
    """The same square for the other side: a1 becomes a8."""
    return square ^ 56


square_mirror = square_flip_vertical


def square_flip_horizontal(square: int) -> int:
    """a1 becomes h1."""
    return square ^ 7


def square_flip_diagonal(square: int) -> int:
    """h1 becomes a8."""
    return 8 * (square % 8) + square // 8


def square_flip_anti_diagonal(square: int) -> int:
    """a1 becomes h8."""
    return 63 - square_flip_diagonal(square)


def square_rotate_90(square: int) -> int:
    """a1 becomes a8, and a8 becomes h8."""
    return square_flip_diagonal(square) ^ 56


def square_rotate_180(square: int) -> int:
    """a1 becomes h8, and h1 becomes a8."""
    return 63 - square


def square_rotate_270(square: int) -> int:
    """a1 becomes h1, and h1 becomes h8."""
    return square_flip_diagonal(square) ^ 7
