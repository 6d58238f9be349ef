"""Going through a game in the order of its text."""

from __future__ import annotations

import abc
import enum
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from zobrist._board import Board
from zobrist._native import Move

if TYPE_CHECKING:
    from zobrist.pgn._nodes import ChildNode, GameNode

Result_co = TypeVar("Result_co", covariant=True)


class SkipType(enum.Enum):
    """What a visitor returns to pass over a game or a variation."""

    SKIP = None


SKIP = SkipType.SKIP


class BaseVisitor(abc.ABC, Generic[Result_co]):
    """Is told of each part of a game. It must leave the boards that it is shown as they are."""

    def begin_game(self) -> SkipType | None:
        """SKIP passes over the game."""
        return None

    def begin_headers(self) -> Any:
        """The tags follow."""
        return None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        """A tag."""

    def end_headers(self) -> SkipType | None:
        """SKIP passes over the moves."""
        return None

    def visit_board(self, board: Board) -> None:
        """The start position, and the position after each move."""

    def begin_parse_san(self, board: Board, san: str) -> SkipType | None:
        """A move is read. SKIP leaves the board as it is, so the rest of the line must be skipped."""
        return None

    def visit_move(self, board: Board, move: Move) -> None:
        """A move, with the position before it."""

    def visit_comment(self, comment: Any) -> None:
        """One comment while a game is read, and else the list of a node's."""

    def visit_nag(self, nag: int) -> None:
        """A glyph."""

    def begin_variation(self) -> SkipType | None:
        """SKIP passes over the variation."""
        return None

    def end_variation(self) -> None:
        """A variation has ended, or was passed over."""

    def visit_result(self, result: str) -> None:
        """The result."""

    def end_game(self) -> None:
        """The game has ended, or was passed over."""

    def handle_error(self, error: Exception) -> None:
        """A fault in the text. By default it is raised."""
        raise error

    @abc.abstractmethod
    def result(self) -> Result_co:
        """What read_game() or accept() returns."""


class Walk:
    """Shows nodes to a visitor. It has no recursion, since variations may be nested deeply."""

    def __init__(
        self, visitor: BaseVisitor[Any], board: Board, *, is_reading: bool = False
    ) -> None:
        self.visitor, self.board, self.is_reading = visitor, board, is_reading
        is_overridden = type(visitor).begin_parse_san is not BaseVisitor.begin_parse_san
        self.asks_first = is_reading and is_overridden
        # The board as it was before the first skipped move of the line.
        self.halted: Board | None = None

    def is_skipped(self, move: Move) -> bool:
        if self.halted is not None and self.board.ply() <= self.halted.ply():
            self.halted = None
        shown, san = self.halted or self.board, self.board.san(move).rstrip("+#")
        if self.visitor.begin_parse_san(shown, san) is SKIP:
            self.halted = self.halted or self.board.copy()
        elif self.halted is not None:
            raise ValueError(f"{san} cannot be played, since a move before it was skipped")
        return self.halted is not None

    def comments(self, comments: list[str]) -> None:
        for comment in comments if self.is_reading else [comments] if comments else ():
            self.visitor.visit_comment(comment)

    def notes(self, node: GameNode) -> None:
        for nag in sorted(node._nags or ()):
            self.visitor.visit_nag(nag)
        self.comments(node._comments)

    def line(
        self, first: ChildNode | None, *, with_rivals: bool = True, with_variations: bool = True
    ) -> None:
        """Visits a line to its end. `with_rivals` includes the alternatives to its first move."""
        lines = [self._line(first, with_rivals and with_variations, with_variations)]
        while lines:
            if (rival := next(lines[-1], None)) is None:
                lines.pop()
            else:
                lines.append(self._variation(rival))

    def _variation(self, first: ChildNode) -> Iterator[ChildNode]:
        ply = self.board.ply()
        yield from self._line(first, False, True)
        while self.board.ply() > ply:
            self.board.pop()

    def _line(
        self, node: ChildNode | None, with_rivals: bool, with_variations: bool
    ) -> Iterator[ChildNode]:
        """Yields the first node of each variation, which must be visited before this goes on."""
        visitor, board = self.visitor, self.board
        while node is not None:
            self.comments(node.starting_comments)
            if not (self.asks_first and self.is_skipped(node.move)):
                visitor.visit_move(board, node.move)
            board.push(node.move)
            visitor.visit_board(self.halted or board)
            self.notes(node)
            if with_rivals and len(node.parent.variations) > 1:
                board.pop()
                for rival in node.parent.variations[1:]:
                    if visitor.begin_variation() is not SKIP:
                        yield rival
                    visitor.end_variation()
                board.push(node.move)
            node, with_rivals = node.next(), with_variations
