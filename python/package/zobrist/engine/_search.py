"""One search of an engine, which a thread follows so that the engine never waits for the script."""

from __future__ import annotations

import collections
import contextlib
import enum
import math
import threading
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from zobrist._board import Board
from zobrist._errors import EngineError, EngineTimeoutError
from zobrist._native import Move, UciClient
from zobrist.engine._score import Cp, Mate, PovScore
from zobrist.engine._wdl import PovWdl, Wdl

if TYPE_CHECKING:
    from typing_extensions import Self

InfoDict = dict[str, Any]


class Info(enum.IntFlag):
    """Which of an engine's reports to keep."""

    NONE = 0
    BASIC = 1
    SCORE = 2
    PV = 4
    REFUTATION = 8
    CURRLINE = 16
    ALL = 31


_NEEDS = {"pv": Info.PV, "refutation": Info.REFUTATION, "currline": Info.CURRLINE}
_NEEDS |= dict.fromkeys(["score", "lowerbound", "upperbound"], Info.SCORE)


@dataclass
class BestMove:
    """An engine's move, unless there is no legal one, and the reply that it expects."""

    move: Move | None
    ponder: Move | None


class AnalysisComplete(Exception):
    """The search has ended, and all its reports have been taken."""


class SimpleAnalysisResult:
    """A search under way. Iterating gives each report as it comes, and leaving `with` stops it."""

    def __init__(
        self,
        client: UciClient,
        board: Board,
        wanted: int,
        *,
        seconds: float,
        timeout: float,
        is_streamed: bool,
    ) -> None:
        self._client, self._board, self._wanted, self._timeout = client, board, wanted, timeout
        self._deadline = time.monotonic() + seconds + timeout
        self._changed = threading.Condition()
        self._reports = collections.deque[InfoDict](maxlen=None if is_streamed else 0)
        self._commands = collections.deque[str]()
        self._lines: dict[int, InfoDict] = {1: {}}
        self._outcome: BestMove | Exception | None = None
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    def _follow(self) -> None:
        outcome: BestMove | Exception
        try:
            while not isinstance(event := self._next_event(), tuple):
                if event and self._wanted:
                    self._report(_read_info(self._board, event, self._wanted))
            outcome = _read_best(self._board, *event)
        except Exception as error:  # noqa: BLE001 (wait() raises it in the thread of the script)
            outcome = error
        with self._changed:
            self._outcome = outcome
            self._changed.notify_all()

    def _next_event(self) -> dict[str, Any] | tuple[str, str | None] | None:
        while self._commands:
            self._client.send(self._commands.popleft())
        if time.monotonic() > self._deadline:
            self._client.end(False)
            raise EngineTimeoutError(f"the engine's move is over {self._timeout:g} seconds late")
        return self._client.next_event()

    def _report(self, info: InfoDict) -> None:
        with self._changed:
            line = self._lines.setdefault(info.get("multipv", 1), {})
            if "score" in info:
                # A bound belongs to its own score only.
                line.pop("lowerbound", None)
                line.pop("upperbound", None)
            line.update(info)
            self._reports.append(info)
            self._changed.notify_all()

    def _tell(self, command: str, seconds: float = 0) -> None:
        self._deadline = min(self._deadline, time.monotonic() + seconds + self._timeout)
        self._commands.append(command)

    @property
    def multipv(self) -> list[InfoDict]:
        """The latest of all that has been reported about each line."""
        with self._changed:
            return [dict(line) for _, line in sorted(self._lines.items())]

    @property
    def info(self) -> InfoDict:
        """The first of multipv."""
        return self.multipv[0]

    def stop(self) -> None:
        """Asks the engine to end the search."""
        self._tell("stop")

    def wait(self) -> BestMove:
        """Waits for the end of the search."""
        with self._changed:
            while self._outcome is None:
                self._wait()
            if isinstance(self._outcome, Exception):
                raise self._outcome
            return self._outcome

    def _wait(self) -> None:
        # On Windows, a wait without an end would not see Ctrl-C.
        self._changed.wait(0.1)

    def would_block(self) -> bool:
        """Whether get() would have to wait."""
        return self.empty() and self._outcome is None

    def empty(self) -> bool:
        """Whether every report so far has been taken."""
        return not self._reports

    def next(self) -> InfoDict | None:
        """Waits for the next report. After the last, it gives None."""
        with self._changed:
            while self.would_block():
                self._wait()
            if self._reports:
                return self._reports.popleft()
        self.wait()
        return None

    def get(self) -> InfoDict:
        """As next(), but raises AnalysisComplete after the last."""
        if (info := self.next()) is None:
            raise AnalysisComplete
        return info

    def __iter__(self) -> Iterator[InfoDict]:
        return self

    def __next__(self) -> InfoDict:
        if (info := self.next()) is None:
            raise StopIteration
        return info

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()


def seconds_or_never(seconds: float | None) -> float:
    return math.inf if seconds is None else seconds


def _read_line(board: Board, words: Iterable[str]) -> list[Move]:
    """The moves up to the first word that is not a legal one."""
    board, moves = board.copy(stack=False), []
    with contextlib.suppress(ValueError):
        for word in words:
            if not (move := board.parse_uci(word)):
                break
            board.push(move)
            moves.append(move)
    return moves


def _read_best(board: Board, best: str, ponder: str | None) -> BestMove:
    move, reply, *_ = [*_read_line(board, [best, ponder or ""]), None, None]
    if move is None and best not in ("(none)", "none", "NULL", "0000"):
        raise EngineError(f"the engine plays {best!r}, which is illegal in {board.fen()}")
    return BestMove(move, reply)


def _read_info(board: Board, fields: dict[str, Any], wanted: int) -> InfoDict:
    info: InfoDict = {}
    for name, value in fields.items():
        if value is None or not wanted & _NEEDS.get(name, Info.ALL):
            continue
        if name == "score":
            value = PovScore(Mate(value[1]) if value[0] else Cp(value[1]), board.turn)
        elif name == "wdl":
            value = PovWdl(Wdl(*value), board.turn)
        elif name == "pv":
            value = _read_line(board, value)
        elif name == "currmove":
            value = Move.from_uci(value)
        elif name == "currline":
            value = {value[0]: _read_line(board, value[1])}
        elif name == "refutation":
            line = _read_line(board, value)
            value = {line[0]: line[1:]} if line else {}
        info[name] = value
    return info
