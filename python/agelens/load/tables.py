"""Any table as batches of text columns with tidy names, and each row's number."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import chain
from pathlib import Path

import polars as pl

from agelens.errors import InputError, listed, quoted, suggestion
from agelens.load.layout import BATCH_ROWS, ROW, Columns, Request, as_text, numbered, refuse_rounded_ids, typed_name

# From these on, a float cannot hold every whole number.
_EXACT_BELOW: dict[type, tuple[int, str]] = {
    pl.Float32: (2**24, "a float, which keeps 7 digits"),
    pl.Float64: (2**53, "a double, which keeps 15 digits"),
}


def read_table(
    table: Path | pl.DataFrame,
    wanted: Collection[str],
    required: Collection[str],
    mapping: Columns | Callable[[list[str]], Columns] | None = None,
    *,
    hints: Collection[str] = (),
    keeps_types: bool = False,
    is_kept_by_hand: bool = False,
    frame_name: str = "the frame",
    advice: str = "",
) -> Iterator[pl.DataFrame]:
    """At least one batch. Values are stripped, empty ones are null, and empty rows are gone.

    `mapping` is the study's [columns], or a function that gives it for the table's column names. A mapped name that is
    `required` must come from the mapped column, or be ad_id, which two files may spell differently. `hints` are further
    names that mark the header. With `keeps_types`, a column that is neither wanted nor mapped, and that the table holds
    as something other than text, also comes as it is under its `typed_name`. A table that `is_kept_by_hand` may have
    no rows, and so no batch, and its rows may leave out their last cells. `advice` is for a table that lacks a required
    column, and that [columns] does not apply to.
    """

    @cache
    def mapping_for(names: tuple[str, ...]) -> Columns:
        columns = mapping(list(names)) if callable(mapping) else mapping or {}
        return {name: sources for name, sources in columns.items() if name in wanted}

    source = table.name if isinstance(table, Path) else frame_name
    expected = {*wanted, *hints, *(() if callable(mapping) else chain(*mapping_for(()).values()))}
    request = Request(source, wanted, expected, mapping_for, allows_short_rows=is_kept_by_hand)
    if isinstance(table, Path):
        from agelens.load.readers.kinds import reader_of  # which `check` on a draft would wait for

        batches = reader_of(table)(table, request)
    else:
        batches = numbered(table.iter_slices(BATCH_ROWS), request)
    n_rows = 0
    for typed in batches:
        names = typed.drop(ROW).columns
        if not names:
            break
        for ids in typed.select(request.sources("ad_id", names)):
            if limit := _EXACT_BELOW.get(type(ids.dtype)):
                refuse_rounded_ids(ids, typed[ROW], *limit, source)
        batch = as_text(typed.drop(ROW)).select(pl.all().str.strip_chars().str.strip_chars_end("\0").replace("", None))
        is_filled = batch.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
        if keeps_types:
            others = typed.drop(ROW, *request.text_columns(names), strict=False)
            batch = batch.with_columns(each.alias(typed_name(each.name)) for each in others if each.dtype != pl.String)
        batch = batch.with_columns(typed[ROW]).filter(is_filled)
        n_rows += len(batch)
        yield _mapped(batch, mapping_for(tuple(names)), required, source, advice)
    if not n_rows and not is_kept_by_hand:
        raise InputError(f"{source} has no rows of data.")


def _mapped(
    batch: pl.DataFrame, mapping: Mapping[str, list[str]], required: Collection[str], table: str, advice: str
) -> pl.DataFrame:
    present = [name for name in batch.columns if name != ROW and not name.startswith(typed_name(""))]
    usable = {name: sources for name, sources in mapping.items() if set(sources) <= set(present)}
    for name in required:
        if name in usable or (name in present and (name not in mapping or name == "ad_id")):
            continue
        absent = next(source for source in mapping.get(name, [name]) if source not in present)
        advice = advice or f'Name the right one under [columns] in the study file: {name} = "..."'
        raise InputError(
            f"{table} has no column {quoted(absent)}.{suggestion(absent, present)} Its columns are "
            f"{listed(present, 40)}. {advice}"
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
