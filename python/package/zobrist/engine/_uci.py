"""Driving an engine that speaks UCI. The process and the protocol are the Rust client's."""

from __future__ import annotations

import logging
import math
import os
import subprocess
import threading
import time as _time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, NoReturn, overload

from zobrist._board import STARTING_FEN, Board
from zobrist._errors import EngineError
from zobrist._native import Move, UciClient
from zobrist.engine._options import (
    ConfigMapping,
    ConfigValue,
    Opponent,
    Option,
    UciOptionMap,
    as_text,
)
from zobrist.engine._search import Info, InfoDict, SimpleAnalysisResult, seconds_or_never

if TYPE_CHECKING:
    from typing_extensions import Self

LOGGER = logging.getLogger("zobrist.engine")
_NO_MOVE = "0000"
Path = str | os.PathLike[str]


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
    clock_id: object = None

    def _command(self) -> str:
        times = {"movetime": self.time, "wtime": self.white_clock, "btime": self.black_clock}
        times |= {"winc": self.white_inc, "binc": self.black_inc}
        counts = {"depth": self.depth, "nodes": self.nodes, "mate": self.mate}
        counts |= {"movestogo": self.remaining_moves}
        counts |= {name: round(1000 * time) for name, time in times.items() if time is not None}
        # Many an engine takes a limit of 0 for no limit.
        least = {name: 0 if name.endswith("inc") else 1 for name in counts}
        return " ".join(
            f"{name} {max(least[name], int(n))}" for name, n in counts.items() if n is not None
        )

    def _after(self, color: bool, seconds: float) -> Limit:
        """The clocks after a side has taken so long over a move."""
        clock, increment = (
            (self.white_clock, self.white_inc) if color else (self.black_clock, self.black_inc)
        )
        left = None if clock is None else clock + (increment or 0) - seconds
        limit = replace(self, white_clock=left) if color else replace(self, black_clock=left)
        return replace(limit, remaining_moves=self.remaining_moves and self.remaining_moves - 1)

    def __repr__(self) -> str:
        fields = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Limit({', '.join(fields)})"


@dataclass
class PlayResult:
    """An engine's move, the reply that it expects, and what it said on the way."""

    move: Move | None
    ponder: Move | None
    info: InfoDict = field(default_factory=dict)
    draw_offered: bool = False
    resigned: bool = False


