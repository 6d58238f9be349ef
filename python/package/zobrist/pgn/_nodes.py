"""The nodes of a game's tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from zobrist._board import Board
from zobrist._native import Move
from zobrist.pgn._commands import Commands
from zobrist.pgn._export import StringExporter
from zobrist.pgn._visitor import BaseVisitor, Walk

if TYPE_CHECKING:
    from zobrist.pgn._game import Game

T = TypeVar("T")
R = TypeVar("R")
Comment = str | Iterable[str]


def _as_list(comment: Comment) -> list[str]:
    return ([comment] if comment else []) if isinstance(comment, str) else list(comment)


class GameNode(Commands):
    """A position in a game. `variations` has a node for each move from it, the main one first.

    Where a method takes a move, that may also be one of those nodes or its index.
    """

    parent: GameNode | None
    move: Move | None
    variations: list[ChildNode]
    _comments: list[str]
    # Few nodes have any.
    _nags: set[int] | None = None

    @property
    def comments(self) -> list[str]:
        """The comments after the move, or before the game."""
        return self._comments

    @comments.setter
    def comments(self, comments: Comment) -> None:
        self._comments = _as_list(comments)

    @property
    def comment(self) -> str:
        """The comments as one text."""
        return " ".join(self._comments)

    @comment.setter
    def comment(self, comment: str) -> None:
        self.comments = comment

    @property
    def nags(self) -> set[int]:
        """The glyphs."""
        if self._nags is None:
            self._nags = set()
        return self._nags

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        self._nags = set(nags)

    def _path(self) -> list[ChildNode]:
        """This node and those before it, without the root."""
        path, node = [], self
        while isinstance(node, ChildNode):
            path.append(node)
            node = node.parent
        return path

    def game(self) -> Game:
        """The root."""
        return cast("Game", path[-1].parent if (path := self._path()) else self)

    root = game

    def board(self) -> Board:
        """A new board with this position, and the moves that lead here."""
        board = self.game().headers.board()
        for node in reversed(self._path()):
            board.push(node.move)
        return board

    def ply(self) -> int:
        """As Board.ply()."""
        path = self._path()
        return cast("Game", path[-1].parent if path else self)._first_ply() + len(path)

    def turn(self) -> bool:
        """The side to move."""
        return self.ply() % 2 == 0

    def next(self) -> ChildNode | None:
        """The node of the main move from here, or None."""
        return self.variations[0] if self.variations else None

    def end(self) -> GameNode:
        """The last node of the line from here."""
        node = self
        while node.variations:
            node = node.variations[0]
        return node

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self.variations

    def is_main_variation(self) -> bool:
        """Whether this is the main move from its parent."""
        return self.parent is None or self.parent.next() is self

    def starts_variation(self) -> bool:
        """Whether this is an alternative to the main move from its parent."""
        return not self.is_main_variation()

    def is_mainline(self) -> bool:
        """Whether this is in the game's main line."""
        return all(node.is_main_variation() for node in self._path())

    def mainline(self) -> Mainline[ChildNode]:
        """The nodes of the line after this one."""
        return Mainline(self, self._following)

    def mainline_moves(self) -> Mainline[Move]:
        """The moves of the line after this node."""
        return Mainline(self, self._following_moves)

    def _following(self) -> Iterator[ChildNode]:
        node = self
        while node.variations:
            yield (node := node.variations[0])

    def _following_moves(self) -> Iterator[Move]:
        return (node.move for node in self._following())

    def variation(self, move: int | Move | GameNode) -> ChildNode:
        """The node of a move from here, or raises KeyError, or for an index IndexError."""
        if isinstance(move, int):
            return self.variations[move]
        for node in self.variations:
            if move in (node, node.move):
                return node
        raise KeyError(move)

    __getitem__ = variation

    def has_variation(self, move: int | Move | GameNode) -> bool:
        """Whether variation() has an answer."""
        try:
            return self.variation(move) is not None
        except LookupError:
            return False

    __contains__ = has_variation

    def _reorder(self, move: int | Move | GameNode, place: Callable[[int], int]) -> None:
        index = self.variations.index(self.variation(move))
        self.variations.insert(max(0, place(index)), self.variations.pop(index))

    def promote_to_main(self, move: int | Move | GameNode) -> None:
        """Makes a move the main one."""
        self._reorder(move, lambda _: 0)

    def promote(self, move: int | Move | GameNode) -> None:
        """Puts a move one place earlier."""
        self._reorder(move, lambda index: index - 1)

    def demote(self, move: int | Move | GameNode) -> None:
        """Puts a move one place later."""
        self._reorder(move, lambda index: index + 1)

    def remove_variation(self, move: int | Move | GameNode) -> None:
        """Removes a move with all that follows it."""
        self.variations.remove(self.variation(move))

    def add_variation(
        self,
        move: Move,
        *,
        comment: Comment = "",
        starting_comment: Comment = "",
        nags: Iterable[int] = (),
    ) -> ChildNode:
        """Adds a move after the others, and returns its node."""
        return ChildNode(self, move, comment=comment, starting_comment=starting_comment, nags=nags)

    def add_main_variation(
        self, move: Move, *, comment: Comment = "", nags: Iterable[int] = ()
    ) -> ChildNode:
        """Adds a move as the main one, and returns its node."""
        node = self.add_variation(move, comment=comment, nags=nags)
        self.promote_to_main(node)
        return node

    def add_line(
        self,
        moves: Iterable[Move],
        *,
        comment: Comment = "",
        starting_comment: Comment = "",
        nags: Iterable[int] = (),
    ) -> GameNode:
        """Adds moves that follow each other, and returns the last node, which gets the notes."""
        node = self
        for move in moves:
            node, starting_comment = node.add_variation(move, starting_comment=starting_comment), ""
        node.comments.extend(_as_list(comment))
        node.nags.update(nags)
        return node

    def accept(self, visitor: BaseVisitor[R]) -> R:
        """Shows a visitor this node and all that follows it."""
        raise NotImplementedError

    def accept_subgame(self, visitor: BaseVisitor[R]) -> R:
        """Shows a visitor a game that starts here."""
        game = type(self.game())({})
        game.headers = self.game().headers.copy()
        game.setup(self.board())
        game.variations = self.variations
        return game.accept(visitor)

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))


