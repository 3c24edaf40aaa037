"""Shards on a Dask cluster that this test starts on the loopback address."""

import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from distributed import Client
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError
from agelens.build import shards, workers
from helpers import shard_files

DASK = Path(sys.executable).with_name("dask")
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    processes = []

    def started(*arguments):
        processes.append(subprocess.Popen([DASK, *arguments, *LOCAL], cwd=tmp_path, stderr=subprocess.DEVNULL))
        return processes[-1]

    yield started
    for process in processes:
        process.kill()
        process.wait()


def test_dask_gives_what_one_process_gives_although_a_worker_is_killed(start, copied, small, monkeypatch):
    study, out = copied
    shutil.rmtree(out)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    start("scheduler", "--port", str(port))
    with Client(address, timeout=60) as client:
        with monkeypatch.context() as briefly, pytest.raises(InputError, match="has no workers"):
            briefly.setattr(workers, "WAIT_SECONDS", 1)
            agelens.run(study, out=out, scheduler=address)
        doomed, _ = (start("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2))
        client.wait_for_workers(2, timeout=60)

    n_finished = []

    def kill_midway():
        deadline = time.monotonic() + 120
        while len(shard_files(out)) < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
        doomed.kill()
        n_finished.append(len(shard_files(out)))

    monkeypatch.setattr(shards, "MAX_SHARD_WORDS", 10_000)
    monkeypatch.setattr(workers, "ThreadPoolExecutor", None)  # so that nothing can run here
    killer = threading.Thread(target=kill_midway, daemon=True)
    killer.start()
    agelens.run(study, out=out, select="+ad_scores +ad_flags +ad_experience +ad_string_matches", scheduler=address)
    killer.join()
    assert 2 <= n_finished[0] < len(shard_files(out))
    for table in ("ad_scores", "ad_flags", "ad_experience", "ad_string_matches"):
        query = f"from {table} order by all"
        assert_frame_equal(agelens.sql(query, out=out), small.frame(query), rel_tol=0, abs_tol=1e-6)
