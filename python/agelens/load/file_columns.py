"""The names and types of an ads file's columns. Values are stored as text, and the `ads` view casts them back."""

from collections.abc import Mapping

import polars as pl

from agelens.load.layout import typed_name
from agelens.load.values import known
from agelens.study import AD_COLUMNS

FILE_COLUMNS = "__file_columns"
FILE_COLUMNS_TYPE = pl.List(pl.Struct(dict.fromkeys(["column_name", "data_type", "taken_as"], pl.String)))

_TYPES = {
    pl.Boolean: "boolean",
    pl.Date: "date",
    pl.Time: "time",
    pl.UInt64: "ubigint",
    pl.Int128: "hugeint",
}
_WHOLE = r"-?(0|[1-9][0-9]{0,14})"  # a leading zero or a sixteenth digit belongs to a code
_MOMENT = r"[0-9]{4}-[0-9]{2}-[0-9]{2}[T ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?"
_PATTERNS = {
    "bigint": _WHOLE,
    "double": rf"{_WHOLE}(\.[0-9]+)?",
    "boolean": "(?i)true|false",
    "date": "[0-9]{4}-[0-9]{2}-[0-9]{2}",
    "timestamp": _MOMENT,
    "timestamptz": rf"{_MOMENT}(Z|[+-](0[0-9]|1[0-4]):[0-5][0-9])",
}


def with_file_columns(batch: pl.DataFrame, taken: Mapping[str, list[str]], is_all_text: bool) -> pl.DataFrame:
    """Describes the batch's columns in its first row. In a format that is all text, the values tell the type."""
    others = [name for name in batch.columns if name not in AD_COLUMNS and not name.startswith("__")]
    is_taken = {column for columns in taken.values() for column in columns}
    described = [
        *({"column_name": column, "taken_as": name} for name, columns in taken.items() for column in columns),
        *(
            {"column_name": name, "data_type": _type(batch, name, is_all_text and name not in is_taken)}
            for name in others
        ),
    ]
    first_row = pl.Series(FILE_COLUMNS, [described], FILE_COLUMNS_TYPE)
    typed = [name for name in batch.columns if name.startswith(typed_name(""))]
    return batch.drop(typed).with_columns(first_row.extend_constant(None, len(batch) - 1))


def _type(batch: pl.DataFrame, name: str, goes_by_values: bool) -> str:
    """DuckDB's name for it, or "unknown" if the batch has no value to tell by."""
    if typed_name(name) in batch.columns and (dtype := batch[typed_name(name)].dtype) != pl.Null:
        return _stored_type(dtype)
    values = known(batch[name]).drop_nulls()
    if values.is_empty():
        return "unknown"
    return _written_type(values) if goes_by_values else "varchar"


def _stored_type(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.Datetime):
        return "timestamptz" if dtype.time_zone else "timestamp"
    if isinstance(dtype, pl.Decimal):
        return f"decimal({dtype.precision or 38}, {dtype.scale})"
    return _TYPES.get(type(dtype)) or ("bigint" if dtype.is_integer() else "double" if dtype.is_float() else "varchar")


def _written_type(values: pl.Series) -> str:
    found = next(
        (name for name, pattern in _PATTERNS.items() if values.str.contains(f"^({pattern})$").all()), "varchar"
    )
    has_dates = found in ("date", "timestamp", "timestamptz")
    if has_dates and values.str.head(10).str.to_date("%Y-%m-%d", strict=False).has_nulls():
        return "varchar"
    return found
