"""Tables on their way to a spreadsheet."""

import polars as pl

_FORMULA = r"^(\s*[=@]|\s*[+-](?:[^\d.]|[\d.]*[^\d.eE+*\s-])|[\t\r])"


def inert(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    safe = [column.str.replace(_FORMULA, "'${1}") if column.dtype == pl.String else column for column in frame]
    names = pl.Series(frame.columns, dtype=pl.String).str.replace(_FORMULA, "'${1}")
    return pl.DataFrame([column.alias(name) for column, name in zip(safe, names, strict=True)])
