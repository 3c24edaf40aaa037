"""Where shards run: on this machine's threads, or on a Dask cluster that the user started."""

import os
import warnings
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import polars as pl
import pyarrow as pa

from agelens import __version__
from agelens.build.bare import run_sql
from agelens.errors import InputError

SCHEDULER = "AGELENS_SCHEDULER"
TEXTS = "internal.stg_texts"
MAX_THREADS = 8
FULL_SHARDS = 2  # that fit in memory at once. More threads get smaller ones
WAIT_SECONDS = 10


@dataclass(frozen=True)
class Workers:
    executor: Executor
    count: int
    shared: Any  # the relations that every shard reads, or Dask's handle on them
    shard_scale: float = 1.0


def run_shard(sql: str, texts: pa.Table, shared: dict[str, pa.Table]) -> pl.DataFrame:
    """The model's rows, and one row with has_row false for each text that gave none."""
    rows = pl.DataFrame(run_sql(sql, {TEXTS: texts, **shared})).with_columns(has_row=True)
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
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()), handle)
    else:
        pool = ThreadPoolExecutor(count := min(MAX_THREADS, n_cores))
        try:
            yield Workers(pool, count, shared, min(1.0, FULL_SHARDS / count))
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install agelens with its extra: uv sync --extra dask") from None
    try:
        client = Client(address, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}. Start one with `dask scheduler`.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {address} has no workers. Start some with `dask worker {address}`."
            ) from None
        # A lambda travels by value, so it also runs where agelens is missing.
        found = client.run(lambda: __import__("agelens").__version__, on_error="return")
        if wrong := [
            worker
            for worker, version in found.items()
            if isinstance(version, ImportError) or (isinstance(version, str) and version != __version__)
        ]:
            raise InputError(f"The worker at {wrong[0]} does not have agelens {__version__}. Install it there.")
        yield client
