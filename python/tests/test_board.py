"""Board and its companions against python-chess, on legal games and on arbitrary arrangements."""

import copy
import pickle
import random

import chess.polyglot
import chess.variant
import pytest

import zobrist
from alike import LIBRARIES, assert_alike


def expressions(text):
    return [compile(line.strip(), line.strip(), "eval") for line in text.strip().splitlines()]


OF_ANY_BOARD = expressions("""
    repr(b), b.epd(), b.board_fen(), b.shredder_fen(), b.fen(en_passant="fen"), b.fen(en_passant="xfen")
    b.turn, b.ep_square, b.castling_rights, b.halfmove_clock, b.fullmove_number, b.ply(), b.move_stack
    b.pawns, b.knights, b.bishops, b.rooks, b.queens, b.kings, b.occupied, b.occupied_co, b.piece_map()
    b.legal_moves, b.legal_moves.count(), bool(b.legal_moves)
    b.is_check(), b.checkers(), b.is_checkmate(), b.is_stalemate(), b.has_legal_en_passant()
    b.outcome(), b.outcome(claim_draw=True), b.result(), b.is_game_over(), b.can_claim_draw()
    b.is_variant_end(), b.is_variant_win(), b.is_variant_loss(), b.is_variant_draw()
    b.is_fifty_moves(), b.can_claim_fifty_moves(), b.is_repetition(2), b.can_claim_threefold_repetition()
    b.is_insufficient_material(), b.clean_castling_rights(), b.castling_xfen(), b.castling_shredder_fen()
    b.mirror().fen(), b.root(), b.copy(stack=2).move_stack, b.copy(stack=2).root(), b.copy() == b
    chess.polyglot.zobrist_hash(b)
""")
OF_STANDARD_BOARD = expressions("""
    b.pseudo_legal_moves, b.has_pseudo_legal_en_passant(), b.was_into_check()
    b.status(), b.is_valid()
    str(b), b.unicode(borders=c, orientation=s % 2, invert_color=c), b.piece_count()
    b.piece_at(s), b.piece_type_at(s), b.color_at(s), b.king(c), b.pieces(s % 6 + 1, c)
    b.attacks(s), b.attackers(c, s), b.is_attacked_by(c, s), b.attackers(c, s, b.occupied & mask)
    [(b.pin(c, s), b.is_pinned(c, s)) for s in chess.SQUARES]
    b.has_castling_rights(c), b.has_kingside_castling_rights(c), b.has_queenside_castling_rights(c)
    b.has_chess960_castling_rights(), b.chess960_pos()
    b.generate_legal_moves(mask), b.generate_legal_moves(to_mask=mask), b.generate_castling_moves()
    b.generate_legal_captures(), b.generate_pseudo_legal_captures(mask), b.generate_legal_ep()
    b.transform(chess.flip_horizontal).fen(en_passant="fen")
    [b.is_legal(chess.Move(s, to)) for to in chess.SQUARES]
    [chess.Move(s, to) in b.pseudo_legal_moves for to in chess.SQUARES]
""")
OF_MOVE = expressions("""
    b.san(m), b.lan(m), b.uci(m), b.uci(m, chess960=True), b.xboard(m), b.variation_san([m])
    b.parse_san(b.san(m)), b.parse_uci(m.uci()), m in b.legal_moves
    m.drop or b.find_move(m.from_square, m.to_square, m.promotion)
    b.is_capture(m), b.is_en_passant(m), b.is_zeroing(m), b.is_irreversible(m)
    b.is_castling(m), b.is_kingside_castling(m), b.is_queenside_castling(m)
    b.gives_check(m), b.gives_checkmate(m)
""")


def compare(boards, rng, checks):
    names = {"s": rng.randrange(64), "c": rng.random() < 0.5, "mask": rng.getrandbits(64)}
    scopes = [names | {"chess": lib, "b": b} for lib, b in zip(LIBRARIES, boards, strict=True)]
    assert_alike(checks, scopes, f"in {boards[0]!r} with {names}")
    return scopes


def play(boards, rng, plies, checks):
    for _ in range(plies):
        scopes, moves = compare(boards, rng, checks), list(boards[0].legal_moves)
        if not moves:
            return
        # Rare moves and repetitions must come often.
        board, stack = boards[0], boards[0].move_stack
        rare = [m for m in moves if board.is_castling(m) or board.is_en_passant(m) or m.promotion]
        back = [m for m in moves if stack[1:] and m.to_square == stack[-2].from_square]
        uci = rng.choice(rng.choice([moves, moves, rare or moves, back or moves])).uci()
        for scope in scopes:
            scope["m"] = scope["b"].parse_uci(uci)
        assert_alike(OF_MOVE, scopes, f"for {uci} in {board!r}")
        for scope in scopes:
            scope["b"].push(scope["m"])


