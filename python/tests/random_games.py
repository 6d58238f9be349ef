import chess


def start(rng, chess960):
    return chess.Board.from_chess960_pos(rng.randrange(960)) if chess960 else chess.Board()


def random_move(rng, board):
    """Favours what plain random play seldom does: castling, en passant and going back."""
    moves = list(board.legal_moves)
    rare = [move for move in moves if board.is_castling(move) or board.is_en_passant(move)]
    if len(board.move_stack) >= 2:
        own = board.move_stack[-2]
        rare += [move for move in moves if move == chess.Move(own.to_square, own.from_square)]
    return rng.choice(rare if rare and rng.random() < 0.5 else moves)


def random_game(rng, plies, chess960=False):
    board = start(rng, chess960)
    while len(board.move_stack) < plies and any(board.legal_moves):
        board.push(random_move(rng, board))
    return board
