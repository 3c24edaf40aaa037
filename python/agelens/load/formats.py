"""Parquet, Excel, Stata and JSON, each as batches of text columns with the rows' numbers."""

import io
import json
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from agelens.errors import InputError, listed
from agelens.files import Opened, open_file
from agelens.load.delimited import encoding_of, sample_of
from agelens.load.layout import (
    BATCH_ROWS,
    CELL_BYTES,
    HEADER_WITHIN_ROWS,
    MAX_ROW_CHARACTERS,
    ROW,
    as_text,
    batched,
    check_width,
    find_header,
    name_columns,
    row_too_long,
)
from agelens.load.values import CALLBACKS
from agelens.study import column_name

MAX_UNPACKED_BYTES = 250_000_000  # of what is compressed, and can only be read whole
# Parquet stores a repeated text once, so a batch's size is known only when it has been read.
PARQUET_ROWS = 32


def read_parquet(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    import pyarrow.parquet as pq

    try:
        source = pa.BufferReader(_whole(opened, path)) if opened.is_compressed else opened.stream
        file = pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
        for group in map(file.metadata.row_group, range(file.num_row_groups)):
            if group.total_byte_size > MAX_ROW_CHARACTERS * max(group.num_rows, 1):
                raise row_too_long(f"A row of {path.name}")
        parts = file.iter_batches(PARQUET_ROWS, use_threads=False)
        batches = batched(parts, pa.RecordBatch.get_total_buffer_size, BATCH_ROWS // PARQUET_ROWS)
        yield from numbered((_validated(pa.Table.from_batches(some)) for some in batches), path.name, expected)
    except (pa.ArrowException, pl.exceptions.PolarsError, UnicodeError) as error:
        raise InputError(f"{path.name} is not a whole Parquet file: {error}") from None


def _whole(opened: Opened, path: Path) -> bytes:
    if not opened.is_compressed:
        return opened.stream.read()
    data = opened.stream.read(MAX_UNPACKED_BYTES + 1)
    _check_unpacked(len(data), path)
    return data


def _check_unpacked(n_bytes: int, path: Path) -> None:
    if n_bytes > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path.name} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes, the limit for a format that is read "
            "whole. Save it as CSV, JSON Lines or plain Parquet, which may be of any size."
        )


def _validated(batch: pa.Table) -> pl.DataFrame:
    """Polars trusts Arrow's text to be UTF-8, which in a damaged file it may not be."""
    batch.validate(full=True)
    return pl.DataFrame(batch.rename_columns([name.replace("\0", " ") for name in batch.column_names])).rechunk()


def read_excel(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    """The one visible sheet whose header names the most expected columns."""
    import fastexcel

    data = _whole(opened, path)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as parts:  # an .xls is no archive
        _check_unpacked(sum(part.file_size for part in parts.infolist()), path)
    try:
        book = fastexcel.read_excel(data)
        loaded = [book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string") for name in book.sheet_names]
        sheets = {sheet.name: sheet.to_polars() for sheet in loaded if sheet.visible == "visible" and sheet.height}
    except fastexcel.FastExcelError as error:
        raise InputError(
            f"{path.name} is not a workbook that can be read ({error}). Save it again as .xlsx or CSV."
        ) from None
    headers = {name: find_header(sheet.head(HEADER_WITHIN_ROWS).rows(), expected) for name, sheet in sheets.items()}
    most = max((fit[0] for _, fit in headers.values()), default=0)
    names = [name for name, (_, fit) in headers.items() if fit[0] == most]
    if most and len(names) > 1:
        raise InputError(
            f"{path.name} has several sheets that could be the table: {listed(names)}. Keep one, or join them."
        )
    for name in names[:1]:
        place, sheet = headers[name][0], sheets[name]
        sheet.columns = name_columns(sheet.row(place), expected, path.name)
        yield from sheet.with_row_index(ROW, 1).cast({ROW: pl.Int64})[place + 1 :].iter_slices(BATCH_ROWS)


def read_stata(opened: Opened, path: Path, expected: Collection[str], callback: str) -> Iterator[pl.DataFrame]:
    """Value labels stand for their codes. A callback keeps its codes unless its labels are plainly yes and no."""
    import pyreadstat

    try:
        frame, meta = pyreadstat.read_dta(io.BytesIO(_whole(opened, path)), output_format="polars")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(f"{path.name} is not a Stata file that can be read ({error}). Save it again.") from None
    for name, labels in meta.variable_value_labels.items():
        if column_name(name) != callback or all(label.lower() in CALLBACKS for label in labels.values()):
            codes = as_text(frame.select(name))[name]
            frame = frame.with_columns(codes.replace({str(code): label for code, label in labels.items()}))
    return numbered(frame.iter_slices(BATCH_ROWS), path.name, expected)


def read_json(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    """JSON Lines, or one array of objects. A first pass finds the keys, since any object may bring a new one."""
    with open_file(path) as again:
        encoding = encoding_of(sample_of(again.stream), path.name)
    keys: dict[str, None] = {}
    with open_file(path) as again:
        for _, record in _records(again, encoding, path):
            keys |= dict.fromkeys(record)
            check_width(len(keys), path.name)
    names = name_columns(list(keys), expected, path.name)

    def n_bytes(numbered: tuple[int, dict[str, str | None]]) -> int:
        return CELL_BYTES * len(keys) + sum(len(cell or "") for cell in numbered[1].values())

    records = _records(opened, encoding, path)
    cells = ((number, {key: _cell(value) for key, value in record.items()}) for number, record in records)
    for batch in batched(cells, n_bytes):
        columns = [
            pl.Series(name, [record.get(key) for _, record in batch], pl.String)
            for key, name in zip(keys, names, strict=True)
        ]
        yield pl.DataFrame([*columns, pl.Series(ROW, [number for number, _ in batch])])


def _records(opened: Opened, encoding: str, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    # Numbers stay as they are written, so that a long id loses no digit.
    decode = json.JSONDecoder(parse_int=str, parse_float=str, strict=False).decode
    lines = io.TextIOWrapper(opened.stream, encoding)
    number = 0
    try:
        for number, line in enumerate(iter(lambda: lines.readline(MAX_ROW_CHARACTERS + 1), ""), 1):
            found: Iterable[tuple[int, Any]]
            if line.lstrip().startswith("["):
                if opened.is_compressed:
                    with open_file(path) as again:
                        _check_unpacked(len(again.stream.read(MAX_UNPACKED_BYTES + 1)), path)
                found = enumerate(decode(line + lines.read()), 1)
            elif len(line) > MAX_ROW_CHARACTERS:
                raise row_too_long(f"{path.name}, line {number}")
            else:
                found = [(number, decode(line))] if line.strip() else []
            for place, record in found:
                yield place, dict(record.items())
    except (ValueError, AttributeError, RecursionError) as error:
        raise InputError(
            f"{path.name}, line {number}: this is not a JSON object ({error}). Put one whole object on each line."
        ) from None
    lines.detach()


def _cell(value: Any) -> str | None:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    if value is not None and not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False)
    # Text cut in the middle of an emoji has half a surrogate pair, which is no character.
    return value if not value or value.isascii() else value.encode(errors="replace").decode()


def numbered(batches: Iterable[pl.DataFrame], source: str, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    first = 1
    for batch in batches:
        batch.columns = name_columns(batch.columns, expected, source)
        yield batch.with_columns(pl.int_range(first, first + len(batch)).alias(ROW))
        first += len(batch)
