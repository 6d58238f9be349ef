"""How the tables are read. A pipe stands in for a file without end."""

import contextlib
import os
import signal
import subprocess
import sys
import threading

import polars as pl
import pyarrow as pa
import pytest

import zobrist

pytestmark = pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")

GAMES = b'[Event "Endless"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n' * 1000
TIMEOUT = 60
CONSUMERS = {
    "pyarrow": "pyarrow.table(rows)",
    "polars": "polars.DataFrame(rows)",
    # DuckDB's other threads see no signal, and it waits for them.
    "duckdb": "duckdb.sql('SET threads = 1; SELECT count(*) FROM rows').fetchall()",
}


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe.pgn")
    return path


def write_in_background(pipe, times):
    """Returns the thread, and a list that grows with each write."""
    writes = []

    def write():
        with contextlib.suppress(BrokenPipeError), pipe.open("wb") as file:
            while len(writes) < times:
                writes.append(file.write(GAMES))

    thread = threading.Thread(target=write, daemon=True)
    thread.start()
    return thread, writes


@pytest.mark.parametrize("consume", [pa.table, pl.DataFrame])
def test_other_threads_run_during_a_read(pipe, consume):
    write_in_background(pipe, 100)
    assert len(consume(zobrist.read_games(pipe))) == 100_000


def test_the_reader_stays_just_ahead_and_stops_with_its_consumer(pipe):
    writer, writes = write_in_background(pipe, 10**9)
    with pa.RecordBatchReader.from_stream(zobrist.read_positions(pipe, threads=2)) as batches:
        assert batches.read_next_batch().num_rows > 0
        writer.join(0.5)
    writer.join(TIMEOUT)
    assert not writer.is_alive()
    assert sum(writes) < 16 << 20


@pytest.mark.parametrize("library", CONSUMERS)
@pytest.mark.parametrize("busy", [True, False], ids=["busy", "waiting"])
def test_ctrl_c_ends_a_read(pipe, library, busy):
    script = f"""
import signal, zobrist, {library}
signal.signal(signal.SIGINT, signal.default_int_handler)
rows = zobrist.read_positions({str(pipe)!r}, player="nobody")
{CONSUMERS[library]}
"""
    child = subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE, text=True)
    try:
        # Opening a pipe waits for its other end, so the read has begun.
        with pipe.open("wb"):
            if busy:
                write_in_background(pipe, 10**9)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=TIMEOUT)[1]
    finally:
        child.kill()


def test_python_exits_while_a_read_is_unfinished(sample):
    script = f"""
import duckdb, pyarrow, zobrist
rows = zobrist.read_positions([{str(sample)!r}] * 1000)
batches = pyarrow.RecordBatchReader.from_stream(rows)
batches.read_next_batch()
print(duckdb.sql("SELECT move FROM rows LIMIT 1").fetchall())
"""
    child = subprocess.run([sys.executable, "-c", script], timeout=TIMEOUT, check=False)
    assert child.returncode == 0
