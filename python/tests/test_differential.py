"""Whatever has python-chess's name must give python-chess's answer."""

import random

import chess
import chess.polyglot
import pytest

import zobrist
from random_games import random_move, start

ENDINGS = [
    "4k3/8/8/8/8/8/8/R3K3 w Q - 90 80",
    "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1",
    "k7/8/1K6/8/8/8/8/2Q5 w - - 0 1",
    "4k3/8/8/3n4/3B4/8/8/4K3 w - - 130 100",
    "4k3/8/8/3n4/8/8/3K4/8 w - - 0 1",
    "r3k2r/pppppppp/8/1P1P1P1P/p1p1p1p1/8/8/R3K2R b KQkq - 0 1",
    "4k3/PP4PP/8/8/8/8/pp4pp/4K3 w - - 0 1",
]
ATTRIBUTES = ["turn", "halfmove_clock", "fullmove_number", "chess960"]
QUESTIONS = [
    "fen",
    "is_check",
    "is_checkmate",
    "is_stalemate",
    "is_insufficient_material",
    "is_repetition",
    "is_game_over",
    "result",
    "can_claim_fifty_moves",
    "can_claim_threefold_repetition",
]
MOVE_QUESTIONS = ["san", "is_legal", "is_capture", "is_castling", "is_en_passant", "gives_check"]


def compare_positions(game, board, rng):
    for name in ATTRIBUTES:
        assert getattr(game, name) == getattr(board, name), (name, board)
    for name in QUESTIONS:
        assert getattr(game, name)() == getattr(board, name)(), (name, board)
    assert game.polyglot_key == chess.polyglot.zobrist_hash(board)
    assert game.key == zobrist.Position(board.fen(), chess960=board.chess960).key
    assert game.castling_rights == board.clean_castling_rights()
    assert game.legal_ep_square == (board.ep_square if board.has_legal_en_passant() else None)
    assert sorted(map(str, game.legal_moves)) == sorted(map(str, board.legal_moves))

    square, color, piece = rng.randrange(64), rng.choice(chess.COLORS), rng.randint(1, 6)
    assert game.piece_type_at(square) == board.piece_type_at(square)
    assert game.color_at(square) == board.color_at(square)
    assert game.king(color) == board.king(color)
    assert game.pieces_mask(piece, color) == board.pieces_mask(piece, color)
    assert game.attackers_mask(color, square) == board.attackers_mask(color, square)


def compare_outcomes(game, board):
    ours, theirs = game.outcome(claim_draw=True), board.outcome(claim_draw=True)
    if theirs is None:
        assert ours is None
        return None
    assert (ours.termination.name, ours.winner) == (theirs.termination.name, theirs.winner)
    return ours.termination


def play_both(board, rng, plies):
    """Returns the endings that were met. Play goes on past a draw."""
    game, endings = zobrist.Game(board.fen(), chess960=board.chess960), set()
    first_fen = board.fen()
    while True:
        compare_positions(game, board, rng)
        endings.add(compare_outcomes(game, board))
        if len(board.move_stack) == plies or not any(board.legal_moves):
            break
        theirs = random_move(rng, board)
        ours = zobrist.Move(theirs.from_square, theirs.to_square, theirs.promotion)
        for name in MOVE_QUESTIONS:
            assert getattr(game, name)(ours) == getattr(board, name)(theirs), (name, theirs, board)
        assert game.parse_san(board.san(theirs)) == game.parse_uci(theirs.uci()) == ours
        game.push(ours)
        board.push(theirs)

    assert game.movetext() == board.root().variation_san(board.move_stack)
    assert list(map(str, game.move_stack)) == list(map(str, board.move_stack))
    while board.move_stack:
        assert game.peek().uci() == game.pop().uci() == board.pop().uci()
        assert game.polyglot_key == chess.polyglot.zobrist_hash(board)
    assert game.fen() == first_fen
    return endings


@pytest.mark.parametrize("seed", range(24))
def test_random_games(seed):
    rng = random.Random(seed)
    play_both(start(rng, chess960=seed % 3 == 0), rng, plies=200)


def test_every_way_to_end():
    rng = random.Random(0)
    met = [play_both(chess.Board(fen), rng, plies=40) for fen in ENDINGS for _ in range(12)]
    assert set().union(*met) == {None, *zobrist.Termination}


def test_chess960_numbers():
    for number in range(960):
        expected = chess.Board.from_chess960_pos(number).fen()
        assert zobrist.Position.from_chess960_pos(number).fen() == expected


def test_constants():
    for name in ["WHITE", "BLACK", "PAWN", "KNIGHT", "BISHOP", "ROOK", "QUEEN", "KING"]:
        assert getattr(zobrist, name) == getattr(chess, name)
    assert list(zobrist.SQUARE_NAMES) == chess.SQUARE_NAMES