class ChildNode(GameNode):
    """The position after a move. It adds itself to its parent's variations."""

    parent: GameNode
    move: Move

    def __init__(
        self,
        parent: GameNode,
        move: Move,
        *,
        comment: Comment = "",
        starting_comment: Comment = "",
        nags: Iterable[int] = (),
    ) -> None:
        self.parent, self.move, self.variations = parent, move, []
        self._comments = _as_list(comment) if comment else []
        self.starting_comments = _as_list(starting_comment) if starting_comment else []
        self._nags = set(nags) if nags else None
        parent.variations.append(self)

    @property
    def starting_comment(self) -> str:
        """The comments before the move, which starting_comments lists, as one text."""
        return " ".join(self.starting_comments)

    @starting_comment.setter
    def starting_comment(self, comment: str) -> None:
        self.starting_comments = _as_list(comment)

    def san(self) -> str:
        """The move in Standard Algebraic Notation."""
        return self.parent.board().san(self.move)

    def uci(self, *, chess960: bool | None = None) -> str:
        """As Board.uci()."""
        return self.parent.board().uci(self.move, chess960=chess960)

    def accept(self, visitor: BaseVisitor[R]) -> R:
        """Shows a visitor this move and all that follows it."""
        Walk(visitor, self.parent.board()).line(self, with_rivals=False)
        return visitor.result()

    def __repr__(self) -> str:
        return f"<ChildNode ({self.parent.board().variation_san([self.move])} ...)>"


class Mainline(Generic[T]):
    """The nodes or the moves of a line, as it is whenever they are asked for."""

    def __init__(self, start: GameNode, items: Callable[[], Iterator[T]]) -> None:
        self.start, self._items = start, items

    def __iter__(self) -> Iterator[T]:
        return self._items()

    def __reversed__(self) -> Iterator[T]:
        return reversed(list(self))

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def accept(self, visitor: BaseVisitor[R]) -> R:
        """Shows a visitor the line, without variations."""
        Walk(visitor, self.start.board()).line(self.start.next(), with_variations=False)
        return visitor.result()

    def __str__(self) -> str:
        return self.accept(StringExporter(columns=None))

    def __repr__(self) -> str:
        return f"<Mainline ({self.accept(StringExporter(columns=None, comments=False))})>"
