"""CSV and TSV, read strictly: a row that does not fit the header stops the run rather than shifting or vanishing."""

import codecs
import csv
import io
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import IO

import charset_normalizer
import polars as pl

from agelens.errors import InputError
from agelens.load.layout import (
    BATCH_BYTES,
    BATCH_ROWS,
    CELL_BYTES,
    HEADER_WITHIN_ROWS,
    MAX_ROW_CHARACTERS,
    ROW,
    find_header,
    name_columns,
    row_too_long,
)

ENCODINGS = ["utf_8", "utf_16", "cp1252"]
SEPARATORS = ",\t;|"
ENCODING_SAMPLE_BYTES = 64 << 20
LAYOUT_SAMPLE_CHARACTERS = 1 << 20


def encoding_of(data: bytes, source: str) -> str:
    matches = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # Bytes that are valid UTF-8 are UTF-8, although a short text may look tidier in Windows-1252.
    if not (found := [name for name in ENCODINGS if any(name in match.could_be_from_charset for match in matches)]):
        raise InputError(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return found[0].replace("utf_8", "utf_8_sig")


def sample_of(stream: IO[bytes], size: int = ENCODING_SAMPLE_BYTES) -> bytes:
    """The start of a stream, ending between two characters."""
    data = stream.read(size)
    if rest := stream.readline(size):
        return (data + rest)[: (len(data) + len(rest)) // 2 * 2]
    return data


def read_delimited(stream: IO[bytes], sample: bytes, path: Path, expected: Collection[str]) -> Iterator[pl.DataFrame]:
    csv.field_size_limit(MAX_ROW_CHARACTERS)
    encoding = encoding_of(sample, path.name)
    start = codecs.getincrementaldecoder(encoding)().decode(sample[: 2 * LAYOUT_SAMPLE_CHARACTERS])
    separator, header_place = _layout(start, expected)
    rows = _rows(io.TextIOWrapper(stream, encoding, newline=""), separator, path.name)

    number, names, header, batch_bytes = 0, [], [], 0
    batch: list[list[str]] = []
    numbers: list[int] = []
    try:
        for number, row, n_characters in rows:
            if number <= header_place + 1:
                header = row
                while header and not header[-1].strip():
                    header.pop()
                names = name_columns(header, expected, path.name) if number > header_place else []
                continue
            if not any(map(str.strip, row)) or row[: len(header)] == header:
                continue
            if len(row) < len(names) or any(map(str.strip, row[len(names) :])):
                if not set(names) & set(expected):
                    break  # the caller's message about missing columns is the useful one
                raise InputError(
                    f"{path.name}, row {number}: {len(row)} fields, but the header has {len(names)} columns. "
                    "Give every column a header, and put quotes around text that holds a separator or a line break."
                )
            batch.append(row[: len(names)])
            numbers.append(number)
            batch_bytes += n_characters + CELL_BYTES * len(names)
            if len(batch) == BATCH_ROWS or batch_bytes >= BATCH_BYTES:
                yield _frame(batch, names, numbers)
                batch, numbers, batch_bytes = [], [], 0
    except csv.Error as error:
        raise InputError(
            f"{path.name}, row {number + 1}: a quoted field is not closed properly ({error}). "
            'Double each quote inside quoted text (""), and check that the file is complete.'
        ) from None
    except UnicodeError:
        raise InputError(f"{path.name} changes encoding after row {number}. Save all of it as UTF-8.") from None
    yield _frame(batch, names, numbers)


def _rows(text: IO[str], separator: str, source: str) -> Iterator[tuple[int, list[str], int]]:
    """Each row's number, fields and length. Reading stops at the limit, however many lines the row has."""
    number, n_characters = 1, 0

    def lines() -> Iterator[str]:
        nonlocal n_characters
        while line := text.readline(MAX_ROW_CHARACTERS + 1):
            n_characters += len(line)
            if n_characters > MAX_ROW_CHARACTERS:
                raise row_too_long(f"{source}, row {number}")
            yield line

    for row in csv.reader(lines(), **_dialect(separator), strict=True):
        yield number, row, n_characters
        number, n_characters = number + 1, 0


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


def _frame(rows: list[list[str]], names: list[str], numbers: list[int]) -> pl.DataFrame:
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    series = [pl.Series(name, column, pl.String) for name, column in zip(names, columns, strict=True)]
    return pl.DataFrame([*series, pl.Series(ROW, numbers, pl.Int64)])
