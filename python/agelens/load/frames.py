"""pandas and Polars frames, given in place of a table's path."""

import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

import polars as pl
import pyarrow as pa

from agelens.errors import InputError, quoted
from agelens.load.layout import as_text

if TYPE_CHECKING:
    import pandas as pd

Frame: TypeAlias = "pl.DataFrame | pl.LazyFrame | pd.DataFrame"
Table: TypeAlias = "str | Path | Frame"


def is_frame(value: object) -> bool:
    pandas = sys.modules.get("pandas")  # whoever has a pandas frame has imported it, which takes time
    return isinstance(value, pl.DataFrame | pl.LazyFrame) or bool(pandas and isinstance(value, pandas.DataFrame))


def as_polars(frame: Any) -> pl.DataFrame:
    """A named index becomes a column, and a column of mixed values becomes text."""
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        whole = frame.lazy().collect()
        return whole.with_columns(as_text(whole.select(pl.selectors.object())))
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(levels) if levels else frame
    for name in frame.columns[frame.columns.duplicated()]:
        raise InputError(f"The frame has two columns named {quoted(str(name))}. Rename or remove one.")
    return pl.DataFrame([_from_pandas(str(name), column) for name, column in frame.items()])


def _from_pandas(name: str, column: "pd.Series") -> pl.Series:
    try:
        return pl.Series(name, pa.array(column, from_pandas=True))
    except (pa.ArrowException, OverflowError, UnicodeError):
        values = column.astype(object).where(column.notna(), None).tolist()
        return as_text(pl.Series(name, values, pl.Object).to_frame()).to_series()


@contextmanager
def frames_as_files(settings: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    """The settings, with each frame saved as Parquet in a private folder for as long as a job needs it."""
    with tempfile.TemporaryDirectory(prefix="agelens-") as folder:
        files = {name: Path(folder, f"{name} frame") for name, value in settings.items() if is_frame(value)}
        for name, file in files.items():
            as_polars(settings[name]).rechunk().write_parquet(file)
        yield {**settings, **files}
