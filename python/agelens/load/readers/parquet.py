"""Parquet, in batches."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa

from agelens.errors import InputError
from agelens.files import reading, whole
from agelens.load.layout import BATCH_ROWS, MAX_ROW_CHARACTERS, Request, batched, numbered, row_too_long

# Parquet stores a repeated text once, so a batch's size is known only when it has been read.
PARQUET_ROWS = 32


def read_parquet(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    import pyarrow.parquet as pq

    with reading(path) as (opened, show_progress):
        try:
            source = pa.BufferReader(whole(path)) if opened.is_compressed else opened.stream
            file = pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
            for group in map(file.metadata.row_group, range(file.num_row_groups)):
                if group.total_byte_size > MAX_ROW_CHARACTERS * max(group.num_rows, 1):
                    raise row_too_long(f"A row of {path.name}")
            parts = file.iter_batches(PARQUET_ROWS, use_threads=False)
            batches = batched(parts, pa.RecordBatch.get_total_buffer_size, BATCH_ROWS // PARQUET_ROWS)
            for batch in numbered((_validated(pa.Table.from_batches(some)) for some in batches), request):
                yield batch
                show_progress()
        except (pa.ArrowException, pl.exceptions.PolarsError, UnicodeError) as error:
            raise InputError(f"{path.name} is not a whole Parquet file: {error}") from None


def _validated(batch: pa.Table) -> pl.DataFrame:
    """Polars trusts Arrow's text to be UTF-8, which in a damaged file it may not be."""
    batch.validate(full=True)
    return pl.DataFrame(batch.rename_columns([name.replace("\0", " ") for name in batch.column_names])).rechunk()
