"""Runs a per-text model in shards, and keeps each shard's result in a Parquet file outside the warehouse.

Such a model reads stg_texts and small relations, and no text's result depends on another text. So memory is bounded by
one shard, a killed run keeps its finished shards, and only new or edited texts are ever run again.
"""

import contextlib
import math
import os
import re
import uuid
from collections.abc import Collection, Iterator
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa

from agelens import progress
from agelens.build.bare import SHARDED, literal_paths
from agelens.build.workers import workers
from agelens.paths import written_whole
from agelens.warehouse import file_of

# A shard of either size takes about 1 GB, since its percentiles hold every cosine in memory.
SHARD_COSINES = 100_000_000
MAX_SHARD_WORDS = 2_200_000
MIN_SHARD_WORDS = 10_000
DIGEST = "[0-9a-f]" * 32  # what our folders and files are named. Nothing else is ever deleted


def build_in_shards(
    connection: duckdb.DuckDBPyConnection,
    relation: str,
    sql: str,
    parents: list[str],
    folder: Path,
    cosines_per_word: int = 1,
    is_fresh: bool = False,
) -> None:
    """`folder` is named by everything but the ads that the result depends on."""
    folder.mkdir(parents=True, exist_ok=True)
    texts = next(name for name in parents if name in SHARDED)
    keys = connection.sql(f"select text_key, n_words from {texts}").pl()
    if is_fresh:
        _remove(folder)
    files, done = _finished(folder)
    to_do = keys.filter(~pl.col("text_key").is_in(done.implode()))

    if len(to_do):
        shared = {name: connection.sql(f"from {name}").to_arrow_table() for name in parents if name != texts}
        _release_cache(connection)
        total = _weight(to_do)
        n_cores = connection.sql("select current_setting('threads')").fetchall()[0][0]
        with workers(shared, n_cores) as pool, progress.step(f"Building {relation.split('.')[-1]}", total) as advance:
            # Equal shards, and the same number for each worker, so that none waits for another.
            largest = pool.shard_scale * min(MAX_SHARD_WORDS, SHARD_COSINES // cosines_per_word)
            size = max(total / pool.count / math.ceil(total / pool.count / largest), MIN_SHARD_WORDS)
            shards = _shards(connection, sql, texts, to_do.select("text_key"), size)
            for weight, result in pool.run_all(sql, shards, _weight):
                files.append(folder / f"{uuid.uuid4().hex}.parquet")
                _write(result, files[-1])
                advance(weight)

    if files:
        connection.execute(
            f"""create or replace table {relation} as
            select * exclude (has_row) from read_parquet($files, hive_partitioning = false)
            where has_row and text_key in (select text_key from {texts})""",
            {"files": literal_paths(files)},
        )
    else:  # a study without text
        connection.execute(f"create or replace table {relation} as from ({sql}) limit 0")
    for other in folder.parent.glob(DIGEST):
        if other != folder:
            _remove(other)
            with contextlib.suppress(OSError):
                other.rmdir()


def shards_folder(connection: duckdb.DuckDBPyConnection) -> Path:
    return folder_beside(str(file_of(connection)))


def folder_beside(warehouse: str) -> Path:
    return Path(os.environ.get("AGELENS_SHARDS") or Path(warehouse).with_name("shards"))


def prune(root: Path, text_keys: Collection[int]) -> None:
    """Takes every other text out of every model's shards, whether or not that model was run."""
    live = set(text_keys)
    for file in root.glob(f"*/{DIGEST}/{DIGEST}.parquet"):
        held = set(_texts_of(file))
        if not (kept := held & live):
            file.unlink()
        elif len(kept) < len(held):
            _write(pl.read_parquet(file, glob=False).filter(pl.col("text_key").is_in(list(kept))), file)
    for file in root.glob(f"*/{DIGEST}/.*.partial"):
        file.unlink()


def _write(result: pl.DataFrame, file: Path) -> None:
    with written_whole(file) as scratch:
        result.write_parquet(scratch, compression="lz4", statistics=False)


def _remove(folder: Path) -> None:
    for file in [*folder.glob(f"{DIGEST}.parquet"), *folder.glob(".*.partial")]:
        file.unlink()


def _release_cache(connection: duckdb.DuckDBPyConnection) -> None:
    """The warehouse keeps what it last read, such as a large vector file, in memory that the shards need."""
    if file_of(connection):
        limit = connection.sql("select current_setting('memory_limit')").fetchall()[0][0]
        with contextlib.suppress(duckdb.Error):
            connection.execute("set memory_limit = '200MB'")
        connection.execute(f"set memory_limit = '{limit}'")


def _finished(folder: Path) -> tuple[list[Path], pl.Series]:
    """The shards that still serve, and their texts. The rest are deleted."""
    files, done = [], set[int]()
    for file in sorted(folder.glob(f"{DIGEST}.parquet")):
        held = set(_texts_of(file))
        if held and done.isdisjoint(held):
            files.append(file)
            done |= held
        else:
            file.unlink()
    return files, pl.Series(list(done), dtype=pl.Int64)


def _texts_of(file: Path) -> pl.Series:
    """A damaged shard has none."""
    try:
        return pl.read_parquet(file, columns=["text_key"], glob=False)["text_key"].unique()
    except pl.exceptions.PolarsError:
        return pl.Series("text_key", dtype=pl.Int64)


def _shards(
    connection: duckdb.DuckDBPyConnection, sql: str, texts: str, to_do: pl.DataFrame, size: float
) -> Iterator[pa.Table]:
    named = {"text_key", "n_words", *re.findall(r"\w+", re.sub(r"--.*", "", sql))}
    database = connection.sql("select current_database()").fetchall()[0][0]
    with connection.cursor() as cursor:
        cursor.execute(f"use {database}")
        cursor.register("to_do", to_do)
        columns = ", ".join(name for name in cursor.sql(f"from {texts}").columns if name in named)
        batches: list[pa.RecordBatch] = []
        weight = 0
        for batch in cursor.sql(f"select {columns} from {texts} semi join to_do using (text_key)").to_arrow_reader(64):
            batches.append(batch)
            if (weight := weight + _weight(batch)) >= size:
                yield pa.Table.from_batches(batches).combine_chunks()
                batches, weight = [], 0
        if batches:
            yield pa.Table.from_batches(batches).combine_chunks()


def _weight(texts: pl.DataFrame | pa.Table | pa.RecordBatch) -> int:
    """In words. A text's results take about as much memory as fifty more would."""
    return int(texts["n_words"].to_numpy().sum(dtype="int64")) + 50 * len(texts)