class SimpleEngine:
    """A running engine, with its `id` and its `options`. A new command stops the search before it.

    An engine that is over `timeout` seconds late is killed, and the call raises EngineTimeoutError.
    """

    def __init__(self, client: UciClient, *, timeout: float | None = 10.0) -> None:
        self._client, self.timeout = client, timeout
        self.id = dict(client.id())
        self.process_id = client.process_id()
        self.returncode = Future[int | None]()
        declared = (Option(*fields) for fields in client.options())
        self.options = UciOptionMap(
            replace(
                option,
                default=option._typed(as_text(option.default))
                if option.default is not None
                else None,
            )
            for option in declared
        )
        self._lock = threading.RLock()
        self._configured: dict[str, ConfigValue] = {}
        self._temporary: set[str] = set()
        self._game: object = self
        self._search: SimpleAnalysisResult | None = None
        # All that must be as it was, for the search on the opponent's time to be of use.
        self._pondering: object = None

    @classmethod
    def popen_uci(
        cls,
        command: Path | Sequence[Path],
        *,
        timeout: float | None = 10.0,
        debug: bool | None = None,
        setpgrp: bool = False,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        stderr: int | None = None,
        creationflags: int = 0,
    ) -> Self:
        """Starts a program, which may have arguments, without a shell.

        debug: Logs each line, as is done anyway if the logger "zobrist.engine" takes DEBUG.
        setpgrp: Gives it a process group of its own, which Ctrl-C does not reach.
        stderr: None or subprocess.DEVNULL. The rest is as for subprocess.Popen.
        """
        if stderr not in (None, subprocess.DEVNULL):
            raise ValueError("stderr is None or subprocess.DEVNULL")
        words = [command] if isinstance(command, str | os.PathLike) else list(command)
        log = _log if debug or LOGGER.isEnabledFor(logging.DEBUG) else None
        env = None if env is None else dict(env)
        client = UciClient(
            words, cwd, env, stderr is not None, creationflags, setpgrp, timeout, log
        )
        return cls(client, timeout=timeout)

    @classmethod
    def popen_xboard(cls, *_args: object, **_kwargs: object) -> NoReturn:
        """Raises NotImplementedError."""
        raise NotImplementedError("zobrist does not speak XBoard; use SimpleEngine.popen_uci()")

    def _make_idle(self) -> None:
        self._client.set_timeout(self.timeout)
        if self._search:
            self._search.stop()
            self._search._thread.join()
        self._search = self._pondering = None

    def _checked(self, options: ConfigMapping) -> dict[str, ConfigValue]:
        checked = {}
        for name, value in options.items():
            if (option := self.options.get(name)) is None:
                raise EngineError(f"the engine has no option {name!r}, only {list(self.options)}")
            if option.is_managed():
                raise EngineError(f"cannot set {name}, which each search sets from its arguments")
            checked[option.name] = option.parse(option.default if value is None else value)
        return checked

    def configure(self, options: ConfigMapping) -> None:
        """Sets options for good, or raises EngineError and sets none. None means the default."""
        with self._lock:
            checked = self._checked(options)
            self._make_idle()
            for name, value in checked.items():
                self._client.set_option(name, as_text(value))
            self._configured |= {
                name: value for name, value in checked.items() if value is not None
            }

    def send_opponent_information(
        self, *, opponent: Opponent | None = None, engine_rating: int | None = None
    ) -> None:
        """Tells the engine whom it plays, if it wants to know. UCI has no use for its own rating."""
        self.configure(self._opponent_options(opponent))

    def _opponent_options(self, opponent: Opponent | None) -> ConfigMapping:
        is_wanted = opponent and opponent.name and "UCI_Opponent" in self.options
        return {"UCI_Opponent": opponent._text()} if opponent and is_wanted else {}

    def send_game_result(
        self,
        board: Board,
        winner: bool | None = None,
        game_ending: str | None = None,
        game_complete: bool = True,
    ) -> None:
        """Stops any pondering. UCI has no way to tell a result."""
        with self._lock:
            self._make_idle()

    def ping(self) -> None:
        """Waits until the engine is ready."""
        with self._lock:
            self._make_idle()
            self._client.ping()

    def _prepare(
        self, board: Board, game: object, options: ConfigMapping, modes: ConfigMapping
    ) -> None:
        """`options` hold for one search. `modes` are set where the engine has them."""
        checked = self._checked(options)
        self._make_idle()
        needs = {"UCI_Chess960": board.chess960, "UCI_Variant": board.uci_variant, **modes}
        values = {name: self.options[name].default for name in self._temporary}
        for name, value in needs.items():
            if name in self.options:
                values[self.options[name].name] = value
            elif (name, value) not in _WITHOUT_OPTION:
                raise EngineError(f"the engine has no option {name}, which must be {value} here")
        self._temporary = {name for name, value in checked.items() if value is not None}
        for name, value in (values | self._configured | checked).items():
            self._client.set_option(name, as_text(value))
        if game != self._game:
            self._client.new_game()
            self._game = game

    def _go(
        self,
        board: Board,
        limits: str,
        seconds: float | None,
        info: int,
        *,
        is_streamed: bool = False,
    ) -> SimpleAnalysisResult:
        self._client.go(_position(board), limits)
        self._search = SimpleAnalysisResult(
            self._client,
            board.copy(stack=False),
            info,
            seconds=seconds_or_never(seconds),
            timeout=seconds_or_never(self.timeout),
            is_streamed=is_streamed,
        )
        return self._search

    def play(
        self,
        board: Board,
        limit: Limit,
        *,
        game: object = None,
        info: int = Info.NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
        opponent: Opponent | None = None,
    ) -> PlayResult:
        """The engine's move. UCI has no way to offer a draw.

        game: A new value makes the engine forget its earlier searches.
        ponder: Has it go on thinking about the reply that it expects.
        root_moves: The only moves to consider.
        options: These hold for this search alone.
        """
        with self._lock:
            started, options = (
                _time.monotonic(),
                {**(options or {}), **self._opponent_options(opponent)},
            )
            game = (game, options.get("UCI_Opponent")) if "UCI_Opponent" in options else game
            self._configured |= self._opponent_options(opponent)
            search, only = self._search, _searchmoves(root_moves)
            if (
                search
                and ponder
                and not only
                and self._pondering == (_position(board), game, options, info)
            ):
                search._tell("ponderhit", seconds_or_never(limit.time))
            else:
                self._prepare(
                    board, game, options, {"MultiPV": 1, "Ponder": ponder, "UCI_AnalyseMode": False}
                )
                search = self._go(board, limit._command() + only, limit.time, info)
            self._pondering = None
            with search:
                best = search.wait()
            if best.move and only.endswith(_NO_MOVE):
                raise EngineError(f"the engine plays {best.move}, though root_moves is empty")
            if ponder and best.move and best.ponder:
                limit, board = limit._after(board.turn, _time.monotonic() - started), board.copy()
                board.push(best.move)
                board.push(best.ponder)
                self._go(board, f"ponder {limit._command()}", math.inf, info)
                self._pondering = _position(board), game, options, info
            return PlayResult(best.move, best.ponder, search.info)

    def _analysis(
        self,
        board: Board,
        limit: Limit | None,
        multipv: int | None,
        is_streamed: bool,
        *,
        game: object = None,
        info: int = Info.ALL,
        root_moves: Iterable[Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> SimpleAnalysisResult:
        with self._lock:
            modes = {"MultiPV": multipv or 1, "Ponder": False, "UCI_AnalyseMode": True}
            self._prepare(board, game, options or {}, modes)
            limits = (limit._command() if limit else "infinite") + _searchmoves(root_moves)
            return self._go(
                board, limits, limit.time if limit else None, info, is_streamed=is_streamed
            )

    def analysis(
        self, board: Board, limit: Limit | None = None, *, multipv: int | None = None, **more: Any
    ) -> SimpleAnalysisResult:
        """Starts a search, which without a limit goes on until it is stopped. See analyse()."""
        return self._analysis(board, limit, multipv, True, **more)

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
        """The score, pv, depth and more of the best line, or of so many.

        A score that is only a bound comes with "lowerbound" or "upperbound". It takes the `game`,
        `info`, `root_moves` and `options` of play().
        """
        with self._lock, self._analysis(board, limit, multipv, False, **more) as search:
            search.wait()
            return search.info if multipv is None else search.multipv

    def quit(self) -> None:
        """Asks the engine to end, and makes sure that it does."""
        with self._lock:
            self._make_idle()
            self._end(politely=True)

    def close(self) -> None:
        """Ends the engine at once."""
        self._end(politely=False)

    def _end(self, *, politely: bool) -> None:
        if self._search:
            # The thread that follows it then lets go of the client.
            self._search.stop()
        code = self._client.end(politely)
        if not self.returncode.done():
            self.returncode.set_result(code)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} (pid={self.process_id})>"


# What an engine does, or may as well do, if it lacks an option.
_WITHOUT_OPTION: list[tuple[str, object]] = [
    ("UCI_Chess960", False),
    ("UCI_Variant", "chess"),
    ("MultiPV", 1),
]
_WITHOUT_OPTION += [(name, on) for name in ("Ponder", "UCI_AnalyseMode") for on in (False, True)]


def _log(is_sent: bool, line: str) -> None:
    LOGGER.debug("%s %s", "<<" if is_sent else ">>", line)


def _position(board: Board) -> str:
    # UCI cannot pass, so a game with a null move is sent without its history.
    played = board.move_stack if all(board.move_stack) else []
    fen = (board.root() if played else board).fen(shredder=board.chess960, en_passant="fen")
    start = "startpos" if fen == STARTING_FEN == board.starting_fen else f"fen {fen}"
    return f"{start} moves {' '.join(map(str, played))}" if played else start


def _searchmoves(moves: Iterable[Move] | None) -> str:
    if moves is None:
        return ""
    # An engine would take an empty list for no restriction.
    return f" searchmoves {' '.join(map(str, moves)) or _NO_MOVE}"
