"""Driving an engine that speaks UCI, one command at a time."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from zobrist._board import STARTING_FEN, Board
from zobrist._errors import ZobristError
from zobrist._native import Move
from zobrist.engine._score import Cp, Mate, PovScore

if TYPE_CHECKING:
    from typing_extensions import Self

InfoDict = dict[str, Any]
Options = Mapping[str, str | int | bool | None]

INFO_NONE, INFO_BASIC, INFO_SCORE, INFO_PV, INFO_ALL = 0, 1, 2, 4, 31

_COUNTS = {"depth", "seldepth", "nodes", "nps", "multipv", "hashfull", "tbhits"}


class EngineError(ZobristError, RuntimeError):
    """An engine refuses something, or breaks the protocol."""


class EngineTerminatedError(EngineError):
    """An engine has ended."""


@dataclass
class Limit:
    """When a search stops. Times are in seconds."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    mate: int | None = None
    white_clock: float | None = None
    black_clock: float | None = None
    white_inc: float | None = None
    black_inc: float | None = None
    remaining_moves: int | None = None

    def _command(self) -> str:
        times = {"movetime": self.time, "wtime": self.white_clock, "btime": self.black_clock}
        times |= {"winc": self.white_inc, "binc": self.black_inc}
        counts = {"depth": self.depth, "nodes": self.nodes, "mate": self.mate}
        counts |= {"movestogo": self.remaining_moves}
        counts |= {name: round(1000 * time) for name, time in times.items() if time is not None}
        return "go" + "".join(f" {name} {n}" for name, n in counts.items() if n is not None)


@dataclass
class PlayResult:
    """An engine's move, the reply that it expects, and what it said on the way."""

    move: Move | None
    ponder: Move | None
    info: InfoDict = field(default_factory=dict)
    draw_offered: bool = False
    resigned: bool = False


