"""What the tables hold."""

import datetime
import gzip
import json

import chess.polyglot
import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import zobrist

ONE_BAD = "1. e4 e5 1-0\n\n1. e4 e5\n2. Ke3 *\n\n1. d4 0-1\n"


def column(table, name):
    return pa.table(table)[name].to_pylist()


def test_positions_are_those_of_python_chess(games, pgn):
    expected = []
    for number, game in enumerate(games):
        board = game.board()
        for ply, move in enumerate([*game.mainline_moves(), None]):
            row = {"game": number, "ply": ply, "fen": board.fen(), "turn": board.turn}
            row |= {"polyglot": chess.polyglot.zobrist_hash(board)}
            row |= {"move": move and move.uci(), "san": move and board.san(move)}
            expected.append(row | {"result": game.headers["Result"]})
            if move:
                board.push(move)
    assert pa.table(zobrist.read_positions(pgn, columns=expected[0])).to_pylist() == expected


def test_packed_positions_have_the_keys_beside_them(pgn):
    keys = ["key", "pawn_key", "material_key"]
    for row in pa.table(zobrist.read_positions(pgn, columns=["packed", "fen", *keys])).to_pylist():
        position = zobrist.Position.unpack(row.pop("packed"))
        assert row == {"fen": position.fen(), **{name: getattr(position, name) for name in keys}}


def test_games_are_those_of_python_chess(games, pgn):
    more = zobrist.read_games(pgn, columns=["fen", "movetext", "pgn"], tags=["Variant"])
    rows = zip(*(pa.table(t).to_pylist() for t in [zobrist.read_games(pgn), more]), strict=True)
    for number, (game, (row, extra)) in enumerate(zip(games, rows, strict=True)):
        tags, moves = game.headers, list(game.mainline_moves())
        assert row == {
            "game": number,
            **{
                name: tags[name.title()]
                for name in ["white", "black", "event", "site", "date", "result"]
            },
            "white_elo": int(tags["WhiteElo"]),
            "black_elo": 2000 if number % 2 else None,
            "plies": len(moves),
        }
        assert extra == {
            "fen": game.end().board().fen(),
            "movetext": game.board().variation_san(moves),
            "pgn": str(game),
            "Variant": tags.get("Variant"),
        }


def test_the_default_schema(pgn):
    schema = pa.schema(zobrist.read_positions(pgn))
    assert {field.name: str(field.type) for field in schema} == {
        "game": "int64",
        "ply": "int32",
        "key": "uint64",
        "polyglot": "uint64",
        "move": "large_string",
        "result": "large_string",
    }


def test_every_consumer_sees_the_same_rows(pgn):
    table = zobrist.read_positions(pgn, columns=["game", "key", "packed", "turn"], tags="White")
    expected = pa.table(table).to_pylist()
    assert pl.DataFrame(table).to_dicts() == expected
    assert pd.DataFrame.from_arrow(table).to_dict("records") == expected
    assert duckdb.sql('FROM "table"').fetchall() == [tuple(row.values()) for row in expected]


@pytest.mark.parametrize("threads", [1, 3])
def test_many_batches_agree_with_the_command(cli, sample, threads):
    scan = json.loads(cli("scan", sample, sample, "--json"))
    table = pa.table(zobrist.read_positions([sample, sample], threads=threads))
    assert table["game"].num_chunks > 2
    assert table.filter(pc.field("ply") == 0)["game"].to_pylist() == list(range(scan["games"]))
    assert key_sum(table) == scan["key_sum"]


def test_the_gnu_chess_games(data):
    table = zobrist.read_positions(data / "games/gnuchess.pgn.zst", errors="ignore")
    assert key_sum(pa.table(table)) == "c41d50898bf51084"


def key_sum(table):
    keys = table.select(["ply", "polyglot"]).filter(pc.field("ply") > 0)["polyglot"]
    return f"{keys.to_numpy().sum():016x}"


@pytest.mark.parametrize(
    ("filters", "numbers"),
    [
        ({"player": "jörg müller"}, range(40)),
        ({"player": "müller", "color": zobrist.WHITE}, []),
        ({"player": "player 2", "color": "white"}, range(2, 40, 5)),
        ({"min_rating": 1850}, [35, 37, 39]),
        ({"max_rating": 2000, "until": 1994}, [1, 3]),
        ({"since": datetime.date(2027, 6, 16), "until": None}, [38, 39]),
        ({"since": "1998-06", "speed": ["bullet", "blitz"]}, [8, 9]),
    ],
    ids=str,
)
def test_filters(pgn, filters, numbers):
    years = column(zobrist.read_games(pgn, columns=["year"], **filters), "year")
    assert years == [1990 + number for number in numbers]


