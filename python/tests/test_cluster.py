"""Spark with a standalone master and two workers, on an S3 server. WEED names SeaweedFS's program."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pyarrow as pa
import pyspark
import pytest
from pyarrow import fs

import zobrist
from conftest import from_environment

HOST = "127.0.0.1"


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [
            stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1]
            for _ in range(count)
        ]


def retry(attempt):
    for _ in range(300):
        with contextlib.suppress(OSError):
            return attempt()
        time.sleep(0.2)
    return attempt()


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a server in a process group of its own, which ends with the test."""
    variables = {
        "SPARK_LOCAL_IP": HOST,
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_HOME": pyspark.__path__[0],
    }
    variables |= {
        "AWS_ACCESS_KEY_ID": "test",
        "AWS_SECRET_ACCESS_KEY": "secret",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    variables |= {
        "SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false"
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    processes = []

    def start(*words):
        with (tmp_path / f"{len(processes)}.log").open("w") as log:
            processes.append(
                subprocess.Popen(
                    map(str, words), stdout=log, stderr=log, cwd=tmp_path, start_new_session=True
                )
            )
        return processes[-1]

    yield start
    for process in processes:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_cluster_that_loses_a_worker_gives_what_one_machine_does(start, sample, pgn, tmp_path):
    weed, (master_port, *ports) = from_environment("WEED"), free_ports(9)
    names = [
        f"{part}.port{kind}"
        for part in ("s3", "master", "volume", "filer")
        for kind in ("", ".grpc")
    ]
    flags = [f"-{name}={port}" for name, port in zip(names, ports, strict=True)]
    flags += [
        f"-ip={HOST}",
        f"-ip.bind={HOST}",
        "-s3",
        "-s3.port.iceberg=0",
        "-master.telemetry=false",
    ]
    start(
        weed,
        "server",
        f"-dir={tmp_path}",
        "-master.volumeSizeLimitMB=16",
        "-volume.minFreeSpace=0",
        *flags,
    )
    daemon, master = Path(pyspark.__path__[0], "bin/spark-class"), f"spark://{HOST}:{master_port}"
    common = ["--host", HOST, "--webui-port", 0]
    start(daemon, "org.apache.spark.deploy.master.Master", *common, "--port", master_port)
    retry(lambda: socket.create_connection((HOST, master_port)).close())
    for name in ("a", "b"):
        worker = start(
            daemon,
            "org.apache.spark.deploy.worker.Worker",
            *common,
            "-c",
            1,
            "-m",
            "1g",
            "-d",
            tmp_path / name,
            master,
        )

    (local := tmp_path / "games").mkdir()
    with pa.input_stream(sample) as archive:
        (local / "masters.pgn").write_bytes(archive.read())
    (local / "random.pgn.gz").write_bytes(pa.compress(pgn.read_bytes(), "gzip", asbytes=True))
    query = f"?region=us-east-1&scheme=http&endpoint_override={HOST}:{ports[0]}"
    retry(lambda: socket.create_connection((HOST, ports[0])).close())
    s3, _ = fs.FileSystem.from_uri(f"s3://chess{query}&allow_bucket_creation=true")
    retry(lambda: s3.create_dir("chess"))
    for file in local.iterdir():
        fs.copy_files(str(file), f"chess/2024/{file.name}", destination_filesystem=s3)

    job = [
        sys.executable,
        Path(__file__).with_name("cluster_job.py"),
        master,
        f"s3://test:secret@chess/20*{query}",
    ]
    printed = subprocess.check_output(
        [*job, tmp_path, str(worker.pid)], text=True, cwd=tmp_path, timeout=600
    )
    assert printed.split() == [
        "killed",
        "s3://chess/2024/masters.pgn",
        "s3://chess/2024/random.pgn.gz",
    ]
    zobrist.make_book(local, tmp_path / "alone.bin")
    assert (tmp_path / "cluster.bin").read_bytes() == (tmp_path / "alone.bin").read_bytes()
    zobrist.Index(tmp_path / "alone.index", create=True).add(local)
    alone, joined = (
        pa.table(zobrist.read_games(tmp_path / name, columns="pgn"))
        for name in ("alone.index", "cluster.index")
    )
    assert joined == alone