class SimpleEngine:
    """A running engine. `id` has its name and author, and `options` its line about each option."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process = process
        self._settings: dict[str, str] = {}
        self._game: object = self
        self.id: dict[str, str] = {}
        self.options: dict[str, str] = {}
        self._send("uci")
        for line in self._lines_until("uciok"):
            if named := re.fullmatch(r"id (\w+) (.*)", line):
                self.id[named[1]] = named[2]
            elif named := re.fullmatch(r"option name (.*?) (type .*)", line):
                self.options[named[1]] = named[2]

    @classmethod
    def popen_uci(cls, command: str | os.PathLike[str] | Sequence[str], **popen_args: Any) -> Self:
        """Starts a program, which may have arguments."""
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 1}
        return cls(
            subprocess.Popen(command, encoding="utf-8", errors="replace", **pipes | popen_args)
        )

    def _send(self, line: str) -> None:
        if "\n" in line or "\r" in line:
            raise EngineError(f"a command is one line, unlike {line!r}")
        try:
            print(line, file=self._process.stdin)
        except (OSError, ValueError) as error:
            raise EngineTerminatedError("the engine has ended") from error

    def _lines_until(self, last: str) -> Iterator[str]:
        try:
            for line in self._process.stdout or ():
                yield line.strip()
                if line.split()[:1] == [last]:
                    return
        except KeyboardInterrupt:
            # Its answer would be taken for that of the next command.
            self.close()
            raise
        raise EngineTerminatedError(f"the engine has ended with the code {self._process.wait()}")

    def configure(self, options: Options) -> None:
        """Sets options, or raises EngineError for one that the engine lacks."""
        for name, value in options.items():
            if name.lower() not in map(str.lower, self.options):
                raise EngineError(
                    f"the engine has no option {name!r}, only {', '.join(self.options)}"
                )
            text = str(value).lower() if isinstance(value, bool) else str(value)
            if value is None or self._settings.get(name.lower()) != text:
                self._send(f"setoption name {name}" + ("" if value is None else f" value {text}"))
                self._settings[name.lower()] = text

    def _ensure(self, name: str, value: str | int | bool, default: str | int | bool) -> None:
        if value != default or name.lower() in self._settings:
            self.configure({name: value})

    def ping(self) -> None:
        """Waits until the engine is ready."""
        self._send("isready")
        list(self._lines_until("readyok"))

    def _search(
        self, board: Board, limit: Limit, lines: int, game: object, moves: Iterable[Move] | None
    ) -> tuple[list[InfoDict], list[Move]]:
        self._ensure("UCI_Chess960", board.chess960, False)
        self._ensure("UCI_Variant", board.uci_variant, "chess")
        self._ensure("MultiPV", lines, 1)
        if game != self._game:
            self._game = game
            self._send("ucinewgame")
            self.ping()
        played = board.move_stack if all(board.move_stack) else []
        fen = (board.root() if played else board).fen(shredder=board.chess960, en_passant="fen")
        start = "startpos" if fen == STARTING_FEN == board.starting_fen else f"fen {fen}"
        self._send(f"position {start}" + _listed("moves", played))
        self._send(limit._command() + _listed("searchmoves", list(moves or ())))
        infos: dict[int, InfoDict] = {}
        for line in self._lines_until("bestmove"):
            words = line.split()
            if words[:1] == ["info"] and words[1:2] != ["string"]:
                info = _read_info(board, words)
                infos.setdefault(info.get("multipv", 1), {}).update(info)
        return [infos[rank] for rank in sorted(infos)] or [{}], _read_line(board, words[1::2])

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: int = INFO_NONE,
        root_moves: Iterable[Move] | None = None,
    ) -> PlayResult:
        """The engine's move. A new value of `game` makes it forget earlier searches."""
        infos, best = self._search(board, limit, 1, game, root_moves)
        move, ponder, *_ = [*best, None, None]
        return PlayResult(move, ponder, infos[0] if info else {})

    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int, **more: Any
    ) -> list[InfoDict]: ...
    @overload
    def analyse(
        self, board: Board, limit: Limit, *, multipv: None = None, **more: Any
    ) -> InfoDict: ...
    def analyse(
        self, board: Board, limit: Limit, *, multipv: int | None = None, **more: Any
    ) -> InfoDict | list[InfoDict]:
        """The score, pv, depth and more of the best line, or of so many. The rest is as for play()."""
        if unknown := more.keys() - {"game", "info", "root_moves"}:
            raise TypeError(f"unexpected argument {unknown.pop()!r}")
        infos, _ = self._search(
            board, limit, multipv or 1, more.get("game"), more.get("root_moves")
        )
        return infos[0] if multipv is None else infos

    def quit(self) -> None:
        """Asks the engine to end, and makes sure that it does."""
        with contextlib.suppress(EngineTerminatedError, subprocess.TimeoutExpired):
            self._send("quit")
            self._process.wait(10)
        self.close()

    def close(self) -> None:
        """Ends the engine at once."""
        with contextlib.suppress(OSError), self._process:
            self._process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _listed(name: str, moves: list[Move]) -> str:
    return f" {name} {' '.join(map(str, moves))}" if moves else ""


def _read_line(board: Board, words: Iterable[str]) -> list[Move]:
    """The moves up to the first word that is not a legal one."""
    board = board.copy(stack=False)
    with contextlib.suppress(ValueError):
        for word in itertools.takewhile(lambda word: word != "0000", words):
            board.push_uci(word)
    return board.move_stack


def _read_info(board: Board, words: list[str]) -> InfoDict:
    info: InfoDict = {}
    for at, (name, value) in enumerate(itertools.pairwise(words)):
        with contextlib.suppress(ValueError):
            if name in _COUNTS:
                info[name] = int(value)
            elif name == "time":
                info[name] = int(value) / 1000
            elif name in ("cp", "mate"):
                info["score"] = PovScore(
                    Cp(int(value)) if name == "cp" else Mate(int(value)), board.turn
                )
            elif name == "pv":
                info[name] = _read_line(board, words[at + 1 :])
    return info
