"""ZOBRIST names a built binary, and ZOBRIST_TEST_DATA the public games and tables."""

import os
import random
import subprocess
import sys
from pathlib import Path

import chess.pgn
import pytest

from random_games import random_game


def from_environment(name):
    return Path(os.environ.get(name) or pytest.skip(f"{name} is not set")).absolute()


@pytest.fixture(scope="session")
def data():
    return from_environment("ZOBRIST_TEST_DATA")


@pytest.fixture(scope="session")
def cli():
    binary = from_environment("ZOBRIST")

    def run(*arguments):
        command = [binary, *map(str, arguments)]
        return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout

    return run


@pytest.fixture(scope="session")
def sample():
    """The real games that the binary embeds."""
    return Path(__file__).parents[2] / "crates/zobrist-cli/assets/sample.pgn.zst"


@pytest.fixture(scope="session")
def games():
    """python-chess's own games, a quarter of them Chess960."""
    rng = random.Random(1)
    games = []
    for number in range(40):
        game = chess.pgn.Game.from_board(random_game(rng, rng.randrange(120), number % 4 == 3))
        game.headers.update(
            White=f"Player {number % 5}",
            Black="Müller, Jörg",
            WhiteElo=str(1500 + 10 * number),
            BlackElo="2000" if number % 2 else "?",
            Date=f"{1990 + number}.06.15",
            TimeControl="60+1" if number < 10 else "600+5",
            Result=rng.choice(["1-0", "0-1", "1/2-1/2", "*"]),
        )
        games.append(game)
    return games


@pytest.fixture(scope="session")
def pgn(games, tmp_path_factory):
    path = tmp_path_factory.mktemp("pgn") / "random.pgn"
    path.write_text("".join(f"{game}\n\n" for game in games), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def spark(tmp_path_factory):
    from pyspark.sql import SparkSession

    from zobrist.spark import PgnDataSource

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
        # Several partitions and batches, so that a book's order has seams to get wrong.
        "spark.sql.shuffle.partitions": "3",
        "spark.sql.adaptive.enabled": "false",
        "spark.sql.execution.arrow.maxRecordsPerBatch": "500",
        # A short run is over before the optimising compiler pays for itself.
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    }
    session = SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()
    session.dataSource.register(PgnDataSource)
    yield session
    session.stop()
