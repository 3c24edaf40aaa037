"""Any table as batches of text columns with tidy names, and each row's number."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import Path

import polars as pl

from agelens import progress
from agelens.errors import InputError, listed, quoted, suggestion
from agelens.files import Opened, open_file
from agelens.load import formats
from agelens.load.delimited import read_delimited, sample_of
from agelens.load.layout import BATCH_ROWS, ROW, as_text, typed_name

Columns = Mapping[str, list[str]]


def read_table(
    table: Path | pl.DataFrame,
    wanted: Collection[str],
    required: Collection[str],
    mapping: Columns | Callable[[list[str]], Columns] | None = None,
    *,
    hints: Collection[str] = (),
    keeps_types: bool = False,
    frame_name: str = "the frame",
) -> Iterator[pl.DataFrame]:
    """At least one batch. Values are stripped, empty ones are null, and empty rows are gone.

    `mapping` is the study's [columns], or a function that gives it for the table's column names. A mapped name that is
    `required` must come from the mapped column, or be ad_id, which two files may spell differently. `hints` are further
    names that mark the header. With `keeps_types`, a column that is neither wanted nor mapped, and that the table holds
    as something other than text, also comes as it is under its `typed_name`.
    """

    @cache
    def mapping_for(names: tuple[str, ...]) -> Columns:
        columns = mapping(list(names)) if callable(mapping) else mapping or {}
        return {name: sources for name, sources in columns.items() if name in wanted}

    source = table.name if isinstance(table, Path) else frame_name
    expected = {*wanted, *hints, *(() if callable(mapping) else _sources(mapping_for(())))}
    callback = "callback" if callable(mapping) else mapping_for(()).get("callback", ["callback"])[0]
    n_rows = 0
    for typed in _read(table, source, expected, callback):
        if typed.width == 1:
            break
        columns = mapping_for(tuple(typed.drop(ROW).columns))
        batch = as_text(typed.drop(ROW)).select(pl.all().str.strip_chars().str.strip_chars_end("\0").replace("", None))
        is_filled = batch.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        if keeps_types:
            others = typed.drop(ROW, *wanted, *_sources(columns), strict=False)
            batch = batch.with_columns(each.alias(typed_name(each.name)) for each in others if each.dtype != pl.String)
        batch = batch.with_columns(typed[ROW]).filter(is_filled)
        n_rows += len(batch)
        yield _mapped(batch, columns, required, source)
    if not n_rows:
        raise InputError(f"{source} has no rows of data.")


def _sources(mapping: Columns) -> set[str]:
    return {source for sources in mapping.values() for source in sources}


def _read(table: Path | pl.DataFrame, source: str, expected: Collection[str], callback: str) -> Iterator[pl.DataFrame]:
    if isinstance(table, pl.DataFrame):
        yield from formats.numbered(table.iter_slices(BATCH_ROWS), source, expected)
        return
    with open_file(table) as opened, progress.reading(f"Reading {source}") as reach:
        for batch in _batches(opened, table, expected, callback):
            yield batch
            reach(opened.share_read())


def _batches(opened: Opened, path: Path, expected: Collection[str], callback: str) -> Iterator[pl.DataFrame]:
    """The first bytes tell the format, since a file's name is often wrong."""
    with open_file(path) as again:
        start = again.stream.read(1000)
    if start.startswith(b"PAR1"):
        return formats.read_parquet(opened, path, expected)
    if start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return formats.read_excel(opened, path, expected)
    if start.startswith(b"<stata_dta>") or opened.suffix == ".dta":
        return formats.read_stata(opened, path, expected, callback)
    if opened.suffix in (".jsonl", ".ndjson", ".json") or start.startswith((b'{"', b'[{"')):
        return formats.read_json(opened, path, expected)
    with open_file(path) as again:
        return read_delimited(opened.stream, sample_of(again.stream), path, expected)


def _mapped(
    batch: pl.DataFrame, mapping: Mapping[str, list[str]], required: Collection[str], table: str
) -> pl.DataFrame:
    present = [name for name in batch.columns if name != ROW and not name.startswith(typed_name(""))]
    usable = {name: sources for name, sources in mapping.items() if set(sources) <= set(present)}
    for name in required:
        if name in usable or (name in present and (name not in mapping or name == "ad_id")):
            continue
        absent = next(source for source in mapping.get(name, [name]) if source not in present)
        raise InputError(
            f"{table} has no column {quoted(absent)}.{suggestion(absent, present)} Its columns are "
            f'{listed(present, 40)}. Name the right one under [columns] in the study file: {name} = "..."'
        )
    joined = {
        name: pl.concat_str(sources, separator="\n\n", ignore_nulls=True).replace("", None)
        for name, sources in usable.items()
    }
    # The mark tells the caller that a mapping was used.
    marks = {mapped_mark(name): pl.lit(None, pl.String) for name in usable}
    return batch.with_columns(**joined, **marks).drop(set(usable.get("text", [])) - set(usable))


def mapped_mark(name: str) -> str:
    return f"__mapped {name}"
