"""Where games can come from."""

import datetime
import gzip
import io

import duckdb
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import zobrist

COLUMNS = ["game", "ply", "key", "san", "black", "white_elo", "result"]


def positions(source, **arguments):
    return pa.table(zobrist.read_positions(source, columns=COLUMNS, **arguments))


def texts(pgn):
    return pa.table(zobrist.read_games(pgn, columns="pgn"))["pgn"]


SOURCES = {
    "text": lambda path: path.read_text("utf-8"),
    "bytes": lambda path: path.read_bytes(),
    "compressed bytes": lambda path: gzip.compress(path.read_bytes()),
    "text file": lambda path: io.StringIO(path.read_text("utf-8")),
    "binary file": lambda path: io.BytesIO(path.read_bytes()),
    "list of texts": lambda path: texts(path).to_pylist(),
    "chunked array": lambda path: pa.chunked_array([texts(path)[:7], texts(path)[7:]]),
    "array": lambda path: texts(path).combine_chunks(),
    "dictionary": lambda path: texts(path).dictionary_encode(),
    "polars": lambda path: pl.Series(texts(path)),
    "pandas": lambda path: pd.Series(texts(path).to_pylist()),
    "table": lambda path: zobrist.read_games(path, columns=["game", "pgn"]),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_source_gives_the_rows_of_the_file_each_time(pgn, kind):
    table = zobrist.read_positions(SOURCES[kind](pgn), columns=COLUMNS)
    assert pa.table(table) == pa.table(table) == positions(pgn)


def test_an_index_gives_the_rows_of_its_games(cli, pgn, tmp_path):
    cli("index", "add", tmp_path, pgn, "--keep-duplicates")
    for source in (tmp_path, zobrist.Index(tmp_path)):
        assert positions(source, min_rating=1600) == positions(pgn, min_rating=1600)


def test_a_file_is_read_from_where_it_stands_and_in_its_own_encoding(tmp_path):
    (path := tmp_path / "club.pgn").write_text('1. e4 *\n[Black "Таль"] 1. d4 *', "koi8-r")
    with path.open(encoding="koi8-r") as file:
        file.readline()
        assert positions(file)["black"].to_pylist() == ["Таль"] * 2
    assert positions(path, encoding="koi8-r")["black"][-1].as_py() == "Таль"


def test_a_data_set_has_its_tags_in_columns():
    games = pa.table(
        {
            "Black": ['A "B"', "C", "D", "E", "F"],
            "WhiteElo": pa.array([2100, 2200, 2300, 1500, None], pa.int16()),
            "UTCDate": [datetime.date(2024, 1, day) for day in range(1, 6)],
            "movetext": ["1. e4 { [%clk 0:01:00] } 1-0", "1. e5 *", None, "1. d4 *", "1. c4 *"],
        }
    )
    table = zobrist.read_games(games, columns=["game", "black", "date", "result"], max_rating=None)
    with pytest.warns(zobrist.SkippedGameWarning) as warnings:
        assert duckdb.sql('FROM "table"').fetchall() == [
            (0, 'A "B"', "2024.01.01", "1-0"),
            (3, "E", "2024.01.04", "*"),
            (4, "F", "2024.01.05", "*"),
        ]
    assert 'row 1: illegal move "e5"' in str(warnings[0].message)
    assert [game.reason for game in table.skipped][1] == "the cell is null"
    assert positions(games, since="2024-01-05", errors="ignore")["san"].to_pylist() == ["c4", None]


def test_a_variant():
    text = '1. e4 *\n[Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. @e4 {[%clk 0:00:07]} *'
    table = zobrist.read_positions(
        text, variant="crazyhouse", columns=["move", "clock", "fen"], errors="ignore"
    )
    assert pl.DataFrame(table).row(4) == (
        "P@e4",
        7.0,
        "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR[Pp] w KQkq - 0 3",
    )


def test_progress_ends_at_the_total_and_can_stop_the_read(sample):
    calls, size = [], sample.stat().st_size
    positions(sample, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[0][0] < size
    assert calls[-1] == (size, size)
    with pytest.raises(pa.ArrowInvalid, match="ZeroDivisionError"):
        positions(sample, progress=lambda done, total: 1 / 0)


def test_an_empty_table_says_why(sample):
    with pytest.warns(zobrist.PgnWarning, match="the nearest: .*Botvinnik"):
        assert len(positions(sample, player="Botvinik")) == 0
