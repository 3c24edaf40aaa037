"""Finding the ads' columns under the names that the usual exports give them."""

from collections.abc import Collection, Mapping

import polars as pl

from agelens.errors import InputError, listed

NO_USUAL_COLUMNS = pl.DataFrame(schema=dict.fromkeys(["name", "file_column", "part", "only_beside"], pl.String))


def usual_mapping(
    header: list[str], mapped: Mapping[str, list[str]], required: Collection[str], usual: pl.DataFrame, source: str
) -> dict[str, list[str]]:
    """What [columns] leaves open. `usual` is the seed usual_columns."""
    rows = usual.filter(pl.col("file_column").is_in(header))
    found = _of_one_export(rows, header)
    # A table that has its text under our name was made for agelens, so what it lacks is meant to be absent.
    is_ours = "text" in header and not found
    # [columns] ad_id may be meant for the applications alone.
    settled = {name for name, sources in mapped.items() if name != "ad_id" or set(sources) <= set(header)}
    used = {column for sources in mapped.values() for column in sources}
    general = rows.filter(pl.col("only_beside").is_null(), ~pl.col("file_column").is_in(list(used)))
    for name, columns in general.group_by("name", maintain_order=True).agg("file_column").iter_rows():
        if name in {*header, *settled, *found} or (is_ours and name not in required):
            continue
        if len(columns) > 1:
            raise InputError(
                f"{source} has no column {name}, and {listed(columns)} could each serve. Which is it? "
                f'Name it under [columns] in the study file: {name} = "{columns[0]}"'
            )
        found[name] = columns
    return {name: columns for name, columns in found.items() if name not in settled and not used & set(columns)}


def _of_one_export(rows: pl.DataFrame, header: list[str]) -> dict[str, list[str]]:
    """Names that mean something only in one export, as when Lever calls the title `text`."""
    is_that_export = pl.col("only_beside").str.split(" ").list.eval(pl.element().is_in(header)).list.any()
    parts = rows.filter(is_that_export).unique(["name", "part"], keep="first", maintain_order=True)
    found = dict(parts.group_by("name", maintain_order=True).agg("file_column").iter_rows())
    return {name: columns for name, columns in found.items() if name == "text" or name not in header}
