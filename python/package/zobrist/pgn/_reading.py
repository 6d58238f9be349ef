"""Reading one game at a time from a file in text mode."""

from __future__ import annotations

import logging
import weakref
from collections.abc import Callable
from typing import Any, TextIO, TypeVar, overload

from zobrist._board import Board
from zobrist._native import Move, ParsedGame, next_game
from zobrist.pgn._game import Game
from zobrist.pgn._headers import Headers
from zobrist.pgn._nodes import GameNode
from zobrist.pgn._visitor import SKIP, BaseVisitor, SkipType, Walk

R = TypeVar("R")

_LOGGER = logging.getLogger("zobrist.pgn")
# What was read past the end of a game, from files that cannot go back.
_READ_AHEAD: weakref.WeakKeyDictionary[TextIO, str] = weakref.WeakKeyDictionary()


def _parse(handle: TextIO, *, with_moves: bool) -> ParsedGame | None:
    if not hasattr(handle, "readline"):
        raise TypeError(f"expected an open file or an io.StringIO, not {type(handle).__name__}")
    try:
        start = handle.tell() if handle.seekable() else None
    except (AttributeError, OSError):
        start = None
    parsed, length, rest = next_game(handle, _READ_AHEAD.pop(handle, ""), with_moves)
    if rest and start is not None:
        handle.seek(start)
        handle.read(length)
    elif rest:
        _READ_AHEAD[handle] = rest
    return parsed


def _game_of(parsed: ParsedGame) -> Game:
    game = Game()
    game.headers._tags.update(parsed.tags())
    if game.headers["Result"] == "*":
        game.headers._tags["Result"] = parsed.result
    game.comments, game.errors, game._unbuilt = parsed.comments, parsed.errors(), parsed
    return game


@overload
def read_game(handle: TextIO) -> Game | None: ...
@overload
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[R]]) -> R | None: ...
def read_game(handle: TextIO, *, Visitor: Callable[[], BaseVisitor[Any]] | None = None) -> Any:
    """The next game, or None at the end. With `Visitor`, the result of a new one that is shown it.

    A bad game is kept up to its fault, which is logged and put in its `errors`.
    """
    if (parsed := _parse(handle, with_moves=True)) is None:
        return None
    game = _game_of(parsed)
    if Visitor is None:
        for error in game.errors:
            _LOGGER.error("%s, in %r", error, game)
        return game
    visitor = Visitor()
    if visitor.begin_game() is not SKIP:
        visitor.begin_headers()
        for name, value in parsed.tags().items():
            visitor.visit_header(name, value)
        if visitor.end_headers() is not SKIP:
            _show_moves(game, visitor)
    visitor.end_game()
    return visitor.result()


def _show_moves(game: Game, visitor: BaseVisitor[Any]) -> None:
    if game.variations or not game.errors:
        game._show_moves(Walk(visitor, game.board(), is_reading=True))
    for error in game.errors:
        visitor.handle_error(error)
    visitor.visit_result(game.headers["Result"])


def read_headers(handle: TextIO) -> Headers | None:
    """The tags of the next game, or None at the end. The file then stands after that game."""
    if (parsed := _parse(handle, with_moves=False)) is None:
        return None
    headers = Headers({})
    headers._tags = parsed.tags()
    return headers


def skip_game(handle: TextIO) -> bool:
    """Passes over a game, and returns whether there was one."""
    return _parse(handle, with_moves=False) is not None


class GameBuilder(BaseVisitor[Game]):
    """Builds the game that it is shown, for a subclass that leaves out or refuses some of it."""

    def __init__(self, *, Game: type[Game] = Game) -> None:
        self.Game = Game

    def begin_game(self) -> None:
        self.game = self.Game()
        self._ends: list[GameNode] = [self.game]
        self._before: list[str] | None = None

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.game.headers._tags[tagname] = tagvalue

    def visit_move(self, board: Board, move: Move) -> None:
        self._ends[-1] = self._ends[-1].add_variation(move, starting_comment=self._before or "")
        self._before = None

    def visit_comment(self, comment: str | list[str]) -> None:
        comments = self._ends[-1].comments if self._before is None else self._before
        comments += [comment] if isinstance(comment, str) else comment

    def visit_nag(self, nag: int) -> None:
        self._ends[-1].nags.add(nag)

    def begin_variation(self) -> SkipType | None:
        self._ends.append(self._ends[-1].parent or self.game)
        self._before = []
        return None

    def end_variation(self) -> None:
        if len(self._ends) > 1:
            self._ends.pop()
        self._before = None

    def visit_result(self, result: str) -> None:
        if self.game.headers.get("Result", "*") == "*":
            self.game.headers["Result"] = result

    def handle_error(self, error: Exception) -> None:
        _LOGGER.error("%s, in %r", error, self.game)
        self.game.errors.append(error)

    def result(self) -> Game:
        """The game."""
        return self.game


class BoardBuilder(BaseVisitor[Board]):
    """Gives the final position of the main line, with its moves."""

    def begin_variation(self) -> SkipType:
        return SKIP

    def visit_board(self, board: Board) -> None:
        self._board = board

    def result(self) -> Board:
        """The board."""
        return self._board


class HeadersBuilder(BaseVisitor[Headers]):
    """Gives the tags, and passes over the moves."""

    def __init__(self, *, Headers: type[Headers] = Headers) -> None:
        self.headers = Headers({})

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        self.headers._tags[tagname] = tagvalue

    def end_headers(self) -> SkipType:
        return SKIP

    def result(self) -> Headers:
        """The tags."""
        return self.headers


class SkipVisitor(BaseVisitor[bool]):
    """Passes over a game."""

    def begin_game(self) -> SkipType:
        return SKIP

    def result(self) -> bool:
        """True, for there was a game."""
        return True
