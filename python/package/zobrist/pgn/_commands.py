"""The commands that programs embed in comments, as in `[%clk 0:02:58]`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass

from zobrist._native import clock_seconds, evaluation
from zobrist._piece import WHITE
from zobrist._squares import parse_square, square_name
from zobrist.engine._score import Cp, Mate, PovScore

_COLORS = {"G": "green", "R": "red", "Y": "yellow", "B": "blue"}


@dataclass(frozen=True)
class Arrow:
    """An arrow, or a ring if its two squares are one."""

    tail: int
    head: int
    _: KW_ONLY
    color: str = "green"

    @classmethod
    def from_pgn(cls, pgn: str) -> Arrow:
        """Reads a text such as "Re2e4" or "Ga1", or raises ValueError."""
        squares = pgn[1:] if pgn[:1] in _COLORS else pgn
        tail, head = parse_square(squares[:2]), parse_square(squares[2:] or squares)
        return cls(tail, head, color=_COLORS.get(pgn[:1], "green"))

    def pgn(self) -> str:
        """As from_pgn() reads it. Any other colour than its four becomes green."""
        letter = self.color[0].upper() if self.color in _COLORS.values() else "G"
        return letter + "".join(map(square_name, dict.fromkeys([self.tail, self.head])))

    __str__ = pgn


def as_arrow(arrow: Arrow | tuple[int, int]) -> Arrow:
    return arrow if isinstance(arrow, Arrow) else Arrow(*arrow)


def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(rf"\[\s*%(?:{name}) ([^\[\]]*)\]")


_CLOCK, _ELAPSED, _EVAL, _MARKS = map(_pattern, ["clk", "emt", "eval", "csl|cal"])


def _write_time(name: str, seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, milliseconds = divmod(max(0, round(1000 * seconds)), 60_000)
    rest = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
    return f"[%{name} {minutes // 60}:{minutes % 60:02}:{rest}]"


class Commands:
    """The part of a node that reads and writes them. A setter removes its command for None."""

    __slots__ = ()

    @property
    def comments(self) -> list[str]:
        raise NotImplementedError

    def turn(self) -> bool:
        raise NotImplementedError

    def _value(self, command: re.Pattern[str]) -> str:
        found = command.search(" ".join(self.comments))
        return found[1].strip() if found else ""

    def _replace(self, command: re.Pattern[str], text: str) -> None:
        comments = self.comments
        for at, comment in enumerate(comments):
            before, *others = command.split(comment)[::2]
            if others:
                parts = [before.strip(), text, *map(str.strip, others)]
                comments[at], text = " ".join(filter(None, parts)), ""
        comments[:] = filter(None, [*comments, text])

    def clock(self) -> float | None:
        """The seconds that the mover has left, or None."""
        return clock_seconds(self._value(_CLOCK))

    def set_clock(self, seconds: float | None) -> None:
        """Sets clock()."""
        self._replace(_CLOCK, _write_time("clk", seconds))

    def emt(self) -> float | None:
        """The seconds that the move took, or None."""
        return clock_seconds(self._value(_ELAPSED))

    def set_emt(self, seconds: float | None) -> None:
        """Sets emt()."""
        self._replace(_ELAPSED, _write_time("emt", seconds))

    def eval(self) -> PovScore | None:
        """The evaluation after the move, or None."""
        found = evaluation(self._value(_EVAL))
        if found is None:
            return None
        (is_mate, number), turn = found, self.turn()
        number = number if turn == WHITE else -number
        return PovScore(Mate(number) if is_mate else Cp(number), turn)

    def eval_depth(self) -> int | None:
        """The depth of eval(), or None."""
        depth = self._value(_EVAL).partition(",")[2]
        return int(depth) if depth.isdecimal() else None

    def set_eval(self, score: PovScore | None, depth: int | None = None) -> None:
        """Sets eval() and eval_depth()."""
        if score is None:
            return self._replace(_EVAL, "")
        centipawns = score.white().score()
        value = f"#{score.white().mate()}" if centipawns is None else f"{centipawns / 100:.2f}"
        self._replace(_EVAL, f"[%eval {value}{'' if depth is None else f',{depth}'}]")

    def arrows(self) -> list[Arrow]:
        """The arrows and rings that are drawn on the board."""
        marks = ",".join(_MARKS.findall(" ".join(self.comments)))
        return list(map(Arrow.from_pgn, re.findall(r"[GRYB]?(?:[a-h][1-8]){1,2}", marks)))

    def set_arrows(self, arrows: Iterable[Arrow | tuple[int, int]]) -> None:
        """Sets arrows()."""
        marks: dict[str, list[str]] = {"csl": [], "cal": []}
        for arrow in map(as_arrow, arrows):
            marks["csl" if arrow.tail == arrow.head else "cal"].append(arrow.pgn())
        self._replace(_MARKS, "")
        if text := "".join(f"[%{name} {','.join(some)}]" for name, some in marks.items() if some):
            self.comments.insert(0, text)
