"""Where shards run: on this machine's threads, or on a Dask cluster that the user started."""

import os
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any

import duckdb
import polars as pl
import pyarrow as pa

from agelens import __version__, digest
from agelens.build.bare import SHARDED, run_sql
from agelens.errors import InputError
from agelens.paths import PACKAGE

SCHEDULER = "AGELENS_SCHEDULER"
MAX_THREADS = 8
FULL_SHARDS = 2  # that fit in memory at once. More threads get smaller ones
WAIT_SECONDS = 10
RESTART_SECONDS = 30  # for a worker to come back when none is left
POLL_SECONDS = 1

# Taken at import, since a worker keeps running the code that it started with. Shards' SQL is sent to it.
_SOURCES = (file for file in PACKAGE.rglob("*.py") if not file.is_relative_to(PACKAGE / "project"))
_CODE = digest.of_value({file.relative_to(PACKAGE).as_posix(): file.read_text("utf-8") for file in _SOURCES})
SOFTWARE = f"agelens {__version__} (code {_CODE[:12]}) with DuckDB {duckdb.__version__}"


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    shared: Any  # the relations that every shard reads, or Dask's handle on them
    shard_scale: float = 1.0
    client: Any = None  # Dask's

    def run_all(
        self, sql: str, shards: Iterator[pa.Table], weight: Callable[[pa.Table], int]
    ) -> Iterator[tuple[int, pl.DataFrame]]:
        """Each shard's weight and result, as it finishes. Only one shard waits for a worker at a time."""
        running: dict[Future, int] = {}
        for texts in chain(shards, [None]):
            if texts is not None:
                running[self.executor.submit(run_shard, sql, texts, self.shared, SOFTWARE)] = weight(texts)
            while len(running) > (0 if texts is None else self.count):
                finished, _ = wait(running, POLL_SECONDS, FIRST_COMPLETED)
                if self.client and not finished:
                    _require_workers(self.client, RESTART_SECONDS)
                for future in finished:
                    yield running.pop(future), future.result()


def run_shard(sql: str, texts: pa.Table, shared: dict[str, pa.Table], software: str) -> pl.DataFrame:
    """The model's rows, and one row with has_row false for each text that gave none."""
    if software != SOFTWARE:  # a worker that joined after the run began
        raise InputError(
            f"A Dask worker has {SOFTWARE}, and this run has {software}. Install the same, and restart it."
        )
    rows = pl.DataFrame(run_sql(sql, dict.fromkeys(SHARDED, texts) | shared)).with_columns(has_row=True)
    keys = pl.DataFrame(texts.select(["text_key"]))
    without = keys.filter(~pl.col("text_key").is_in(rows["text_key"].unique().implode()))
    return pl.concat([rows, without.with_columns(has_row=False)], how="diagonal")


@contextmanager
def workers(shared: dict[str, pa.Table], n_cores: int) -> Iterator[Workers]:
    """One thread to a shard, which is quicker than sharing a shard between threads."""
    if address := os.environ.get(SCHEDULER):
        with cluster(address) as client, warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # As a task, and not scattered, so that the scheduler can make it again when a worker dies.
            handle = client.submit(dict, list(shared.items()), pure=False)
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()), handle, client=client)
    else:
        pool = ThreadPoolExecutor(count := min(MAX_THREADS, n_cores))
        try:
            yield Workers(pool, count, shared, min(1.0, FULL_SHARDS / count))
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm import CommClosedError
    except ImportError:
        raise InputError("--scheduler needs Dask. Install agelens with its extra: uv sync --extra dask") from None
    try:
        client = Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}. Start one with `dask scheduler`.") from None
    with client:
        _require_workers(client, WAIT_SECONDS)
        _require_same_software(client)
        try:
            yield client
        except KilledWorker:
            raise InputError(
                f"Workers of {address} keep dying on one shard. Give each thread 1.5 GB of memory, and run again."
            ) from None
        except (CancelledError, CommClosedError):
            raise InputError(f"The scheduler at {address} has stopped. Start it, and run again.") from None
        except (AttributeError, ImportError, TypeError):
            _require_same_software(client)  # a latecomer's code may be too different to say so itself
            raise


def _require_workers(client: Any, seconds: float) -> None:
    if client.status != "running":
        raise CancelledError
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        address = client.scheduler.address
        raise InputError(
            f"The scheduler at {address} has no workers. Start some with `dask worker {address}`, and run again."
        ) from None


def _require_same_software(client: Any) -> None:
    # A lambda travels by value, so it also runs where agelens is missing.
    found = client.run(
        lambda: __import__("importlib").import_module("agelens.build.workers").SOFTWARE, on_error="return"
    )
    for worker, software in found.items():
        if software != SOFTWARE and not isinstance(software, OSError):  # which a worker that has just died gives
            theirs = software if isinstance(software, str) else "another agelens or none"
            raise InputError(
                f"The worker at {worker} has {theirs}, and this run has {SOFTWARE}. Install the same, and restart it."
            )
