"""Position, Move and Game as Python objects."""

import copy
import pickle
from xml.etree import ElementTree

import pytest

import zobrist
from zobrist import Game, Move, Position

# Black's pawn is pinned, so the FEN has no en passant square, and only the Polyglot key has one.
BARRED_EN_PASSANT = Position("8/8/8/8/k2p3R/8/4P3/4K3 w").play("e4")
VALUES = [
    Move.from_uci("e7e8n"),
    Move.null(),
    Position(),
    Position.from_chess960_pos(518),
    BARRED_EN_PASSANT,
    Game(),
    Game(moves="1. e4 -- 2. Nf3 e5 3. Bc4 Nf6 4. O-O"),
    Game("4k3/8/8/8/8/8/8/5KR1 w G - 3 9", "O-O", chess960=True),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_pickle_copy_and_repr_give_an_equal_value(value):
    for twin in [pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value)]:
        assert twin == value
        for name in ["polyglot_key", "chess960"]:
            assert getattr(twin, name, None) == getattr(value, name, None)
    assert eval(repr(value), vars(zobrist)) == value


def test_records_and_errors_pickle():
    outcome = Game(moves="f3 e5 g4 Qh4").outcome()
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    error = pickle.loads(pickle.dumps(zobrist.IllegalMoveError("no")))
    assert (type(error), str(error)) == (zobrist.IllegalMoveError, "no")


def test_positions_are_equal_when_their_fens_are():
    first, second = Game(moves="d4 d5 Nf3").position, Game(moves="Nf3 d5 d4").position
    assert first != second
    assert first.key == second.key == first.key128 % 2**64
    assert len({first, second, Position(first.fen())}) == 2
    assert len({first.canonical(), second.canonical()}) == 1
    assert first != first.fen()


def test_pawn_and_material_keys_ignore_the_rest():
    start, knight, pawn = Position(), Position().play("Nf3"), Position().play("e4")
    assert start.pawn_key == knight.pawn_key != pawn.pawn_key
    assert start.material_key == pawn.material_key != Game(moves="e4 d5 exd5").material_key


def test_a_game_changes_and_its_positions_and_copies_do_not():
    game = Game(moves=["e4", Move.from_uci("e7e5")])
    position, twin = game.position, game.copy()
    assert game.push_san("Nf3") == Move.from_uci("g1f3")
    assert game.push_uci("b8c6") == game.peek()
    assert position == twin.position != game.position
    assert game.start == Position()
    with pytest.raises(TypeError, match="unhashable"):
        hash(game)


def test_a_null_move_passes_unless_in_check():
    game = Game()
    game.push(Move.null())
    assert (game.turn, game.is_legal(Move.null())) == (zobrist.BLACK, False)
    assert not game.pop()
    with pytest.raises(zobrist.IllegalMoveError, match="0000"):
        Game(moves="e4 f5 Qh5").push(Move.null())


def test_a_refused_move_leaves_the_game_alone():
    game = Game(moves="e4")
    with pytest.raises(zobrist.IllegalMoveError):
        game.push(Move.from_uci("e2e4"))
    assert game == Game(moves="e4")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Position("8/8/8/8/8/8/8/8 w"), zobrist.InvalidPositionError, "king"),
        (lambda: Game("1. e4"), zobrist.InvalidPositionError, "bad FEN"),
        (lambda: Position.unpack(b"abc"), zobrist.InvalidPositionError, "32 bytes, not 3"),
        (lambda: Position.unpack(bytes(32)), zobrist.InvalidPositionError, "not a packed"),
        (lambda: Position.from_chess960_pos(-1), ValueError, "0 to 959"),
        (lambda: Position().play("Bf3"), zobrist.IllegalMoveError, "did you mean Nf3"),
        (lambda: Position().play("hello"), zobrist.InvalidMoveError, "hello"),
        (lambda: Position().play(5), TypeError, "not int"),
        (lambda: Position().parse_uci("e2e5"), zobrist.IllegalMoveError, "e2e5"),
        (lambda: Position().san(Move(0, 63)), zobrist.IllegalMoveError, "a1h8"),
        (lambda: Position().piece_type_at(64), ValueError, "0 to 63"),
        (lambda: Position().pieces_mask(0, True), ValueError, "1 to 6"),
        (lambda: Game(moves="d4 d5 Nf3 e6 Nd2"), zobrist.AmbiguousMoveError, "Nbd2 or Nfd2"),
        (lambda: Game(moves="e4 {"), zobrist.PgnError, "unclosed comment"),
        (lambda: Game().pop(), IndexError, "no move"),
        (lambda: Game().peek(), IndexError, "no move"),
        (lambda: Move(-1, 0), ValueError, "0 to 63"),
        (lambda: Move(52, 60, zobrist.KING), ValueError, "cannot become a king"),
    ],
)
def test_errors_have_a_class_and_a_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize("text", ["", "e2", "e2e2", "e2e9", "e7e8k", "e7e8qq", "é2e4", "e2e4é"])
def test_bad_uci(text):
    with pytest.raises(zobrist.InvalidMoveError):
        Move.from_uci(text)


def test_drawings():
    game = Game(moves="e4 d5 exd5")
    svg = ElementTree.fromstring(game._repr_svg_())
    assert len(svg.findall("{http://www.w3.org/2000/svg}use")) == 31
    assert game.svg() != game.position.svg(), "a game marks its last move"
    assert game.svg() != game.svg(orientation=zobrist.BLACK)
    assert len(str(game).splitlines()) >= 8


def test_everything_public_has_a_docstring():
    public = [value for name in zobrist.__all__ if callable(value := getattr(zobrist, name))]
    native = [zobrist.PositionView, Position, Game, Move, zobrist.Table]
    more = [zobrist.Collection, zobrist.Repertoire, zobrist.Engine, zobrist.BaseBoard.__base__]
    for owner in [*native, zobrist.Book, zobrist.Tablebase, zobrist.Index, *more]:
        public += [getattr(owner, name) for name in vars(owner) if not name.startswith("_")]
    assert [value for value in public if not value.__doc__] == []


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [Position, Game, zobrist.Board])
def test_a_full_chess960_array_keeps_its_rights(kind: type) -> None:
    fen = "bqnrkrnb/pppppppp/8/8/8/8/PPPPPPPP/BQNRKRNB w KQkq - 0 1"
    read = kind(fen)
    assert (read.fen(), read.chess960, read.key) == (fen, True, Position(fen, chess960=True).key)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [Position, Game, zobrist.Board, zobrist.variant.AtomicBoard])
def test_dropped_castling_rights_give_a_warning(kind: type) -> None:
    fen = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"
    with pytest.warns(zobrist.CastlingWarning, match="chess960=True keeps them") as caught:
        kind(fen)
    assert [warning.filename for warning in caught] == [__file__]
    assert kind(fen, chess960=True).fen() == fen
    with pytest.warns(zobrist.CastlingWarning, match="rules out"):
        kind("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq - 0 1")