def test_game_numbers_join_the_two_tables_under_a_filter(games, pgn):
    decisive = [game for game in games if game.headers["Result"] in ("1-0", "0-1")]
    plies = column(zobrist.read_games(pgn, result="1-0,0-1"), "plies")
    numbers = column(zobrist.read_positions(pgn, result=["1-0", "0-1"]), "game")
    assert plies == [len(list(game.mainline_moves())) for game in decisive]
    assert numbers == [number for number, count in enumerate(plies) for _ in range(count + 1)]


def test_a_folder_is_read_in_order_of_names(tmp_path):
    (tmp_path / "b.pgn.gz").write_bytes(gzip.compress(b"1. d4 *"))
    (tmp_path / "a.pgn").write_text("1. e4 *")
    (tmp_path / "empty.pgn").touch()
    (tmp_path / "notes.txt").write_text("1. c4 *")
    assert column(zobrist.read_positions(tmp_path), "move") == ["e2e4", None, "d2d4", None]


def test_a_bad_game_is_skipped_and_reported(tmp_path):
    (path := tmp_path / "club.pgn").write_text(ONE_BAD)
    table = zobrist.read_games(path)
    for _ in range(2):
        with pytest.warns(
            zobrist.SkippedGameWarning, match='club.pgn:4: game 2: illegal move "Ke3"'
        ):
            assert column(table, "result") == ["1-0", "0-1"]
        [skipped] = table.skipped
        assert (skipped.file, skipped.line, skipped.number) == (str(path), 4, 2)

    with pytest.raises(pa.ArrowInvalid, match=r"PgnError: .*club.pgn:4: game 2"):
        pa.table(zobrist.read_games(path, errors="raise"))


def test_doubts_are_warnings_and_bounded(tmp_path, recwarn):
    (path := tmp_path / "club.pgn").write_text('[Result "1-0"]\n1. e4 0-1\n\n' * 30)
    assert pa.table(zobrist.read_games(path, errors="ignore")).num_rows == 30
    assert not recwarn
    for errors in ["warn", "raise"]:
        with pytest.warns(zobrist.PgnWarning) as warnings:
            assert pa.table(zobrist.read_games(path, errors=errors)).num_rows == 30
        assert len(warnings) == 11
        assert "club.pgn:2: game 1: the Result tag says 1-0" in str(warnings[0].message)


def test_an_index_is_told_from_pgn_even_if_it_is_damaged(cli, sample, tmp_path):
    cli("index", "add", tmp_path, sample)
    (tmp_path / "zobrist.manifest").unlink()
    with pytest.raises(zobrist.DamagedFileError, match="manifest is missing"):
        zobrist.read_games(tmp_path)


def test_reports_are_bounded(tmp_path):
    (path := tmp_path / "club.pgn").write_text(ONE_BAD * 1500)
    table = zobrist.read_games(path)
    with pytest.warns(zobrist.SkippedGameWarning) as warnings:
        assert pa.table(table).num_rows == 3000
    assert (len(warnings), len(table.skipped), table.skipped_count) == (11, 1000, 1500)


@pytest.mark.parametrize(
    "consume", [pa.table, pl.DataFrame, lambda rows: duckdb.sql("FROM rows").df()]
)
def test_a_truncated_file_fails_the_read(sample, tmp_path, consume):
    (path := tmp_path / "cut.pgn.zst").write_bytes(sample.read_bytes()[:-1000])
    with pytest.raises(Exception, match=r"cannot read .*cut.pgn.zst"):
        consume(zobrist.read_positions(path))


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"source": "missing.pgn"}, FileNotFoundError, "missing.pgn"),
        ({"source": []}, ValueError, "no files"),
        ({"source": 5}, TypeError, "int"),
        ({"source": pa.array([1])}, TypeError, "column of text, not of Int64"),
        ({"source": pa.table({"a": ["e4"], "b": ["d4"]})}, TypeError, 'no column "pgn" or "movet'),
        ({"variant": "shogi"}, ValueError, "bad variant"),
        ({"variant": "atomic", "columns": ["packed"]}, ValueError, "standard chess only"),
        ({"progress": True}, TypeError, "must be a function"),
        ({"columns": ["pgn"]}, ValueError, 'no column "pgn"; choose from game, ply'),
        ({"columns": []}, ValueError, "at least one"),
        ({"tags": ["key"]}, ValueError, "twice"),
        ({"tags": ["a\0"]}, ValueError, "not the name of a tag"),
        ({"errors": "skip"}, ValueError, '"warn", "ignore" or "raise"'),
        ({"rating": 2000}, TypeError, "'rating'; the filters are"),
        ({"min_rating": -1}, ValueError, "bad min_rating"),
        ({"since": "last week"}, ValueError, "bad since"),
        ({"speed": "slow"}, ValueError, "expected ultraBullet"),
        ({"player": " "}, ValueError, "bad player"),
        ({"color": zobrist.WHITE}, ValueError, "side of a player"),
    ],
    ids=str,
)
def test_bad_arguments_are_refused_at_once(pgn, arguments, error, message):
    with pytest.raises(error, match=message):
        zobrist.read_positions(**{"source": pgn, **arguments})