@pytest.mark.parametrize("seed", range(8))
def test_games(seed):
    rng = random.Random(seed)
    number = rng.randrange(960)
    boards = [lib.Board.from_chess960_pos(number) if seed % 2 else lib.Board() for lib in LIBRARIES]
    play(boards, rng, 120, OF_ANY_BOARD + OF_STANDARD_BOARD)
    while boards[0].move_stack:
        assert boards[1].pop().uci() == boards[0].pop().uci()
        assert boards[1].fen(en_passant="fen") == boards[0].fen(en_passant="fen")


@pytest.mark.parametrize("kind", [kind.__name__ for kind in zobrist.variant.VARIANTS[1:]])
@pytest.mark.parametrize("seed", range(3))
def test_variants(kind, seed):
    boards = [getattr(lib.variant, kind)() for lib in LIBRARIES]
    play(boards, random.Random(seed), 150, OF_ANY_BOARD)
    assert pickle.loads(pickle.dumps(boards[1])).move_stack == boards[1].move_stack


@pytest.mark.parametrize("seed", range(10))
def test_edited_boards(seed):
    rng = random.Random(seed)
    for _ in range(15):
        fen = rng.choice([chess.STARTING_FEN, "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 98 60", None])
        chess960 = rng.random() < 0.2
        boards = [lib.Board(fen, chess960=chess960) for lib in LIBRARIES]
        for _ in range(rng.randrange(12)):
            square, symbol = rng.randrange(64), rng.choice("PNBRQpnbrq")
            edits = [f"b.set_piece_at({square}, chess.Piece.from_symbol({symbol!r}))"] * 3
            edits += [f"b.remove_piece_at({square})"] * 3
            edits += ["b.turn = not b.turn", "b.apply_mirror()", "b.set_castling_fen('Kq')"]
            edits += [
                f"b.king({c}) is None and b.set_piece_at({square}, chess.Piece(6, {c}))"
                for c in (True, False)
            ]
            edit = rng.choice(edits)
            for lib, board in zip(LIBRARIES, boards, strict=True):
                exec(edit, {"b": board, "chess": lib})
        if boards[0].status() & chess.STATUS_INVALID_EP_SQUARE:
            # python-chess would capture a pawn that is not there.
            assert boards[1].status() == boards[0].status()
            boards[0].ep_square = boards[1].ep_square = None
        compare(boards, rng, OF_ANY_BOARD + OF_STANDARD_BOARD)
        if not boards[0].was_into_check():
            play(boards, rng, 4, OF_ANY_BOARD + OF_STANDARD_BOARD)


@pytest.mark.parametrize(
    "moves",
    [
        "e2e5 e8e6",
        "e7e5",
        "e2e4 0000 e4e5 d7d5 e5d6",
        "e1h1",
        "a1a8",
        "f2f3 e7e5 a2a3 d8h4 0000 h4e1",
    ],
)
def test_a_move_need_not_be_legal(moves):
    fens = []
    for lib in LIBRARIES:
        board = lib.Board()
        for uci in moves.split():
            board.push(lib.Move.from_uci(uci))
        fens.append((board.fen(), [move.uci() for move in board.move_stack]))
    assert fens[1] == fens[0]


def test_texts_and_mistakes():
    checks = expressions("""
        [chess.Board(f"{pieces} {rest}").status() for pieces in ("8/8/8/8/8/8/8/K6k", chess.STARTING_BOARD_FEN) for rest in ("", "w KQkq e6 0 1", "b Hb -")]
        chess.Board("x")
        chess.Board().pop()
        chess.Board().push_san("Ke2")
        chess.Board().push_san("zz")
        chess.Board("k7/8/8/8/8/8/8/R4R1K w").push_san("Rc1")
        chess.Board("8/8/8/8/8/8/8/R4R2 w").push_san("Rc1")
        chess.Board().push_uci("e2e5")
        chess.Board().find_move(12, 36)
        chess.Board().epd({"bm": list(chess.Board().legal_moves)[:3], "id": 'a;"b"', "ce": 1, "n": None})
        chess.Board.from_epd(chess.Board().epd() + ' bm e4 d4; sm e4; c0 "1 2"; hmvc 3; fmvn 9; pv e4 e5; ce -1.5; n;')
        chess.BaseBoard().mirror(), chess.BaseBoard.from_chess960_pos(7).chess960_pos(), chess.BaseBoard.empty()
        chess.Board() == chess.Board(chess960=True), chess.Board() == chess.BaseBoard(), chess.Board() == 1
        chess.Move.from_uci("N@f3").drop, chess.Move(3, 3, drop=chess.ROOK), chess.Move.null().xboard()
        [(p, hash(p), p.unicode_symbol(), str(p)) for p in map(chess.Piece.from_symbol, "PNBRQKpnbrqk")]
        chess.Piece.from_symbol("x")
        chess.parse_square("i9")
        chess.variant.find_variant("King of the Hill").uci_variant
        chess.variant.find_variant("shogi")
    """)
    assert_alike(checks, [{"chess": lib} for lib in LIBRARIES])


