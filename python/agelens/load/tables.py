"""Any table as batches of text columns with tidy names, and each row's number."""

from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

import polars as pl

from agelens import progress
from agelens.errors import InputError, listed, quoted, suggestion
from agelens.files import Opened, open_file
from agelens.load import formats
from agelens.load.delimited import read_delimited, sample_of
from agelens.load.layout import ROW


def read_table(
    path: Path, wanted: Collection[str], required: Collection[str], mapping: Mapping[str, list[str]] | None = None
) -> Iterator[pl.DataFrame]:
    """At least one batch. Values are stripped, empty ones are null, and empty rows are gone.

    `mapping` is the study's [columns]. A mapped name that is `required` must come from the mapped column, or be
    ad_id, which two files may spell differently.
    """
    mapping = {name: sources for name, sources in (mapping or {}).items() if name in wanted}
    expected = {*wanted, *(source for sources in mapping.values() for source in sources)}
    n_rows = 0
    with open_file(path) as opened, progress.reading(f"Reading {path.name}") as reach:
        for batch in _batches(opened, path, expected, mapping.get("callback", ["callback"])[0]):
            values = pl.exclude(ROW)
            if batch.width == 1:
                break
            batch = batch.with_columns(values.str.strip_chars().str.strip_chars_end("\0").replace("", None))
            batch = batch.filter(pl.any_horizontal(values.is_not_null()))
            n_rows += len(batch)
            yield _mapped(batch, mapping, required, path)
            reach(opened.share_read())
    if not n_rows:
        raise InputError(f"{path.name} has no rows of data.")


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
    batch: pl.DataFrame, mapping: Mapping[str, list[str]], required: Collection[str], path: Path
) -> pl.DataFrame:
    present = [name for name in batch.columns if name != ROW]
    usable = {name: sources for name, sources in mapping.items() if set(sources) <= set(present)}
    for name in required:
        if name in usable or (name in present and (name not in mapping or name == "ad_id")):
            continue
        absent = next(source for source in mapping.get(name, [name]) if source not in present)
        raise InputError(
            f"{path.name} has no column {quoted(absent)}.{suggestion(absent, present)} Its columns are "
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
