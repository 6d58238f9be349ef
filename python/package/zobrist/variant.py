"""Boards for the variants of Lichess. Their moves need a position that is legal in the variant."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from zobrist._base_board import STARTING_BOARD_FEN
from zobrist._bitboards import BB_ALL
from zobrist._board import Board
from zobrist._native import Move, variant_rules
from zobrist._piece import BLACK, PIECE_TYPES, WHITE, piece_symbol

_CHECKS_TO_WIN = 3


class AntichessBoard(Board):
    """Captures are compulsory, and whoever cannot move wins."""

    _variant = "antichess"
    aliases: ClassVar[list[str]] = ["Antichess"]
    uci_variant = "antichess"
    starting_fen = f"{STARTING_BOARD_FEN} w - - 0 1"


class AtomicBoard(Board):
    """A capture blows up the pieces around it."""

    _variant = "atomic"
    aliases: ClassVar[list[str]] = ["Atomic"]
    uci_variant = "atomic"


class KingOfTheHillBoard(Board):
    """A king that reaches the centre wins."""

    _variant = "kingofthehill"
    aliases: ClassVar[list[str]] = ["King of the Hill"]
    uci_variant = "kingofthehill"


class RacingKingsBoard(Board):
    """The kings race to the eighth rank, and no move may give check."""

    _variant = "racingkings"
    aliases: ClassVar[list[str]] = ["Racing Kings"]
    uci_variant = "racingkings"
    starting_fen = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1"


class HordeBoard(Board):
    """White has 36 pawns and no king."""

    _variant = "horde"
    aliases: ClassVar[list[str]] = ["Horde"]
    uci_variant = "horde"
    starting_fen = "rnbqkbnr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w kq - 0 1"


class ThreeCheckBoard(Board):
    """The third check wins."""

    _variant = "threecheck"
    aliases: ClassVar[list[str]] = ["Three-check"]
    uci_variant = "3check"
    starting_fen = f"{STARTING_BOARD_FEN} w KQkq - 3+3 0 1"

    @property
    def remaining_checks(self) -> Sequence[int]:
        """The checks that each side still needs, for a colour to index. Assign both to change one."""
        return tuple(_CHECKS_TO_WIN - given for given in reversed(self._extras[1]))

    @remaining_checks.setter
    def remaining_checks(self, checks: Sequence[int]) -> None:
        self._extras = self._extras[0], [_CHECKS_TO_WIN - checks[side] for side in (WHITE, BLACK)]


class CrazyhousePocket:
    """The pieces that one side of a board has in hand. It follows the board, and changes it."""

    def __init__(self, board: Board, color: bool) -> None:
        self._board, self._side = board, not color

    def count(self, piece_type: int) -> int:
        """How many it holds of one type."""
        return self._board._extras[0][self._side][PIECE_TYPES.index(piece_type)]

    def _set(self, piece_type: int, count: int) -> None:
        pockets, checks = self._board._extras
        pockets[self._side][PIECE_TYPES.index(piece_type)] = count
        self._board._extras = pockets, checks

    def add(self, piece_type: int) -> None:
        """Puts a piece in."""
        self._set(piece_type, self.count(piece_type) + 1)

    def remove(self, piece_type: int) -> None:
        """Takes a piece out, or raises ValueError."""
        if not self.count(piece_type):
            raise ValueError(f"the pocket holds no {piece_symbol(piece_type)!r}")
        self._set(piece_type, self.count(piece_type) - 1)

    def reset(self) -> None:
        """Empties it."""
        for piece_type in PIECE_TYPES:
            self._set(piece_type, 0)

    def __len__(self) -> int:
        return sum(map(self.count, PIECE_TYPES))

    def __str__(self) -> str:
        return "".join(piece_symbol(kind) * self.count(kind) for kind in reversed(PIECE_TYPES))

    def __repr__(self) -> str:
        return f"CrazyhousePocket({str(self)!r})"


class CrazyhouseBoard(Board):
    """Captured pieces change sides, and can be dropped on the board."""

    _variant = "crazyhouse"
    aliases: ClassVar[list[str]] = ["Crazyhouse"]
    uci_variant = "crazyhouse"
    starting_fen = f"{STARTING_BOARD_FEN}[] w KQkq - 0 1"

    @property
    def pockets(self) -> Sequence[CrazyhousePocket]:
        """Each side's pocket, for a colour to index."""
        return CrazyhousePocket(self, BLACK), CrazyhousePocket(self, WHITE)

    def generate_legal_drops(self, to_mask: int = BB_ALL) -> Iterator[Move]:
        """The legal drops on the squares of a bitboard."""
        return (move for move in self.generate_legal_moves(BB_ALL, to_mask) if move.drop)


VARIANTS: list[type[Board]] = [
    Board,
    AntichessBoard,
    AtomicBoard,
    KingOfTheHillBoard,
    RacingKingsBoard,
    HordeBoard,
    ThreeCheckBoard,
    CrazyhouseBoard,
]


def find_variant(name: str) -> type[Board]:
    """The board for a variant's name, as a Variant tag may give it, or raises ValueError."""
    rules = variant_rules(name)
    if rules is None:
        raise ValueError(f"unsupported variant: {name}")
    return next(board for board in VARIANTS if board._variant == rules[0])
