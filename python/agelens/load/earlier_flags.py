"""The flags of an earlier run, which this one's are compared with."""

from pathlib import Path

import polars as pl

from agelens.load.kept_by_hand import read_kept
from agelens.load.layout import ROW

COLUMNS = ("flag_id", "kind", "rule", "severity", "quote", "sentence", "ad_id", "title", "employer")


def load_earlier_flags(path: Path | None) -> pl.DataFrame:
    flags = pl.DataFrame(schema=dict.fromkeys(COLUMNS, pl.String))
    if path:
        advice = "Name the earlier run's folder with --since."
        flags = read_kept(path, dict.fromkeys(COLUMNS, ()), advice, ["flag_id"]).drop(ROW).drop_nulls("flag_id")
    return flags.with_columns(pl.col("severity").cast(pl.Int32, strict=False))
