"""Finding a table's header, naming its columns, and taking its rows in batches."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TypeVar

import polars as pl

from agelens.errors import InputError, quoted
from agelens.study import column_name

ROW = "__row"  # the row's number as a spreadsheet shows it
HEADER_WITHIN_ROWS = 50
BATCH_ROWS = 4096
BATCH_BYTES = 24_000_000  # a batch of long rows ends early
CELL_BYTES = 50  # what Python needs to hold a value, beside its characters
MAX_ROW_CHARACTERS = 8_000_000
MAX_COLUMNS = 16_384  # as in Excel

T = TypeVar("T")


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


def find_header(rows: Sequence[Sequence[str | None]], expected: Collection[str]) -> tuple[int, tuple[int, int]]:
    """The first row that names the most expected columns, and how well it fits.

    If none names any, it is the first full row of the commonest length, so that a message can list the columns.
    """
    named = [len({column_name(cell or "") for cell in row} & set(expected)) for row in rows]
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if any(named):
        place = named.index(max(named))
        return place, (named[place], len(rows[place]))
    length, count = lengths.most_common(1)[0] if lengths else (1, 0)
    filled = [sum(map(bool, row)) * (len(row) == length) for row in rows] or [0]
    return filled.index(max(filled)), (0, count)


def name_columns(header: Sequence[str | None], expected: Collection[str], source: str) -> list[str]:
    check_width(len(header), source)
    names: list[str] = []
    for place, cell in enumerate(header, 1):
        name = column_name(cell or "")
        if name in names and name in expected:
            raise InputError(f"{source} has two columns named {quoted(name)}. Rename or remove one.")
        names.append(name if name and name not in names else f"{name or 'column'}#{place}")
    return names


def typed_name(name: str) -> str:
    """Where a column stands with the table's own type, beside its text."""
    return f"__typed {name}"


def as_text(frame: pl.DataFrame) -> pl.DataFrame:
    """Typed columns as they would be typed in a CSV: the id 105.0 is "105", and NaN is missing."""

    def text(column: pl.Series) -> pl.Series:
        if column.dtype.is_float():
            return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
        if column.dtype.is_nested() or column.dtype in (pl.Object, pl.Duration):
            values = [None if value is None else str(value) for value in column.to_list()]
            return pl.Series(column.name, values, pl.String)
        return column.cast(pl.String, strict=False)

    return pl.DataFrame([text(column) for column in frame])
