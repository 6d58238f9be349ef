#!/usr/bin/env python3
"""Times the Python package against python-chess, and checks that both give the same answers.

Usage: python_speed.py GAMES.pgn LICHESS.pgn

The second file has clocks and evaluations. It needs a release build of zobrist, with chess, numpy and pyarrow. The PGN is not compressed.
python-chess would take minutes over a large file, so it replays an even sample of the games.
"""

import io
import random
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


def replay_with_python_chess(text: str, visitor: type[Keys] = Keys) -> list[int]:
    file, keys = io.StringIO(text), []
    while (game := chess.pgn.read_game(file, Visitor=visitor)) is not None:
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


class Notes(Keys):
    """As Keys, and reads each move's clock and evaluation from its comment."""

    def __init__(self) -> None:
        super().__init__()
        self.clocks: list[float | None] = []

    def visit_comment(self, comment: Any) -> None:
        self.clocks.append(chess.pgn.Comment.from_pgn(comment).clock)


def compare_notes(path: str) -> None:
    games = pa.table(zobrist.read_games(path, columns=["pgn"]))["pgn"]
    text = "\n\n".join(games[:500].to_pylist())
    seconds, keys = best_of(3, partial(replay_with_python_chess, text, Notes))
    reference = len(keys) / seconds
    print(f"With notes, positions a second on one thread ({len(games):,} games)")
    print(f"  {'python-chess':42}{reference:14,.0f}")
    defaults = zobrist.read_positions(path).columns
    tables = {
        "clock, eval, mate, comment and nags": [
            *defaults,
            "clock",
            "eval",
            "mate",
            "comment",
            "nags",
        ],
        "bitboards, legal_mask and move_index": ["bitboards", "legal_mask", "move_index"],
    }
    jobs = {name: zobrist.read_positions(path, columns=c, threads=1) for name, c in tables.items()}
    jobs["from an Arrow column, default columns"] = zobrist.read_positions(games, threads=1)
    fens = pa.table(zobrist.read_positions(games[:20_000], columns=["fen"]))
    jobs["read_fens"] = zobrist.read_fens(fens, threads=1)
    for label, table in jobs.items():
        seconds, count = best_of(5, partial(stream, table))
        print(f"  {label:42}{count / seconds:14,.0f}{count / seconds / reference:8.0f}x")


def replay_script(library: Any, text: str) -> int:
    file, plies = io.StringIO(text), 0
    while game := library.pgn.read_game(file):
        board = game.board()
        for move in game.mainline_moves():
            board.push(move)
        plies += board.ply()
    return plies


def rewrite_script(library: Any, text: str) -> int:
    games = iter(partial(library.pgn.read_game, io.StringIO(text)), None)
    return sum(len(str(game)) > 0 for game in games)


def random_games(library: Any) -> int:
    rng, plies = random.Random(1), 0
    for _ in range(40):
        board = library.Board()
        while not board.is_game_over():
            board.push(rng.choice(list(board.legal_moves)))
        plies += board.ply()
    return plies


def push_and_pop(library: Any) -> int:
    board = library.Board(KIWIPETE)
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


def compare_script(title: str, script: Callable[[Any], int]) -> None:
    theirs, expected = best_of(5, partial(script, chess))
    ours, count = best_of(5, partial(script, zobrist))
    assert count == expected
    print(title)
    print(f"  {'python-chess':42}{count / theirs:14,.0f}")
    print(f"  {'zobrist':42}{count / ours:14,.0f}{theirs / ours:8.1f}x")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    compare_replay(sys.argv[1])
    compare_notes(sys.argv[2])
    compare_script("push and pop, pairs a second", push_and_pop)
    compare_script("perft in Python, leaves a second", lambda lib: perft(lib.Board(KIWIPETE)))
    compare_script("random games to their end, plies a second", random_games)
    some = pa.table(zobrist.read_games(sys.argv[1], columns=["pgn"], errors="ignore"))["pgn"][:500]
    pgn = "\n\n".join(some.to_pylist())
    compare_script("read_game and push, plies a second", partial(replay_script, text=pgn))
    compare_script("read_game and str, games a second", partial(rewrite_script, text=pgn))
