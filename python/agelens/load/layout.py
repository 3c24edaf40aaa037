"""What all readers share: the request, column names, row numbers and batches."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import polars as pl

from agelens.errors import InputError, quoted
from agelens.load.nested import as_lines, flattened_columns
from agelens.study import column_name

ROW = "__row"  # the row's number as a spreadsheet shows it
BATCH_ROWS = 4096
BATCH_BYTES = 24_000_000  # a batch of long rows ends early
CELL_BYTES = 50  # what Python needs to hold a value, beside its characters
MAX_ROW_CHARACTERS = 8_000_000
MAX_COLUMNS = 16_384  # as in Excel

T = TypeVar("T")
Columns = Mapping[str, list[str]]  # for each of our names, the table's columns that hold it


@dataclass(frozen=True)
class Request:
    """What a reader knows of its caller."""

    source: str  # the table's name in messages
    wanted: Collection[str]
    expected: Collection[str]  # the names that mark a header
    mapping: Callable[[tuple[str, ...]], Columns]  # from the table's column names
    allows_short_rows: bool = False

    def sources(self, name: str, names: Sequence[str]) -> list[str]:
        """Which of the table's columns hold `name`."""
        mapped = [source for source in self.mapping(tuple(names)).get(name, []) if source in names]
        return mapped or ([name] if name in names else [])

    def text_columns(self, names: Sequence[str]) -> set[str]:
        return {*self.wanted, *(source for sources in self.mapping(tuple(names)).values() for source in sources)}


def batched(items: Iterable[T], n_bytes: Callable[[T], int], n_items: int = BATCH_ROWS) -> Iterator[list[T]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += n_bytes(item)
        if len(batch) == n_items or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def row_too_long(place: str) -> InputError:
    return InputError(
        f"{place} has more than {MAX_ROW_CHARACTERS:,} characters, the limit for one row. "
        "Shorten it, or look there for a quote that is not closed."
    )


def check_width(n_columns: int, source: str) -> None:
    if n_columns > MAX_COLUMNS:
        raise InputError(f"{source} has more than {MAX_COLUMNS:,} columns, the limit. Keep those that you need.")


def refuse_rounded_ids(ids: pl.Series, rows: pl.Series, exact_below: int, held_as: str, source: str) -> None:
    """A rounded id may be another ad's."""
    for place in (ids.fill_nan(None).abs() >= exact_below).arg_true()[:1]:
        raise InputError(
            f"{source}, row {rows[place]}: {ids.name} {ids[place]:.0f} is held as {held_as}, so it may have lost digits. "
            "Take the ids again from their source, and store them as text."
        )


def numbered(batches: Iterable[pl.DataFrame], request: Request) -> Iterator[pl.DataFrame]:
    """Frames with flat columns, tidy names and the rows' numbers."""
    first = 1
    for batch in batches:
        columns = [flat for column in batch for flat in flattened_columns(column)]
        names = name_columns([column.name for column in columns], request)
        rows = pl.int_range(first, first + len(batch), eager=True).alias(ROW)
        yield pl.DataFrame([*(column.alias(name) for column, name in zip(columns, names, strict=True)), rows])
        first += len(batch)


def name_columns(header: Sequence[str], request: Request) -> list[str]:
    check_width(len(header), request.source)
    names: list[str] = []
    for place, cell in enumerate(header, 1):
        name = column_name(as_lines(cell) or "")
        if name in names and name in request.expected:
            raise InputError(f"{request.source} has two columns named {quoted(name)}. Rename or remove one.")
        names.append(name if name and name not in names else f"{name or 'column'}#{place}")
    return names


def typed_name(name: str) -> str:
    """Where a column stands with the table's own type, beside its text."""
    return f"__typed {name}"


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Typed columns as they would be typed in a CSV: the id 105.0 is "105", and NaN is missing."""

    def text(column: pl.Series) -> pl.Series:
        if column.dtype.is_float():
            column = column.fill_nan(None)
            digits = column.cast(pl.Int64, strict=False).cast(pl.String)
            return digits.zip_with((column % 1 == 0) & digits.is_not_null(), column.cast(pl.String))
        if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Duration):
            return pl.Series(column.name, [as_lines(value) for value in column.to_list()], pl.String)
        return column.cast(pl.String, strict=False)

    return pl.DataFrame([text(column) for column in frame])
