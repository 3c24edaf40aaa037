"""Finding a table's header, and naming its columns."""

from collections import Counter
from collections.abc import Collection, Sequence

import polars as pl

from agelens.errors import InputError, quoted
from agelens.study import column_name

ROW = "__row"  # the row's number as a spreadsheet shows it
HEADER_WITHIN_ROWS = 50
BATCH_ROWS = 4096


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
    names: list[str] = []
    for place, cell in enumerate(header, 1):
        name = column_name(cell or "")
        if name in names and name in expected:
            raise InputError(f"{source} has two columns named {quoted(name)}. Rename or remove one.")
        names.append(name if name and name not in names else f"{name or 'column'}#{place}")
    return names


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
