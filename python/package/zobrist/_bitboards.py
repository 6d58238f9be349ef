"""Bitboards: ints whose bit 0 stands for a1, and bit 63 for h8."""

from collections import abc as _abc

from zobrist import _native, _squares

Bitboard = int

BB_EMPTY = 0
BB_ALL = (1 << 64) - 1
BB_SQUARES = [1 << square for square in range(64)]
BB_A1, BB_B1, BB_C1, BB_D1, BB_E1, BB_F1, BB_G1, BB_H1 = BB_SQUARES[0:8]
BB_A2, BB_B2, BB_C2, BB_D2, BB_E2, BB_F2, BB_G2, BB_H2 = BB_SQUARES[8:16]
BB_A3, BB_B3, BB_C3, BB_D3, BB_E3, BB_F3, BB_G3, BB_H3 = BB_SQUARES[16:24]
BB_A4, BB_B4, BB_C4, BB_D4, BB_E4, BB_F4, BB_G4, BB_H4 = BB_SQUARES[24:32]
BB_A5, BB_B5, BB_C5, BB_D5, BB_E5, BB_F5, BB_G5, BB_H5 = BB_SQUARES[32:40]
BB_A6, BB_B6, BB_C6, BB_D6, BB_E6, BB_F6, BB_G6, BB_H6 = BB_SQUARES[40:48]
BB_A7, BB_B7, BB_C7, BB_D7, BB_E7, BB_F7, BB_G7, BB_H7 = BB_SQUARES[48:56]
BB_A8, BB_B8, BB_C8, BB_D8, BB_E8, BB_F8, BB_G8, BB_H8 = BB_SQUARES[56:64]

BB_FILES = [0x0101_0101_0101_0101 << file for file in range(8)]
BB_RANKS = [0xFF << 8 * rank for rank in range(8)]
BB_FILE_A, BB_FILE_B, BB_FILE_C, BB_FILE_D, BB_FILE_E, BB_FILE_F, BB_FILE_G, BB_FILE_H = BB_FILES
BB_RANK_1, BB_RANK_2, BB_RANK_3, BB_RANK_4, BB_RANK_5, BB_RANK_6, BB_RANK_7, BB_RANK_8 = BB_RANKS

BB_BACKRANKS = BB_RANK_1 | BB_RANK_8
BB_CORNERS = BB_A1 | BB_H1 | BB_A8 | BB_H8
BB_CENTER = BB_D4 | BB_E4 | BB_D5 | BB_E5
BB_LIGHT_SQUARES = 0x55AA_55AA_55AA_55AA
BB_DARK_SQUARES = BB_ALL ^ BB_LIGHT_SQUARES


def _attacks(piece_type: int, color: bool) -> list[int]:
    return [_native.attacks_from(piece_type, color, square) for square in range(64)]


BB_PAWN_ATTACKS = [_attacks(1, False), _attacks(1, True)]
BB_KNIGHT_ATTACKS = _attacks(2, True)
BB_KING_ATTACKS = _attacks(6, True)
BB_RAYS = [[_native.ray(a, b) for b in range(64)] for a in range(64)]

ray = _native.ray
between = _native.between
popcount = int.bit_count


def lsb(bb: int) -> int:
    """The lowest square, or -1."""
    return msb(bb & -bb)


def msb(bb: int) -> int:
    """The highest square, or -1."""
    return bb.bit_length() - 1


def scan_forward(bb: int) -> _abc.Iterator[int]:
    """The squares, from a1 up."""
    return iter(_native.squares_of(bb))


def scan_reversed(bb: int) -> _abc.Iterator[int]:
    """The squares, from h8 down."""
    return reversed(_native.squares_of(bb))


def _mapping(move: _abc.Callable[[int], int]) -> _abc.Callable[[int], int]:
    images = [1 << move(square) for square in range(64)]

    def transform(bb: int) -> int:
        return sum(images[square] for square in scan_forward(bb))

    transform.__doc__ = f"Moves each square of a bitboard as {move.__name__}() does."
    return transform


flip_vertical = _mapping(_squares.square_flip_vertical)
flip_horizontal = _mapping(_squares.square_flip_horizontal)
flip_diagonal = _mapping(_squares.square_flip_diagonal)
flip_anti_diagonal = _mapping(_squares.square_flip_anti_diagonal)
rotate_90 = _mapping(_squares.square_rotate_90)
rotate_180 = _mapping(_squares.square_rotate_180)
rotate_270 = _mapping(_squares.square_rotate_270)


def _shifting(files: int, ranks: int) -> _abc.Callable[[int], int]:
    landing = sum(BB_FILES[file] for file in range(8) if 0 <= file - files < 8)
    step = 8 * ranks + files

    def shift(bb: int) -> int:
        """Moves each square of a bitboard. Those that leave the board are lost."""
        return (bb << step if step > 0 else bb >> -step) & landing

    return shift


shift_up = _shifting(0, 1)
shift_2_up = _shifting(0, 2)
shift_down = _shifting(0, -1)
shift_2_down = _shifting(0, -2)
shift_right = _shifting(1, 0)
shift_2_right = _shifting(2, 0)
shift_left = _shifting(-1, 0)
shift_2_left = _shifting(-2, 0)
shift_up_left = _shifting(-1, 1)
shift_up_right = _shifting(1, 1)
shift_down_left = _shifting(-1, -1)
shift_down_right = _shifting(1, -1)
