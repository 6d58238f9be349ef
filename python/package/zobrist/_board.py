"""The board of python-chess. What must be fast is in the native BoardCore."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal

from zobrist._base_board import STARTING_BOARD_FEN, BaseBoard
from zobrist._bitboards import BB_ALL, BB_SQUARES, msb
from zobrist._epd import Operand, read_operand, write_operation
from zobrist._native import Move, MoveGenerator, Position
from zobrist._piece import WHITE
from zobrist._records import VariantTermination
from zobrist._square_set import SquareSet
from zobrist._status import Status

if TYPE_CHECKING:
    from typing_extensions import Self

__all__ = ["STARTING_FEN", "Board", "LegalMoveGenerator", "PseudoLegalMoveGenerator"]

STARTING_FEN = f"{STARTING_BOARD_FEN} w KQkq - 0 1"

EnPassant = Literal["legal", "fen", "xfen"]
LegalMoveGenerator = MoveGenerator
PseudoLegalMoveGenerator = MoveGenerator

# Overriding one of these changes the rules in python-chess. Here the rules are in Rust.
_RULES = {"generate_legal_moves", "generate_pseudo_legal_moves", "generate_castling_moves"}
_RULES |= {"is_legal", "is_pseudo_legal", "is_into_check", "attacks_mask", "attackers_mask"}
_RULES |= {"is_variant_end", "is_variant_win", "is_variant_loss", "is_variant_draw"}
_RULES |= {"checkers_mask", "is_check", "is_checkmate", "is_stalemate", "has_insufficient_material"}


class Board(BaseBoard):
    """A position that can be edited, with moves to push and pop, as in python-chess.

    It holds any arrangement; see is_valid(). None gives an empty board. Every look-up of the package
    takes one whose position is legal.
    """

    aliases: ClassVar[list[str]] = ["Standard", "Chess", "Classical", "Normal", "From Position"]
    uci_variant: ClassVar[str] = "chess"
    starting_fen: ClassVar[str] = STARTING_FEN

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        if names := ", ".join(sorted(_RULES & vars(cls).keys())):
            message = f"legal_moves, outcome() and the like will not call {cls.__name__}'s {names}"
            warnings.warn(message, RuntimeWarning, stacklevel=2)

    def __init__(self, fen: str | None = STARTING_FEN, *, chess960: bool = False) -> None:
        if chess960:
            self.chess960 = True
        if fen is not None:
            # The default stands for the start of whichever variant this is.
            self._read(self.starting_fen if fen is STARTING_FEN else fen)

    @classmethod
    def empty(cls, *, chess960: bool = False) -> Self:
        """A board without pieces."""
        return cls(None, chess960=chess960)

    @classmethod
    def from_epd(cls, epd: str, *, chess960: bool = False) -> tuple[Self, dict[str, Operand]]:
        """The board of an EPD line, and its operations."""
        board = cls.empty(chess960=chess960)
        return board, board.set_epd(epd)

    def copy(self, *, stack: bool | int = True) -> Self:
        """An independent board, with all the moves, none of them, or the last so many."""
        return self._copy(0, sys.maxsize if stack is True else stack)

    def root(self) -> Self:
        """A new board with the position before the first move on the stack."""
        return self._copy(sys.maxsize, 0)

    def reset(self) -> None:
        """Goes back to the start position."""
        self._read(self.starting_fen)

    def reset_board(self) -> None:
        """Puts the pieces where they start, and leaves the rest."""
        self.set_board_fen(self.starting_fen.split()[0].removesuffix("[]"))

    def clear(self) -> None:
        """Takes all the pieces off, and resets the rest. White is to move."""
        self._assign(self.empty(chess960=self.chess960), 0, 0)

    def set_fen(self, fen: str) -> None:
        """Takes all from a FEN, or raises InvalidPositionError if that cannot be read."""
        self._read(fen)

    def set_epd(self, epd: str) -> dict[str, Operand]:
        """As set_fen(), and returns the operations."""
        # Without its semicolon, a last operation could be taken for a fault in the counters.
        is_open = len(epd.split()) > 4 and epd.split()[4][0].isalpha() and epd.rstrip()[-1] != ";"
        fields = self._read(f"{epd.rstrip()};" if is_open else epd)
        operations = {name: read_operand(self, name, words) for name, words in fields}
        # The reader takes these two for the counters.
        counters = {"hmvc": self.halfmove_clock, "fmvn": self.fullmove_number}
        return operations | {name: n for name, n in counters.items() if f" {name} " in epd}

    def set_chess960_pos(self, scharnagl: int) -> None:
        """Becomes the Chess960 start position with this number."""
        fen = Position.from_chess960_pos(scharnagl).fen()
        self.chess960 = True
        self._read(fen)

    def chess960_pos(
        self,
        *,
        ignore_turn: bool = False,
        ignore_castling: bool = False,
        ignore_counters: bool = True,
    ) -> int | None:
        """The number of this Chess960 start position, or None if it is not one."""
        is_start = (
            self.ep_square is None
            and (ignore_turn or self.turn == WHITE)
            and (ignore_castling or self.clean_castling_rights() == self.rooks)
            and (ignore_counters or (self.halfmove_clock, self.fullmove_number) == (0, 1))
        )
        return super().chess960_pos() if is_start else None

    def apply_transform(self, f: Callable[[int], int]) -> None:
        """Moves the pieces and the rights by a function of bitboards, such as flip_horizontal."""
        super().apply_transform(f)
        self.castling_rights = f(self.castling_rights)
        if self.ep_square is not None:
            passed = f(BB_SQUARES[self.ep_square])
            self.ep_square = msb(passed) if passed else None

    def apply_mirror(self) -> None:
        """Flips the board vertically, and swaps the colours and the turn."""
        super().apply_mirror()
        pockets, checks = self._extras
        self.turn, self._extras = not self.turn, (pockets[::-1], checks[::-1])

    def shredder_fen(self, *, en_passant: EnPassant = "legal", promoted: bool | None = None) -> str:
        """The FEN with the rooks' files for castling rights."""
        return self.fen(shredder=True, en_passant=en_passant, promoted=promoted)

    def epd(
        self,
        operations: Mapping[str, Operand | Iterable[Move]] | None = None,
        *,
        shredder: bool = False,
        en_passant: EnPassant = "legal",
        promoted: bool | None = None,
        **more: Operand | Iterable[Move],
    ) -> str:
        """The FEN without its counters, and operations from a mapping or from keywords."""
        written = (write_operation(self, *item) for item in {**(operations or {}), **more}.items())
        return " ".join([self._epd(shredder, en_passant, promoted), *written])

    def status(self) -> Status:
        """All that shows the position to be unreachable. Not every such position is found out."""
        return Status(self._status())

    def is_valid(self) -> bool:
        """Whether status() finds no fault."""
        return not self._status()

    def checkers(self) -> SquareSet:
        """The squares of the pieces that give check."""
        return SquareSet(self.checkers_mask())

    def has_castling_rights(self, color: bool) -> bool:
        """Whether a side may still castle."""
        return self.has_kingside_castling_rights(color) or self.has_queenside_castling_rights(color)

    def has_chess960_castling_rights(self) -> bool:
        """Whether a right to castle is possible only in Chess960."""
        board = self.copy(stack=False)
        board.chess960 = True
        rights = board.clean_castling_rights()
        board.chess960 = False
        return rights != board.clean_castling_rights()

    def result(self, *, claim_draw: bool = False) -> str:
        """The result as PGN writes it, which is "*" if outcome() has no answer."""
        outcome = self.outcome(claim_draw=claim_draw)
        return outcome.result() if outcome else "*"

    def can_claim_draw(self) -> bool:
        """Whether the player to move may claim a draw, by repetition or the fifty-move rule."""
        return self.can_claim_fifty_moves() or self.can_claim_threefold_repetition()

    def _variant_result(self) -> str:
        outcome = self.outcome()
        is_own = outcome and isinstance(outcome.termination, VariantTermination)
        return self.result() if is_own else "*"

    def is_variant_win(self) -> bool:
        """Whether the side to move has won by a variant's own rule."""
        return self._variant_result() == ("1-0" if self.turn else "0-1")

    def is_variant_loss(self) -> bool:
        """Whether the side to move has lost by a variant's own rule."""
        return self._variant_result() == ("0-1" if self.turn else "1-0")

    def is_variant_draw(self) -> bool:
        """Whether a variant's own rule has drawn the game."""
        return self._variant_result() == "1/2-1/2"

    def generate_legal_moves(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The legal moves from the squares of one bitboard to those of another."""
        return iter(self._moves(True, from_mask, to_mask))

    def generate_legal_captures(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The captures among generate_legal_moves()."""
        return filter(self.is_capture, self._moves(True, from_mask, to_mask))

    def generate_legal_ep(self, from_mask: int = BB_ALL, to_mask: int = BB_ALL) -> Iterator[Move]:
        """The captures en passant among generate_legal_moves()."""
        return filter(self.is_en_passant, self._moves(True, from_mask, to_mask))

    def generate_pseudo_legal_moves(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The pseudo-legal moves from the squares of one bitboard to those of another."""
        return iter(self._moves(False, from_mask, to_mask))

    def generate_pseudo_legal_captures(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The captures among generate_pseudo_legal_moves()."""
        return filter(self.is_capture, self._moves(False, from_mask, to_mask))

    def generate_pseudo_legal_ep(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The captures en passant among generate_pseudo_legal_moves()."""
        return filter(self.is_en_passant, self._moves(False, from_mask, to_mask))

    def generate_castling_moves(
        self, from_mask: int = BB_ALL, to_mask: int = BB_ALL
    ) -> Iterator[Move]:
        """The legal ways to castle. `to_mask` chooses among the rooks."""
        return filter(self.is_castling, self._moves(True, from_mask, to_mask))

    def push_san(self, san: str) -> Move:
        """Plays and returns a move that parse_san() reads."""
        self.push(move := self.parse_san(san))
        return move

    def push_uci(self, uci: str) -> Move:
        """Plays and returns a move that parse_uci() reads."""
        self.push(move := self.parse_uci(uci))
        return move

    def san_and_push(self, move: Move) -> str:
        """Plays a move, and returns its SAN."""
        san = self.san(move)
        self.push(move)
        return san

    def variation_san(self, variation: Iterable[Move]) -> str:
        """Some moves from here, numbered and in SAN, or raises IllegalMoveError."""
        board, words = self.copy(stack=False), list[str]()
        for move in variation:
            dots = ". " if board.turn == WHITE else "" if words else "... "
            number = f"{board.fullmove_number}{dots}" if dots else ""
            words.append(number + board.san_and_push(board.parse_uci(move.uci())))
        return " ".join(words)

    def uci(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move in UCI. Castling is written as in Chess960 or not, by default as on this board."""
        if (
            self.is_castling(move)
            and move.from_square % 8 == 4
            and move.to_square % 8 in (0, 2, 6, 7)
        ):
            takes_rook = self.chess960 if chess960 is None else chess960
            is_usual = not self.chess960 or move.to_square % 8 in (0, 7)
            files = (0, 7) if takes_rook else (2, 6)
            if is_usual:
                to = move.from_square - 4 + files[self.is_kingside_castling(move)]
                return Move(move.from_square, to).uci()
        return move.uci()

    def xboard(self, move: Move, *, chess960: bool | None = None) -> str:
        """A move in the notation of XBoard, which in Chess960 castles as SAN does."""
        if (self.chess960 if chess960 is None else chess960) and self.is_castling(move):
            return "O-O" if self.is_kingside_castling(move) else "O-O-O"
        return move.xboard()

    parse_xboard = BaseBoard.parse_san
    push_xboard = push_san

    def __eq__(self, other: object) -> bool:
        return self._equals(other) if isinstance(other, Board) else NotImplemented

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r}{', chess960=True' if self.chess960 else ''})"

    def _repr_svg_(self) -> str:
        from zobrist import svg

        last = self.peek() if self.move_stack else None
        check = self.king(self.turn) if self.is_check() else None
        return svg.board(self, size=390, lastmove=last, check=check)
