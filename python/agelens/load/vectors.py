"""Embeddings as rows of word and vector, with one entry for each lower-cased word."""

import tempfile
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from agelens.errors import InputError, quoted
from agelens.vectors import default
from agelens.vectors.formats import BATCH_WORDS, read_vectors

SCHEMA = pa.schema(
    {"embedding": pa.string(), "word": pa.string(), "vector": pa.list_(pa.float32()), "exclusion_reason": pa.string()}
)
STORED_DEFAULT_VECTORS = "select word, vector from internal.load_default_vectors"
EMBEDDINGS: dict[str, Any] = {
    "embedding_id": pl.Int16,
    "embedding": pl.String,
    "is_baseline": pl.Boolean,
    "dimension": pl.Int64,
    "n_words": pl.Int64,
    "source": pl.String,
    "sha256": pl.String,
}


def load_file_vectors(files: Mapping[str, Path]) -> Iterator[pa.RecordBatch]:
    """Every entry read. One that is not used has a reason and no vector."""
    yield pa.RecordBatch.from_pylist([], SCHEMA)
    for name, path in files.items():
        yield from _lower_cased(name, path)


def load_default_vectors(
    words: Iterable[str], is_needed: bool, is_whole: bool = True, earlier: pl.DataFrame | None = None
) -> Iterator[pa.RecordBatch]:
    yield pa.RecordBatch.from_pylist([], SCHEMA)
    if is_needed:
        for part in default.default_vectors(words, is_whole, earlier).iter_slices(BATCH_WORDS):
            yield _rows(default.NAME, part["word"].to_list(), part["vector"].to_numpy())


def stored_default_vectors(connection: duckdb.DuckDBPyConnection) -> pl.DataFrame | None:
    """What the last run left in the warehouse, or what was set aside from it while it is written afresh."""
    stored = "from duckdb_tables() where schema_name = 'internal' and table_name = 'load_default_vectors'"
    if connection.sql(stored).fetchall():
        return connection.sql(STORED_DEFAULT_VECTORS).pl()
    for (warehouse,) in connection.sql("select path from duckdb_databases() where path is not null").fetchall():
        if (file := set_aside_beside(Path(warehouse))).exists():
            return pl.read_parquet(file, glob=False)
    return None


def set_aside_beside(warehouse: Path) -> Path:
    return warehouse.with_name(".agelens-earlier-vectors.parquet")


def describe_embeddings(files: list[dict[str, Any]], found: pl.DataFrame, stereotypes: pl.DataFrame) -> pl.DataFrame:
    """One row per embedding. `found` has each one's dimension, n_words and the stereotype words that it knows."""
    rows = []
    for number, file in enumerate(files, 1):
        name, source = file["name"], file["file"]
        facts = next(found.filter(embedding=name).iter_rows(named=True), {})
        for stereotype, words in stereotypes.select("stereotype", "words").iter_rows():
            if absent := unknown_words(words, facts.get("known") or []):
                raise InputError(
                    f"{source} has no vector for {quoted(absent[0])}, a word of the stereotype {quoted(stereotype)}. "
                    "Use vectors that have it, or reword the stereotype in a file named by `stereotypes`."
                )
        rows.append((number, name, number == 1, facts["dimension"], facts["n_words"], source, file["sha256"]))
    return pl.DataFrame(rows, EMBEDDINGS, orient="row")


def unknown_words(words: Iterable[str], known: Collection[str]) -> list[str]:
    return [word for word in words if word not in known]


def _lower_cased(name: str, path: Path) -> Iterator[pa.RecordBatch]:
    """A lower-case entry wins wherever it stands, so the others wait on disk until the file has ended."""
    taken: set[str] = set()
    waiting: list[str] = []

    def first_of_each(words: Sequence[str], vectors: NDArray[np.float32]) -> Iterator[pa.RecordBatch]:
        is_first = np.zeros(len(words), bool)
        for place, word in enumerate(words):
            is_first[place] = word not in taken
            taken.add(word)
        chosen = np.array(words, object)
        yield _rows(name, chosen[is_first].tolist(), vectors[is_first])
        yield _excluded(name, chosen[~is_first].tolist(), "word_has_another_entry")

    with tempfile.TemporaryFile() as spool:
        for entries, vectors in read_vectors(path):
            spelled, words = np.array(entries, object), np.array([entry.lower() for entry in entries], object)
            is_zero = ~vectors.any(axis=1)
            is_lower, is_cased = ~is_zero & (spelled == words), ~is_zero & (spelled != words)
            yield _excluded(name, words[is_zero].tolist(), "zero_vector")
            yield from first_of_each(words[is_lower].tolist(), vectors[is_lower])
            waiting += words[is_cased].tolist()
            spool.write(vectors[is_cased].tobytes())
        spool.seek(0)
        for first in range(0, len(waiting), BATCH_WORDS):
            some = waiting[first : first + BATCH_WORDS]
            data = spool.read(len(some) * vectors.shape[1] * 4)
            yield from first_of_each(some, np.frombuffer(data, np.float32).reshape(len(some), -1))


def _rows(name: str, words: list[str], vectors: NDArray[np.float32]) -> pa.RecordBatch:
    offsets = np.arange(len(words) + 1, dtype=np.int32) * vectors.shape[1]
    lists = pa.ListArray.from_arrays(offsets, np.ascontiguousarray(vectors).ravel())
    return pa.record_batch([[name] * len(words), words, lists, [None] * len(words)], schema=SCHEMA)


def _excluded(name: str, words: list[str], reason: str) -> pa.RecordBatch:
    return pa.record_batch([[name] * len(words), words, [None] * len(words), [reason] * len(words)], schema=SCHEMA)
