"""Finding a table's header, and naming its columns."""

from collections.abc import Collection, Sequence

import polars as pl

from agelens.errors import InputError, quoted
from agelens.study import column_name

ROW = "__row"  # the row's number as a spreadsheet shows it
HEADER_WITHIN_ROWS = 50
BATCH_ROWS = 4096


def find_header(rows: Sequence[Sequence[str | None]], expected: Collection[str]) -> tuple[int, tuple[int, int]]:
    """The first row that names the most expected columns, else the widest; and how well it fits."""
    fits = [(len({column_name(cell or "") for cell in row} & set(expected)), sum(map(bool, row))) for row in rows]
    if not fits:
        return 0, (0, 0)
    place = max(range(len(fits)), key=lambda at: (fits[at][0], 0 if fits[at][0] else fits[at][1], -at))
    return place, fits[place]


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
