#!/usr/bin/env python3
"""Prints random games of the variants, with checksums of what python-chess says of each position.

Usage: variants_reference.py GAMES PLIES SEED

A line is a game, with tabs between: the variant, 1 for Chess960 or 0, the FEN, the moves, and a
checksum for each position. The test `reference` of zobrist-variants reads it:

    benchmarks/variants_reference.py 1400 150 2 > games.tsv
    ZOBRIST_VARIANTS_REFERENCE=$PWD/games.tsv cargo test -p zobrist-variants reference
"""

import itertools
import random
import sys
import zlib

import chess
import chess.variant

VARIANTS = ["crazyhouse", "antichess", "atomic", "horde", "koth", "racingkings", "three-check"]
STATUSES = {"variant_loss": "variant_win"}


def describe(board: chess.Board) -> str:
    def spell(move: chess.Move) -> str:
        # Lichess writes a pawn's drop as P@e4, and python-chess as @e4.
        san = board.san(move)
        return f"{move.uci()}={'P' if san.startswith('@') else ''}{san}"

    outcome = board.outcome()
    status = outcome.termination.name.lower() if outcome else "ongoing"
    winner = outcome.winner if outcome else None
    facts = [
        board.fen(),
        " ".join(sorted(map(spell, board.legal_moves))),
        STATUSES.get(status, status),
        "-" if winner is None else "w" if winner else "b",
        int(board.is_check()),
        int(board.has_insufficient_material(chess.WHITE)),
        int(board.has_insufficient_material(chess.BLACK)),
        int(board.is_repetition(2)),
    ]
    return "|".join(map(str, facts))


def shuffled_start(variant: str, rng: random.Random) -> chess.Board:
    """A start of Chess960, thinned out so that castling comes soon."""
    board = chess.variant.find_variant(variant)(chess960=True)
    if variant in ("antichess", "racingkings"):
        return board
    while True:
        board.set_chess960_pos(rng.randrange(960))
        board.castling_rights = board.rooks
        for square in chess.SquareSet(board.occupied & ~board.kings & ~board.rooks):
            if rng.random() < 0.7:
                board.remove_piece_at(square)
        if variant == "horde":
            for square in chess.SquareSet(chess.BB_RANK_1):
                board.set_piece_at(square, chess.Piece(chess.PAWN, chess.WHITE))
        board.castling_rights = board.clean_castling_rights()
        if board.is_valid():
            return board


def endgame(variant: str, rng: random.Random) -> chess.Board:
    """A few pieces of a few kinds, anywhere."""
    kings = {"antichess": "", "horde": "k"}.get(variant, "Kk")
    kinds = {"antichess": "PNBRQK", "racingkings": "NBRQ"}.get(variant, "PNBBRQ")
    while True:
        board = chess.variant.find_variant(variant)(None)
        chosen = rng.sample(kinds, rng.randint(1, len(kinds)))
        white, black = ("".join(rng.choices(chosen, k=rng.randrange(5))) for _ in range(2))
        letters = kings + white + black.lower()
        for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters))):
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        board.turn = rng.choice(chess.COLORS)
        board.halfmove_clock = rng.choice([0, 0, 140])
        if board.is_valid() and board.occupied_co[not board.turn]:
            return board


def choose(board: chess.Board, rng: random.Random) -> chess.Move:
    """Chance alone would seldom castle, take en passant or repeat."""
    moves = sorted(board.legal_moves, key=chess.Move.uci)
    earlier = board.move_stack[-2:-1]
    undoing = [chess.Move(move.to_square, move.from_square) for move in earlier]
    rare = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m in undoing]
    return rng.choice(rare if rare and rng.random() < 0.25 else moves)


def game(variant: str, most_plies: int, rng: random.Random) -> str:
    usual = chess.variant.find_variant(variant)()
    board = rng.choice([usual, shuffled_start(variant, rng), endgame(variant, rng)])
    fen, descriptions = board.fen(), [describe(board)]
    while len(board.move_stack) < most_plies and not board.is_game_over():
        board.push(choose(board, rng))
        descriptions.append(describe(board))
    moves = " ".join(move.uci() for move in board.move_stack)
    checksums = " ".join(f"{zlib.adler32(text.encode()) >> 16:x}" for text in descriptions)
    return "\t".join([variant, str(int(board.chess960)), fen, moves, checksums])


def main() -> None:
    games, plies, seed = map(int, sys.argv[1:])
    rng = random.Random(seed)
    for variant in itertools.islice(itertools.cycle(VARIANTS), games):
        print(game(variant, plies, rng))


if __name__ == "__main__":
    main()
