#!/usr/bin/env python3
"""Times the Python package against the fastest packages, each used in its own quickest way.

Usage: python_peers.py LICHESS.pgn

It needs Python 3.13 and a release build of zobrist, with pyarrow, bulletchess, rust-chess and
rust-pgn-reader-python-binding.
"""

import random
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import bulletchess
import pyarrow as pa
import rust_chess
import rust_pgn_reader_python_binding as pgn_reader

import zobrist

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
ROUNDS = 7


def compare(title: str, jobs: dict[str, Callable[[], int]], *, must_agree: bool = True) -> None:
    """The jobs take turns, so that a busy moment of the machine hits them alike."""
    rates, counts = dict.fromkeys(jobs, 0.0), set()
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            start = time.perf_counter()
            counts.add(count := job())
            rates[name] = max(rates[name], count / (time.perf_counter() - start))
    assert len(counts) == 1 or not must_agree, counts
    ours = rates.pop("zobrist")
    peers = ", ".join(f"{name} {rate:,.0f}" for name, rate in rates.items())
    print(f"{title}: {ours:,.0f} a second, {ours / max(rates.values()):.2f}x ({peers})")


def list_ours(boards: list[zobrist.Board]) -> int:
    return sum([len(list(board.legal_moves)) for board in boards])


def list_bullet(boards: list[Any]) -> int:
    return sum([len(board.legal_moves()) for board in boards])


def list_rust(boards: list[Any]) -> int:
    moves = 0
    for board in boards:
        board.reset_move_generator()
        moves += len(list(board.generate_legal_moves()))
    return moves


def random_ours() -> int:
    choice, plies = random.Random(1).choice, 0
    while plies < 50_000:
        board = zobrist.Board()
        while not board.is_game_over():
            board.push(choice(list(board.legal_moves)))
            plies += 1
    return plies


def random_bullet() -> int:
    choice, plies = random.Random(1).choice, 0
    mate, draw = bulletchess.CHECKMATE, bulletchess.FORCED_DRAW
    while plies < 50_000:
        board = bulletchess.Board()
        while board not in mate and board not in draw:
            board.apply(choice(board.legal_moves()))
            plies += 1
    return plies


def random_rust() -> int:
    choice, plies, ongoing = random.Random(1).choice, 0, rust_chess.BoardStatus.ONGOING
    while plies < 50_000:
        board = rust_chess.Board()
        while board.get_status() == ongoing:
            board.make_move(choice(list(board.generate_legal_moves())), check_legality=False)
            plies += 1
    return plies


def push_ours(board: zobrist.Board) -> int:
    for move in (moves := list(board.legal_moves) * 5000):
        board.push(move)
        board.pop()
    return len(moves)


def push_bullet(board: Any) -> int:
    for move in (moves := board.legal_moves() * 5000):
        board.apply(move)
        board.undo()
    return len(moves)


def push_rust(board: Any) -> int:
    """It cannot take a move back, so it plays on a copy."""
    board.reset_move_generator()
    for move in (moves := list(board.generate_legal_moves()) * 5000):
        board.make_move_new(move, check_legality=False)
    return len(moves)


def perft_ours(board: zobrist.Board, depth: int = 3) -> int:
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft_ours(board, depth - 1)
        board.pop()
    return leaves


def perft_bullet(board: Any, depth: int = 3) -> int:
    if depth == 0:
        return 1
    leaves = 0
    for move in board.legal_moves():
        board.apply(move)
        leaves += perft_bullet(board, depth - 1)
        board.undo()
    return leaves


def perft_rust(board: Any, depth: int = 3) -> int:
    if depth == 0:
        return 1
    leaves = 0
    if depth == 3:
        board.reset_move_generator()
    for move in board.generate_legal_moves():
        leaves += perft_rust(board.make_move_new(move, check_legality=False), depth - 1)
    return leaves


def arrays_ours(games: Any) -> int:
    """These are the columns that the peer always makes, and the tags of each game."""
    columns = [
        "game",
        "bitboards",
        "castling",
        "ep_square",
        "halfmove_clock",
        "turn",
        "move_index",
        "clock",
        "eval",
    ]
    tags = [
        "UTCDate",
        "UTCTime",
        "WhiteRatingDiff",
        "BlackRatingDiff",
        "ECO",
        "Opening",
        "TimeControl",
        "Termination",
    ]
    pa.table(zobrist.read_games(games, tags=tags, threads=1))
    return len(pa.table(zobrist.read_positions(games, columns=columns, threads=1)))


def arrays_peer(games: Any) -> int:
    return int(pgn_reader.parse_games(games, num_threads=1).num_positions)


def main(path: str) -> None:
    games = pa.table(zobrist.read_games(path, columns=["pgn"]))["pgn"][:20_000].cast(pa.string())
    fens = pa.table(zobrist.read_positions(games[:300], columns=["fen"]))["fen"].to_pylist()
    makers: dict[str, Callable[[str], Any]] = {
        "zobrist": zobrist.Board,
        "bulletchess": bulletchess.Board.from_fen,
        "rust-chess": rust_chess.Board,
    }

    def jobs(
        functions: list[Callable[[Any], int]], make: Callable[[Any], Any]
    ) -> dict[str, Callable[[], int]]:
        return {
            name: partial(job, make(makers[name]))
            for name, job in zip(makers, functions, strict=True)
        }

    compare(
        "Legal moves listed",
        jobs([list_ours, list_bullet, list_rust], lambda make: list(map(make, fens))),
    )
    compare(
        "Plies of random games",
        dict(zip(makers, [random_ours, random_bullet, random_rust], strict=True)),
        must_agree=False,
    )
    compare(
        "Moves pushed and popped",
        jobs([push_ours, push_bullet, push_rust], lambda make: make(KIWIPETE)),
    )
    compare(
        "Leaves of a perft loop",
        jobs([perft_ours, perft_bullet, perft_rust], lambda make: make(KIWIPETE)),
    )
    compare(
        "Positions of an Arrow column as arrays",
        {"zobrist": partial(arrays_ours, games), "rust-pgn-reader": partial(arrays_peer, games)},
    )


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
