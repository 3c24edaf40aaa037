"""Parquet, Excel, Stata and JSON, each as batches of text columns with the rows' numbers."""

import io
import json
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from agelens.errors import InputError, listed
from agelens.files import Opened, open_file
from agelens.load.delimited import encoding_of, sample_of
from agelens.load.layout import BATCH_ROWS, HEADER_WITHIN_ROWS, ROW, as_text, find_header, name_columns
from agelens.load.values import CALLBACKS
from agelens.study import column_name


def read_parquet(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    import pyarrow.parquet as pq

    try:
        source = pa.BufferReader(opened.stream.read()) if opened.is_compressed else opened.stream
        file = pq.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
        yield from _numbered(map(_validated, file.iter_batches(BATCH_ROWS)), path, expected)
    except (pa.ArrowException, pl.exceptions.PolarsError, UnicodeError) as error:
        raise InputError(f"{path.name} is not a whole Parquet file: {error}") from None


def _validated(batch: pa.RecordBatch) -> pl.DataFrame:
    """Polars trusts Arrow's text to be UTF-8, which in a damaged file it may not be."""
    batch.validate(full=True)
    return pl.DataFrame(batch.rename_columns([name.replace("\0", " ") for name in batch.column_names]))


def read_excel(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    """The one visible sheet whose header names the most expected columns."""
    import fastexcel

    try:
        book = fastexcel.read_excel(opened.stream.read())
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
        frame, meta = pyreadstat.read_dta(io.BytesIO(opened.stream.read()), output_format="polars")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise InputError(f"{path.name} is not a Stata file that can be read ({error}). Save it again.") from None
    frame = as_text(frame)
    for name, labels in meta.variable_value_labels.items():
        if column_name(name) != callback or all(label.lower() in CALLBACKS for label in labels.values()):
            frame = frame.with_columns(frame[name].replace({str(code): label for code, label in labels.items()}))
    return _numbered(frame.iter_slices(BATCH_ROWS), path, expected)


def read_json(opened: Opened, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    """JSON Lines, or one array of objects. A first pass finds the keys, since any object may bring a new one."""
    with open_file(path) as again:
        encoding = encoding_of(sample_of(again.stream), path.name)
    with open_file(path) as again:
        keys = list(dict.fromkeys(key for _, record in _records(again, encoding, path) for key in record))
    names, records = name_columns(keys, expected, path.name), _records(opened, encoding, path)
    while batch := list(islice(records, BATCH_ROWS)):
        columns = [
            pl.Series(name, [_cell(record.get(key)) for _, record in batch], pl.String)
            for key, name in zip(keys, names, strict=True)
        ]
        yield pl.DataFrame([*columns, pl.Series(ROW, [number for number, _ in batch])])


def _records(opened: Opened, encoding: str, path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    # Numbers stay as they are written, so that a long id loses no digit.
    decode, lines = (
        json.JSONDecoder(parse_int=str, parse_float=str, strict=False).decode,
        io.TextIOWrapper(opened.stream, encoding),
    )
    number = 0
    try:
        for number, line in enumerate(lines, 1):
            is_array = line.lstrip().startswith("[")
            found = (
                enumerate(decode(line + lines.read()), 1)
                if is_array
                else [(number, decode(line))]
                if line.strip()
                else []
            )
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


def _numbered(batches: Iterable[pl.DataFrame], path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    first = 1
    for batch in batches:
        batch = as_text(batch)
        batch.columns = name_columns(batch.columns, expected, path.name)
        yield batch.with_columns(pl.int_range(first, first + len(batch)).alias(ROW))
        first += len(batch)
