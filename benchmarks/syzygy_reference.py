#!/usr/bin/env python3
"""Prints random endgame positions with python-chess's WDL and DTZ, a line each: FEN,WDL,DTZ.

Usage: syzygy_reference.py DIRECTORY COUNT SEED

The positions go round the directory's tables, with either colouring and side to move. To compare:

    benchmarks/syzygy_reference.py syzygy 100000 1 > expected.csv
    cut -d, -f1 expected.csv | cargo run -p zobrist-syzygy --example probe syzygy | diff - expected.csv
"""

import itertools
import random
import sys
from pathlib import Path

import chess
import chess.syzygy


def random_position(name: str, rng: random.Random) -> chess.Board:
    white, black = rng.sample(name.split("v"), 2)
    letters = white + black.lower()
    # Chance alone would seldom allow en passant.
    wants_en_passant = "P" in white and "P" in black and rng.random() < 0.2
    while True:
        board = chess.Board(None)
        for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters))):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        if wants_en_passant:
            pushed = chess.lsb(board.pieces_mask(chess.PAWN, not board.turn))
            board.ep_square = (pushed + (8 if board.turn else -8)) % 64
        if board.is_valid() and board.has_legal_en_passant() == wants_en_passant:
            return board


def main() -> None:
    directory, count, seed = sys.argv[1:]
    names = sorted(path.stem for path in Path(directory).glob("*.rtbw"))
    rng = random.Random(int(seed))
    with chess.syzygy.open_tablebase(directory) as tables:
        for name in itertools.islice(itertools.cycle(names), int(count)):
            board = random_position(name, rng)
            print(board.fen(), tables.probe_wdl(board), tables.probe_dtz(board), sep=",")


if __name__ == "__main__":
    main()
