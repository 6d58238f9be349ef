"""Writing PGN, laid out as python-chess does."""

from __future__ import annotations

from typing import TextIO, TypeVar

from zobrist._board import Board
from zobrist._native import Move
from zobrist.pgn._visitor import SKIP, BaseVisitor, SkipType

T = TypeVar("T")


class _Exporter(BaseVisitor[T]):
    def __init__(
        self,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        self.columns, self.headers = columns, headers
        self.comments, self.variations = comments, variations
        self._lines: list[str] = []
        self._words: list[str] = []
        self._width = 0
        self._needs_number, self._has_tags = True, False

    def _write(self, word: str) -> None:
        self._width += len(word) + 1
        if self.columns is not None and self._width > self.columns:
            self._end_line()
            self._width = len(word) + 1
        self._words.append(word)

    def _end_line(self) -> None:
        if self._words:
            self._lines.append(" ".join(self._words))
        self._words, self._width = [], 0

    def begin_game(self) -> None:
        self._needs_number, self._has_tags = True, False

    def visit_header(self, tagname: str, tagvalue: str) -> None:
        if self.headers:
            self._has_tags = True
            escaped = tagvalue.replace("\\", "\\\\").replace('"', '\\"')
            self._lines.append(f'[{tagname} "{escaped}"]')

    def end_headers(self) -> None:
        if self._has_tags:
            self._lines.append("")

    def visit_move(self, board: Board, move: Move) -> None:
        if board.turn or self._needs_number:
            self._write(f"{board.fullmove_number}{'.' if board.turn else '...'}")
        self._write(board.san(move))
        self._needs_number = False

    def visit_comment(self, comment: str | list[str]) -> None:
        if self.comments:
            texts = [comment] if isinstance(comment, str) else comment
            texts = [text.replace("{", "").replace("}", "").strip() for text in texts]
            self._write(" ".join(f"{{ {text} }}" for text in texts))
            self._needs_number = True

    def visit_nag(self, nag: int) -> None:
        if self.comments:
            self._write(f"${nag}")

    def begin_variation(self) -> SkipType | None:
        self._bracket("(")
        return None if self.variations else SKIP

    def end_variation(self) -> None:
        self._bracket(")")

    def _bracket(self, bracket: str) -> None:
        if self.variations:
            self._write(bracket)
            self._needs_number = True

    def visit_result(self, result: str) -> None:
        self._write(result)

    def end_game(self) -> None:
        self._end_line()
        self._lines.append("")


class StringExporter(_Exporter[str]):
    """Gives the text of all that it has visited. Lines are at most `columns` wide, but for comments."""

    def result(self) -> str:
        """The text."""
        return "\n".join([*self._lines, " ".join(self._words)]).rstrip()

    __str__ = result


class FileExporter(_Exporter[int]):
    """As StringExporter, but writes each game to a file, with a blank line after it."""

    def __init__(
        self,
        handle: TextIO,
        *,
        columns: int | None = 80,
        headers: bool = True,
        comments: bool = True,
        variations: bool = True,
    ) -> None:
        super().__init__(columns=columns, headers=headers, comments=comments, variations=variations)
        self.handle = handle

    def result(self) -> int:
        """Writes, and returns the number of characters."""
        self._end_line()
        lines, self._lines = self._lines, []
        return self.handle.write("".join(f"{line}\n" for line in lines))
