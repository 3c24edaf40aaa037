"""CSV and TSV, read strictly: a row that does not fit the header stops the run rather than shifting or vanishing."""

import csv
import io
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

import polars as pl

from agelens.errors import InputError
from agelens.files import open_file, reading
from agelens.load.encoding import encoding_of_file
from agelens.load.layout import CELL_BYTES, MAX_ROW_CHARACTERS, ROW, Request, batched, name_columns, row_too_long
from agelens.load.readers.headers import HEADER_WITHIN_ROWS, Row, find_header, rows_of_data

SEPARATORS = ",\t;|"
LAYOUT_SAMPLE_CHARACTERS = 1 << 20


def read_delimited(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    encoding = encoding_of_file(path)
    with open_file(path) as opened:
        start = io.TextIOWrapper(opened.stream, encoding, newline="").read(LAYOUT_SAMPLE_CHARACTERS)
    separator, header_place = _layout(start, request.expected)

    with reading(path) as (opened, show_progress):
        rows = _rows(io.TextIOWrapper(opened.stream, encoding, newline=""), separator, path.name)
        _, header = next(islice(rows, header_place, None), (0, []))
        while header and not header[-1].strip():
            header.pop()
        names = name_columns(header, request)
        if not set(names) & set(request.expected):
            yield _frame([], names)  # so that missing columns are reported before uneven rows
        if request.allows_short_rows:
            rows = ((number, row + [""] * (len(names) - len(row))) for number, row in rows)
        fitting = _fitting(rows_of_data(header, rows, path.name), len(names), path.name)
        for batch in batched(fitting, lambda row: sum(map(len, row[1])) + CELL_BYTES * len(names)):
            yield _frame(batch, names)
            show_progress()


def _rows(text: IO[str], separator: str, source: str) -> Iterator[Row]:
    """Reading stops at the limit, however many lines a row has."""
    number, n_characters = 1, 0

    def lines() -> Iterator[str]:
        nonlocal n_characters
        while line := text.readline(MAX_ROW_CHARACTERS + 1):
            n_characters += len(line)
            if n_characters > MAX_ROW_CHARACTERS:
                raise row_too_long(f"{source}, row {number}")
            yield line

    try:
        for row in csv.reader(lines(), **_dialect(separator), strict=True):
            yield number, row
            number, n_characters = number + 1, 0
    except csv.Error as error:
        raise InputError(
            f"{source}, row {number}: a quoted field is not closed properly ({error}). "
            'Double each quote inside quoted text (""), and check that the file is complete.'
        ) from None
    except UnicodeError:
        raise InputError(f"{source} changes encoding after row {number - 1}. Save all of it as UTF-8.") from None


def _fitting(rows: Iterator[Row], n_columns: int, source: str) -> Iterator[Row]:
    for number, row in rows:
        if not any(map(str.strip, row)):
            continue
        if len(row) < n_columns or any(map(str.strip, row[n_columns:])):
            raise InputError(
                f"{source}, row {number}: {len(row)} fields, but the header has {n_columns} columns. "
                "Give every column a header, and put quotes around text that holds a separator or a line break."
            )
        yield number, row[:n_columns]


def _dialect(separator: str) -> dict:
    return {"delimiter": separator, "skipinitialspace": True}


def _layout(start: str, expected: Collection[str]) -> tuple[str, int]:
    found = {
        separator: find_header(
            list(islice(csv.reader(io.StringIO(start, newline=""), **_dialect(separator)), HEADER_WITHIN_ROWS)),
            expected,
        )
        for separator in SEPARATORS
    }
    separator = max(found, key=lambda candidate: found[candidate][1])
    return separator, found[separator][0]


def _frame(rows: list[Row], names: list[str]) -> pl.DataFrame:
    columns = list(zip(*(row for _, row in rows), strict=True)) or [()] * len(names)
    series = [pl.Series(name, column, pl.String) for name, column in zip(names, columns, strict=True)]
    return pl.DataFrame([*series, pl.Series(ROW, [number for number, _ in rows], pl.Int64)])
