"""Ads that were added to the end of a file: the rows before them stay in the warehouse as they are."""

from collections.abc import Iterable, Iterator
from itertools import chain

import duckdb
import polars as pl
import pyarrow as pa

from agelens.load.ads import RESUMED_FROM, batch_key, prepare_ads
from agelens.load.layout import ROW

TABLE = "internal.load_ads"


def resume_ads(
    connection: duckdb.DuckDBPyConnection, batches: Iterator[pl.DataFrame], source: str, stop_words: Iterable[str]
) -> Iterator[pa.Table]:
    """Cuts the table back to the batches that the file still starts with, and gives the rows to add after them.

    Together they are exactly the rows that a first load would give.
    """
    try:
        stored = connection.sql(f"select batch_key from {TABLE} group by all order by min(row_number)").fetchall()
    except duckdb.CatalogException:
        return prepare_ads(batches, source, stop_words)
    # The last batch that matches is loaded again, so there is always one to add.
    first_row, again = 0, []
    for (key,), batch in zip(stored, batches, strict=False):
        if batch_key(batch) != key:
            again.append(batch)
            break
        first_row, again = batch[ROW][0], [batch]
    connection.execute(f"delete from {TABLE} where row_number >= ?", [first_row])
    connection.execute("checkpoint")  # which frees their room for the new rows
    earlier = connection.table(TABLE).select(*RESUMED_FROM).order("row_number").pl()
    return prepare_ads(chain(again, batches), source, stop_words, earlier)