def test_constants_and_functions():
    rng, shared = random.Random(1), sorted(set(dir(chess)) & set(zobrist.__all__))
    checks = [f"chess.{name}" for name in shared if name.isupper()]
    for name in shared:
        if name.startswith("square_") and "distance" not in name:
            checks.append(f"[chess.{name}(a) for a in range(64)]")
        elif name.endswith("distance") or name in ("ray", "between"):
            checks.append(f"[chess.{name}(a, b) for a in range(64) for b in range(64)]")
        elif name.startswith(("flip_", "rotate_", "shift_", "scan_", "lsb", "msb", "popcount")):
            checks += [f"chess.{name}({bits})" for bits in (0, rng.getrandbits(64), chess.BB_ALL)]
    assert len(checks) > 250
    assert_alike(checks, [{"chess": lib} for lib in LIBRARIES])


def test_square_sets():
    checks = expressions("""
        a, str(a), int(a), len(a), list(a), list(reversed(a)), a.tolist(), a.mirror(), ~a, a << 9, a >> 9
        a | b, a & b, a - b, a ^ b, a.union([1]), a.isdisjoint(b), a.issubset(a | b), a.issuperset(b)
        a == int(a), a == list(a), a == b, a == "x", bool(a), 5 in a, (a & 0x1F).carry_rippler()
        a.add(5), a.discard(6), a.update(b, [0]), a.pop(), a.difference_update(255), a
        a.remove(3)
        a.intersection_update(b), a.symmetric_difference_update([9]), a.copy(), a.clear(), a
        a.pop()
    """)
    rng = random.Random(2)
    for _ in range(20):
        a, b = rng.getrandbits(64), rng.getrandbits(64)
        assert_alike(checks, [{"a": lib.SquareSet(a), "b": lib.SquareSet(b)} for lib in LIBRARIES])


def test_what_python_chess_has_and_this_lacks():
    """The documentation lists these."""
    lacking = {name for name in dir(chess.Board()) if name[0] != "_"} - set(dir(zobrist.Board))
    assert {name for name in lacking if "tb" not in name} == {
        *["pack", "unpack", "from_packed", "packed_variants", "xboard_variant"],
        *["captures_compulsory", "connected_kings", "one_king"],
    }


class Named(zobrist.Board):
    def __init__(self, fen=zobrist.STARTING_FEN, name="mine"):
        super().__init__(fen)
        self.name = name


def test_a_subclass_is_copied_and_pickled_with_its_moves():
    board = Named(name="other")
    board.push_san("e4")
    board.turn = zobrist.WHITE
    board.push_san("d4")
    for other in (copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (type(other), other, other.root()) == (Named, board, Named())
        assert other.move_stack == board.move_stack
    assert other.name == "other"


def test_a_variant_can_be_edited():
    board = zobrist.variant.CrazyhouseBoard(None)
    board.set_piece_at(zobrist.A1, zobrist.Piece.from_symbol("K"))
    with pytest.raises(zobrist.InvalidPositionError, match="Black has no king"):
        list(board.legal_moves)
    board.set_piece_at(zobrist.H8, zobrist.Piece.from_symbol("k"))
    board.pockets[zobrist.WHITE].add(zobrist.ROOK)
    assert (board.fen(), board.is_valid()) == ("7k/8/8/8/8/8/8/K7[R] w - - 0 1", True)
    assert board.san(board.parse_uci("R@h1")) == "R@h1+"

    board = zobrist.variant.ThreeCheckBoard()
    board.remaining_checks = [1, 2]
    assert " 2+1 " in board.fen()


def test_look_ups_take_a_board_that_is_legal():
    board = zobrist.Board()
    board.push_san("e4")
    assert board.key == board.position.key == zobrist.Game(moves="e4").key
    board.remove_piece_at(zobrist.E1)
    with pytest.raises(zobrist.InvalidPositionError, match="White has no king"):
        zobrist.Engine(hash=1).search(board, depth=1)
    with pytest.raises(TypeError, match=r"Position, Game or Board, not chess\.Board"):
        zobrist.Engine(hash=1).search(chess.Board(), depth=1)
