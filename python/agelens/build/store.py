"""Writes what a Python model returns into its table."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

import duckdb
import pyarrow as pa

# On the ads' text, Zstandard takes half the time and half the room of DuckDB's own choice.
COMPRESSION = {"text": "using compression zstd"}


def store(connection: duckdb.DuckDBPyConnection, relation: str, result: Any) -> None:
    """Makes the table. `result` is a frame, a relation, or Arrow data to stream."""
    failures: list[BaseException] = []
    if isinstance(result, Iterator):
        result = _reader(result, failures)
    connection.register("model_result", result)
    try:
        columns = connection.sql("select column_name, column_type from (describe model_result)").fetchall()
        listed = ", ".join(f'"{name}" {kind} {COMPRESSION.get(name, "")}' for name, kind in columns)
        connection.execute(f"create or replace table {relation} ({listed})")
        connection.execute(f"insert into {relation} select * from model_result")
    except duckdb.Error:
        # DuckDB turns an exception from the stream into text. The original says what the user must fix.
        if failures:
            raise failures[0] from None
        raise
    finally:
        connection.unregister("model_result")


def _reader(parts: Iterator[Any], failures: list[BaseException]) -> pa.RecordBatchReader:
    first = next(parts)

    def batches() -> Iterator[pa.RecordBatch]:
        try:
            for part in chain([first], parts):
                yield from (batch for batch in pa.table(part).to_batches() if len(batch))
        except BaseException as failure:
            failures.append(failure)
            raise

    return pa.RecordBatchReader.from_batches(first.schema, batches())
