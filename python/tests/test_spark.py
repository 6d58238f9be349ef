"""Real Spark, on two local cores."""

import shutil

import pyarrow as pa
import pytest
from pyspark.errors import PySparkException

import zobrist
from zobrist.spark import make_book, make_index, number_games, signed

# A null move, and castling with an inner rook, which books cannot hold. With no Result tag,
# these count as draws.
AWKWARD = """
1. e4 -- 2. d4 e5 1-0
[Variant "Chess960"] [FEN "4k3/8/8/8/8/8/8/4K1RR w G - 0 1"] 1. Rh2 Kd7 2. O-O 1-0
"""


@pytest.fixture(scope="module")
def folder(pgn, sample, tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    shutil.copy(sample, folder)
    shutil.copy(pgn, folder)
    (folder / "awkward.pgn").write_text(AWKWARD * 3)
    # Enough wins that the start position's weights must be scaled down to 16 bits.
    (folder / "heavy.pgn").write_text('[Result "1-0"] 1. e4 1-0\n' * 33_000)
    return folder


@pytest.fixture(scope="module")
def positions(spark, folder):
    return spark.read.format("pgn").load(str(folder)).cache()


@pytest.mark.parametrize(
    ("rules", "flags"),
    [
        ({}, ""),
        (
            {"max_ply": 9, "min_games": 1, "min_score": 45, "only": zobrist.BLACK, "uniform": True},
            "--max-ply 9 --min-game 1 --min-score 45 --only-black --uniform",
        ),
    ],
    ids=["defaults", "every rule"],
)
def test_a_book_has_the_bytes_of_the_command(cli, folder, positions, tmp_path, rules, flags):
    cli("book", "make", folder, "-o", tmp_path / "cli.bin", *flags.split())
    expected = (tmp_path / "cli.bin").read_bytes()
    assert expected[0] < 0x80 <= expected[-16], "the keys have both signs"

    assert make_book(positions, tmp_path / "spark.bin", **rules) == len(expected) // 16
    assert (tmp_path / "spark.bin").read_bytes() == expected
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cli.bin", "spark.bin"]


def test_a_small_file_is_one_task(positions):
    assert positions.rdd.getNumPartitions() == 4


def announced(part):
    """A frame as pzstd writes it."""
    frame = pa.compress(part, "zstd", asbytes=True)
    return b"P*M\x18\4\0\0\0" + len(frame).to_bytes(4, "little") + frame


@pytest.mark.parametrize("name", ["plain.pgn", "frames.pgn.zst"])
def test_rows_do_not_depend_on_the_split(spark, pgn, tmp_path, name):
    text = pgn.read_bytes()
    frames = b"".join(announced(text[at : at + 1000]) for at in range(0, len(text), 1000))
    (path := tmp_path / name).write_bytes(frames if "zst" in name else text)
    options = {"columns": "file,game,ply,key,bitboards,nags", "since": 1993}
    reader = spark.read.format("pgn").options(**options)
    whole = reader.load(str(path))
    split = reader.option("split_size", path.stat().st_size // 4).load(str(path))
    assert whole.rdd.getNumPartitions() == 1 < split.rdd.getNumPartitions()
    assert sorted(number_games(split).collect()) == whole.collect()


def test_globs_and_urls(spark, folder):
    reader = spark.read.format("pgn").options(columns="file", max_ply=0)
    for pattern in [
        f"{folder}/[ar]*.pgn",
        f"{folder.parent.as_uri()}/{folder.name[:-1]}[0-9]/*d*.pgn",
    ]:
        assert {row.file for row in reader.load(pattern).collect()} == {
            str(folder / "awkward.pgn"),
            str(folder / "random.pgn"),
        }
    with pytest.raises(Exception, match="there is no file"):
        reader.load(f"{folder}/*.cbh").count()


def test_an_index_is_that_of_one_machine(spark, pgn, sample, tmp_path):
    (folder := tmp_path / "games").mkdir()
    shutil.copy(sample, folder)
    (folder / "twice.pgn").write_text(f"{pgn.read_text() * 2}1. e5 *")
    alone = zobrist.Index(tmp_path / "alone", create=True)
    expected = alone.add(folder, errors="ignore")
    assert (
        make_index(spark, folder, tmp_path / "joined", split_size=20_000, errors="ignore")
        == expected
    )
    joined = zobrist.Index(tmp_path / "joined")
    assert [(s.name, s.games) for s in joined.sources()] == [
        (s.name, s.games) for s in alone.sources()
    ]
    assert pa.table(zobrist.read_games(joined, columns="pgn")) == pa.table(
        zobrist.read_games(alone, columns="pgn")
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["alone", "games", "joined"]


def test_rows_are_those_of_read_positions(spark, folder):
    files = [str(folder / "awkward.pgn"), str(folder / "random.pgn")]
    options = {"columns": "game, key, file, packed, san", "tags": "White", "result": "1-0,*"}
    rows = spark.read.format("pgn").options(**options).load(files).collect()

    expected = []
    for file in files:
        columns = ["game", "key", "packed", "san"]
        table = zobrist.read_positions(file, columns=columns, tags="White", result=["1-0", "*"])
        for row in pa.table(table).to_pylist():
            expected.append(row | {"file": file, "key": signed(row["key"])})
    assert [row.asDict() for row in rows] == expected


def test_a_failed_job_leaves_the_earlier_book(spark, tmp_path):
    (tmp_path / "bad.pgn").write_text("1. e4 *\n1. e5 *")
    (book := tmp_path / "book.bin").write_bytes(b"earlier")
    positions = spark.read.format("pgn").option("errors", "raise").load(str(tmp_path))
    with pytest.raises(Exception, match=r"bad.pgn:2: game 2: illegal move"):
        make_book(positions, book)
    assert book.read_bytes() == b"earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_mistakes_are_named_before_any_job(spark, folder, positions):
    with pytest.raises(PySparkException, match="unexpected argument 'rating'"):
        spark.read.format("pgn").option("rating", 2000).load(str(folder))
    with pytest.raises(ValueError, match="needs the columns book_score"):
        make_book(positions.drop("book_score"), "unused.bin")
    with pytest.raises(ValueError, match="only is"):
        make_book(positions, "unused.bin", only="black")
