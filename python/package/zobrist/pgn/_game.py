"""The root of a game's tree."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from zobrist._board import Board
from zobrist._native import Move, ParsedGame
from zobrist.pgn._headers import Headers, Tags
from zobrist.pgn._nodes import ChildNode, GameNode
from zobrist.pgn._time_control import TimeControl
from zobrist.pgn._visitor import SKIP, BaseVisitor, Walk

if TYPE_CHECKING:
    from typing_extensions import Self

    from zobrist.pgn._reading import GameBuilder

R = TypeVar("R")


class Game(GameNode):
    """A game with its `headers`. `errors` has what was wrong with the text that it was read from."""

    parent = None
    move = None
    # Many scripts want only the moves, so the nodes are made when they are first asked for.
    _unbuilt: ParsedGame | None = None

    def __init__(self, headers: Tags | None = None) -> None:
        self.headers = Headers(headers)
        self.errors: list[Exception] = []
        self._comments = []

    @functools.cached_property
    def variations(self) -> list[ChildNode]:  # type: ignore[override]
        """The nodes of the first moves."""
        parsed, self._unbuilt, self.variations = self._unbuilt, None, []
        nodes: list[GameNode] = [self]
        for parent, move, after, nags, before in parsed.nodes() if parsed else ():
            nodes.append(
                ChildNode(nodes[parent], move, comment=after, starting_comment=before, nags=nags)
            )
        return self.variations

    def _following_moves(self) -> Iterator[Move]:
        if self._unbuilt and "variations" not in vars(self):
            return iter(self._unbuilt.main_moves())
        return super()._following_moves()

    def _first_ply(self) -> int:
        return self.headers.board().ply() if "FEN" in self.headers else 0

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """A game of the moves on a board's stack, with the board's result."""
        game = cls()
        game.setup(board.root())
        game.add_line(board.move_stack)
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def without_tag_roster(cls) -> Self:
        """A game without any tag."""
        return cls({})

    @classmethod
    def builder(cls) -> GameBuilder:
        """A visitor for read_game() that builds a game of this class."""
        from zobrist.pgn._reading import GameBuilder

        return GameBuilder(Game=cls)

    def time_control(self) -> TimeControl | None:
        """The tag TimeControl, or None if it is unknown. A bad one raises ValueError."""
        text = self.headers.get("TimeControl", "")
        return None if text in ("", "?") else TimeControl.from_pgn(text)

    def setup(self, board: Board | str) -> None:
        """Sets the tags that give the start position, from a board or a FEN."""
        if isinstance(board, str):
            board = Board(board)
            board.chess960 = board.has_chess960_castling_rights()
        is_chess = board.uci_variant == "chess"
        variant = (
            "Chess960" if is_chess and board.chess960 else None if is_chess else board.aliases[0]
        )
        fen = board.fen(shredder=board.chess960 and not is_chess)
        is_set_up = fen != board.starting_fen
        tags = {"Variant": variant, "FEN": is_set_up and fen, "SetUp": is_set_up and "1"}
        for name, value in tags.items():
            if value:
                self.headers[name] = value
            else:
                self.headers.pop(name, None)

    def accept(self, visitor: BaseVisitor[R]) -> R:
        """Shows a visitor the whole game."""
        if visitor.begin_game() is not SKIP:
            for name, value in self.headers.items():
                visitor.visit_header(name, value)
            if visitor.end_headers() is not SKIP:
                self._show_moves(Walk(visitor, self.board()))
                visitor.visit_result(self.headers.get("Result", "*"))
        visitor.end_game()
        return visitor.result()

    def _show_moves(self, walk: Walk) -> None:
        walk.visitor.visit_board(walk.board)
        walk.notes(self)
        walk.line(self.next())

    def __getstate__(self) -> dict[str, Any]:
        """Lists the nodes, since pickle would overflow the stack on a long line."""
        nodes: list[GameNode] = [self]
        links: list[tuple[int, type[ChildNode], dict[str, Any]]] = []
        for number, node in enumerate(nodes):
            nodes += node.variations
            links += [(number, type(child), _own_fields(child)) for child in node.variations]
        return _own_fields(self) | {"_links": links}

    def __setstate__(self, state: dict[str, Any]) -> None:
        nodes: list[GameNode] = [self]
        for parent, kind, fields in state.pop("_links"):
            nodes.append(node := kind.__new__(kind))
            vars(node).update(fields, parent=nodes[parent], variations=[])
            nodes[parent].variations.append(node)
        vars(self).update(state)

    def __repr__(self) -> str:
        white, black, date = (self.headers.get(name, "?") for name in ("White", "Black", "Date"))
        return f"<{type(self).__name__} ({white!r} vs. {black!r}, {date!r})>"


def _own_fields(node: GameNode) -> dict[str, Any]:
    links = ("parent", "variations", "_unbuilt")
    return {name: value for name, value in vars(node).items() if name not in links}
