"""Shards on a Dask cluster that this test starts on the loopback address."""

import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import pyarrow as pa
import pytest
from distributed import Client
from polars.testing import assert_frame_equal

import agelens
from agelens import InputError
from agelens.build import shards, workers
from agelens.paths import PACKAGE
from helpers import shard_files

DASK = Path(sys.executable).with_name("dask")
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    processes = []

    def started(*arguments, **variables):
        command, environment = [DASK, *arguments, *LOCAL], os.environ | variables
        processes.append(subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL))
        return processes[-1]

    yield started
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def scheduler(start):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    return f"tcp://127.0.0.1:{port}", start("scheduler", "--port", str(port))


def run_a_shard(pool):
    return list(pool.run_all("from internal.stg_texts", iter([pa.table({"text_key": [1]})]), len))


def test_other_software_is_refused_and_a_run_without_workers_ends(start, scheduler, tmp_path, monkeypatch):
    address, process = scheduler
    monkeypatch.setenv(workers.SCHEDULER, address)
    monkeypatch.setattr(workers, "RESTART_SECONDS", 1)
    edited = shutil.copytree(PACKAGE, tmp_path / "edited" / "agelens") / "build" / "bare.py"
    edited.write_text(edited.read_text() + "EDITED = True\n")
    (tmp_path / "older.py").write_text("import duckdb\nduckdb.__version__ = '1.4.0'\n")

    with Client(address, timeout=60) as client:

        def joined(*options, **variables):
            worker = start("worker", address, "--nthreads", "1", "--no-nanny", *options, **variables)
            client.wait_for_workers(1, timeout=60)
            return worker

        def kill(worker):
            worker.kill()
            while client.nthreads():
                time.sleep(0.05)

        first = joined()
        with workers.workers({}, 1) as pool:
            assert run_a_shard(pool)[0][1].rows() == [(1, True)]
            kill(first)
            with pytest.raises(InputError, match="has no workers"):
                run_a_shard(pool)
            late = joined(PYTHONPATH=str(tmp_path / "edited"))
            with pytest.raises(InputError, match=r"A Dask worker has agelens .* Install the same"):
                run_a_shard(pool)
        with pytest.raises(InputError, match=r"The worker at .* Install the same"), workers.cluster(address):
            pass
        kill(late)
        late = joined("--preload", "older.py")
        with pytest.raises(InputError, match=r"with DuckDB 1\.4\.0, and this run"), workers.cluster(address):
            pass
        kill(late)
        joined()
    with pytest.raises(InputError, match="has stopped"), workers.workers({}, 1) as pool:
        process.kill()
        run_a_shard(pool)


def test_dask_gives_what_one_process_gives_although_a_worker_is_killed(start, scheduler, copied, small, monkeypatch):
    (study, out), (address, _) = copied, scheduler
    shutil.rmtree(out)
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
