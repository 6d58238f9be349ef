#!/usr/bin/env python3
"""Times the Python package against python-chess, and checks that both give the same answers.

Usage: python_speed.py GAMES.pgn

It needs a release build of zobrist, with chess, numpy and pyarrow. The PGN is not compressed.
python-chess would take minutes over a large file, so it replays an even sample of the games.
"""

import io
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import chess
import chess.pgn
import chess.polyglot
import pyarrow as pa

import zobrist

T = TypeVar("T")

SAMPLE_GAMES = 1500
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def best_of(runs: int, work: Callable[[], T]) -> tuple[float, T]:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


class Keys(chess.pgn.BaseVisitor[list[int]]):
    """The quickest way in python-chess: it builds no tree, and replays each game once."""

    def __init__(self) -> None:
        self.keys: list[int] = []

    def begin_variation(self) -> chess.pgn.SkipType:
        return chess.pgn.SKIP

    def visit_board(self, board: chess.Board) -> None:
        self.keys.append(chess.polyglot.zobrist_hash(board))

    def result(self) -> list[int]:
        return self.keys


def replay_with_python_chess(text: str) -> list[int]:
    file, keys = io.StringIO(text), []
    while (game := chess.pgn.read_game(file, Visitor=Keys)) is not None:
        keys += game
    return keys


def stream(table: zobrist.Table) -> int:
    return sum(batch.num_rows for batch in pa.RecordBatchReader.from_stream(table))


def keep(table: zobrist.Table) -> int:
    return len(pa.table(table))


def compare_replay(path: str) -> None:
    games = pa.table(zobrist.read_games(path, columns=["pgn"], errors="ignore"))["pgn"]
    step = max(1, len(games) // SAMPLE_GAMES)
    text = "\n\n".join(games[::step].to_pylist())
    seconds, keys = best_of(3, partial(replay_with_python_chess, text))
    rows = pa.table(zobrist.read_positions(path, columns=["game", "polyglot"], errors="ignore"))
    assert keys == rows["polyglot"].to_numpy()[rows["game"].to_numpy() % step == 0].tolist()

    reference = len(keys) / seconds
    print(f"Replay with keys, positions a second ({len(games):,} games, {len(rows):,} positions)")
    print(f"  {'python-chess':42}{reference:14,.0f}")
    for threads in (1, 2):
        table = zobrist.read_positions(path, errors="ignore", threads=threads)
        for name, consume in (("streamed", stream), ("kept in memory", keep)):
            seconds, count = best_of(3, partial(consume, table))
            label, rate = f"read_positions, threads={threads}, {name}", count / seconds
            print(f"  {label:42}{rate:14,.0f}{rate / reference:8.0f}x")


def push_and_pop(board: Any) -> int:
    moves, rounds = list(board.legal_moves), 5000
    for _ in range(rounds):
        for move in moves:
            board.push(move)
            board.pop()
    return rounds * len(moves)


def perft(board: Any, depth: int = 3) -> int:
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft(board, depth - 1)
        board.pop()
    return leaves


def compare_loop(title: str, loop: Callable[[Any], int]) -> None:
    theirs, expected = best_of(5, partial(loop, chess.Board(KIWIPETE)))
    ours, count = best_of(5, partial(loop, zobrist.Game(KIWIPETE)))
    assert count == expected
    print(title)
    print(f"  {'python-chess':42}{count / theirs:14,.0f}")
    print(f"  {'zobrist':42}{count / ours:14,.0f}{theirs / ours:8.1f}x")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compare_replay(sys.argv[1])
    compare_loop("push and pop, pairs a second", push_and_pop)
    compare_loop("perft written in Python, leaves a second", perft)
