"""A driver for test_cluster.py, which kills a worker once the first tasks have ended."""

import os
import signal
import sys
import threading
import time

from pyspark.sql import SparkSession

from zobrist.spark import PgnDataSource, make_book, make_index

master, games, folder, worker = sys.argv[1:]
settings = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "2",
}
settings |= {
    "spark.executor.memory": "512m",
    "spark.executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
}
settings |= {"spark.scheduler.minRegisteredResourcesRatio": "1", "spark.cores.max": "2"}
spark = SparkSession.builder.master(master).config(map=settings).getOrCreate()
spark.dataSource.register(PgnDataSource)


def kill_in_mid_job():
    tracker = spark.sparkContext.statusTracker()
    while True:
        stages = filter(None, map(tracker.getStageInfo, tracker.getActiveStageIds()))
        if any(2 <= stage.numCompletedTasks < stage.numTasks - 1 for stage in stages):
            os.killpg(int(worker), signal.SIGKILL)
            print("killed")
            return
        time.sleep(0.02)


threading.Thread(target=kill_in_mid_job, daemon=True).start()
make_index(spark, games, f"{folder}/cluster.index", split_size=200_000)
positions = spark.read.format("pgn").option("split_size", 700_000).load(games)
make_book(positions, f"{folder}/cluster.bin")
print(*sorted(row.file for row in positions.select("file").distinct().collect()))
spark.stop()
