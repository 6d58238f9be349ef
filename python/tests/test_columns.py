"""The columns of notes, the columns for training, and tables of FENs."""

import io

import chess.pgn
import numpy as np
import polars as pl
import pyarrow as pa
import pytest

import zobrist

NOTES = ["clock", "eval", "mate", "comment", "nags"]


def rows(table):
    return pa.table(table).to_pylist()


def test_notes_belong_to_the_move_of_their_row():
    text = "{Start} 1. e4!? $14 {[%eval -0.29] [%clk 1:02:03.5]} (1. d4 {No}) f6 2. d4 {[%eval #-3]} {Oh} *"
    table = pa.table(zobrist.read_positions(text, columns=NOTES)).to_pydict()
    assert table == {
        "clock": [3723.5, None, None, None],
        "eval": [-29, None, None, None],
        "mate": [None, None, -3, None],
        "comment": ["[%eval -0.29] [%clk 1:02:03.5]", None, "[%eval #-3] Oh", None],
        "nags": [[5, 14], [], [], None],
    }


def test_the_notes_of_lichess_are_those_of_python_chess(data, cli, tmp_path):
    path = data / "games/lichess-500.pgn.zst"
    expected = []
    for text in pa.table(zobrist.read_games(path, columns="pgn"))["pgn"].to_pylist():
        for node in chess.pgn.read_game(io.StringIO(text)).mainline():
            score = node.eval() and node.eval().white()
            numbers = (score.score(), score.mate()) if score else (None, None)
            expected.append((node.clock(), *numbers, sorted(node.nags)))
        expected.append((None,) * 4)
    assert sum(row[1] is not None for row in expected) > 1000
    cli("index", "add", tmp_path, path, "--keep-duplicates")
    for source in (path, tmp_path):
        table = zobrist.read_positions(source, columns=["clock", "eval", "mate", "nags"])
        assert pl.DataFrame(table).rows() == expected


def test_training_columns_are_those_of_python_chess(games, pgn):
    columns = ["bitboards", "legal_mask", "legal_count", "move_index"]
    table = pl.DataFrame(zobrist.read_positions(pgn, columns=columns))
    bitboards, masks = table["bitboards"].to_numpy(), table["legal_mask"].to_numpy()
    assert (bitboards.dtype, masks.dtype, masks.shape) == (np.uint64, bool, (len(table), 1968))
    names, row = np.array(zobrist.INDEXED_MOVES), 0
    for game in games:
        board = game.board()
        for move in [*game.mainline_moves(), None]:
            pieces = [(kind, color) for color in (True, False) for kind in chess.PIECE_TYPES]
            assert bitboards[row].tolist() == [board.pieces_mask(*piece) for piece in pieces]
            assert names[masks[row]].tolist() == sorted(map(str, board.legal_moves))
            assert table["legal_count"][row] == board.legal_moves.count()
            if move:
                assert names[table["move_index"][row]] == move.uci()
                board.push(move)
            row += 1


@pytest.mark.parametrize(
    "wrap",
    [list, pa.array, pl.Series, lambda fens: pl.DataFrame({"id": range(len(fens)), "FEN": fens})],
)
def test_a_column_of_fens(wrap):
    start = chess.Board()
    fens = [start.fen(), None, "8/8/8/8/8/8/8/K7 w - - 0 1", "k7/8/1Q6/8/8/8/8/K7 b - -"] * 2000
    found = rows(
        zobrist.read_fens(wrap(fens), columns=["valid", "legal_count", "error", "bitboards"])
    )
    assert found == found[:4] * 2000
    assert [(row["valid"], row["legal_count"]) for row in found[:4]] == [
        (True, 20),
        (False, None),
        (False, None),
        (True, 0),
    ]
    assert "Black has no king" in found[2]["error"]
    assert found[2]["bitboards"] is None
    assert rows(zobrist.read_fens(wrap(fens)))[0]["polyglot"] == 0x463B96181691FC9C


def test_fens_of_a_variant():
    fen = "4k3/8/8/8/8/8/8/4K3[N] w - - 0 1"
    [row] = rows(zobrist.read_fens([fen], variant="crazyhouse"))
    assert row["legal_count"] == 5 + 62
    assert not rows(zobrist.read_fens([fen]))[0]["valid"]


def test_read_fens_names_the_row_that_loses_castling_rights() -> None:
    fens = ["r3k3/8/8/8/8/8/8/4K3 w q", "1r2k3/8/8/8/8/8/8/4K3 w q"]
    with pytest.warns(zobrist.CastlingWarning, match="row 1: .* chess960=True keeps them"):
        rows(zobrist.read_fens(fens))


def test_the_state_of_a_position_is_that_of_python_chess(games, pgn):
    columns = ["ply", "epd", "is_capture", "in_check", "castling", "ep_square", "halfmove_clock"]
    expected = []
    for game in games:
        board = game.board()
        for ply, move in enumerate([*game.mainline_moves(), None]):
            passed = board.ep_square if board.has_legal_en_passant() else None
            state = board.is_check(), board.castling_xfen(), passed, board.halfmove_clock
            expected.append((ply, board.epd(), move and board.is_capture(move), *state))
            board.push(move or chess.Move.null())
    table = zobrist.read_positions(pgn, columns=columns, min_ply=3, max_ply=90)
    assert pl.DataFrame(table).rows() == [row for row in expected if 3 <= row[0] <= 90]


def test_a_position_has_the_evaluation_of_the_move_before_it():
    text = "1. e4 {[%eval 0.3,20]} f6 {[%eval 1.5,18]} 2. d4 {[%eval #9]} *"
    table = zobrist.read_positions(
        text, columns=["position_eval", "position_mate", "eval", "depth"], min_ply=1
    )
    assert pl.DataFrame(table).rows() == [
        (30, None, 150, 18),
        (150, None, None, None),
        (None, 9, None, None),
    ]


def test_distinct_positions_are_counted_by_game(sample, tmp_path):
    plies = pl.DataFrame(
        zobrist.read_positions(sample, columns=["game", "epd"], min_ply=6, max_ply=12)
    )
    expected = plies.unique().group_by("epd").len().filter(pl.col("len") >= 3)
    options = {"min_ply": 6, "max_ply": 12, "min_games": 3, "store": tmp_path / "none"}
    found = pl.DataFrame(zobrist.read_distinct_positions(sample, **options))
    assert sorted(found.select("epd", "games").rows()) == sorted(expected.rows())
    assert found["games"].is_sorted(descending=True)
