"""The applications table: typed, matched to the ads, and given its cell values and controls."""

from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from agelens.errors import InputError, listed, quoted, suggestion
from agelens.load import ids, values
from agelens.load.groups import cell_name, default_cells, groups_of
from agelens.load.layout import ROW
from agelens.load.tables import mapped_mark, read_table
from agelens.load.wording import wording_column
from agelens.study import APPLICATION_COLUMNS, GROUP, RESERVED_NAMES, Study

HAS_AD = "__has_ad"
SIMULATED = "is_simulated"
# A control with this many different numbers and some text is a mistyped number, not a category.
MANY_NUMBERS = 15
# Each pair takes about 2 kB in the fits, and an ad's pairs grow with the square of its applications.
MAX_PER_AD = 500
MAX_PAIRS = 1_000_000
MAX_APPLICATIONS = 2_000_000
MAX_BYTES = 500_000_000
VALUE_BYTES = 16  # what Polars needs to hold a text, beside its characters

# Column names in; ad_id and those of the columns that the ads file has out, one row per row read.
AdColumns = Callable[[list[str]], pl.DataFrame]

_SCHEMA: dict[str, Any] = {
    "application_id": pl.Int64,
    "ad_id": pl.String,
    "has_ad": pl.Boolean,
    "callback": pl.Int8,
    "outcomes": pl.Struct({"callback": pl.Int8}),
    "age": pl.Float64,
    GROUP: pl.String,
    "is_reference": pl.Boolean,
    "cell": pl.String,
    "pooled_cell": pl.String,
    "cell_columns": pl.List(pl.String),
    "unfit_cells": pl.List(pl.String),
    "cell_values": pl.Struct({"has_cell_values": pl.Boolean}),
    "controls": pl.Struct({"has_controls": pl.Boolean}),
    "wording": pl.Struct({"has_wording": pl.Boolean}),
    "occupation": pl.String,
    "employer": pl.String,
    "chosen_cluster": pl.String,
    "weight": pl.Float64,
    SIMULATED: pl.Boolean,
}
_UNKNOWN = pl.lit(None, pl.String)


def load_applications(study: Study, ad_columns: AdColumns, terms: Iterable[str]) -> pl.DataFrame:
    """One row per row read; empty for a study of ads alone."""
    if not study.applications:
        return pl.DataFrame(schema=_SCHEMA)
    source = study.applications.name
    frame = _read(study.applications, study, ad_columns)
    outcomes = [values.callbacks(frame, name, source) for name in study.outcomes]
    groups = groups_of(frame, study, source)
    fields = [name for name in study.cell_columns if name in frame.columns and name != GROUP]
    parts = {name: values.categories(frame[name]) for name in fields}
    is_usable = frame[HAS_AD] & outcomes[0].is_not_null() & groups[GROUP].is_not_null()
    cells = study.cells
    if cells is None:
        cells = default_cells(groups.with_columns(frame["ad_id"], **parts).filter(is_usable), study.cell_columns)

    # Controls become columns of estimation_sample, beside its own and those of the stereotypes and qualities.
    taken = {*RESERVED_NAMES, *map(str.lower, terms)}
    controls = [
        _control(frame, name, name in study.categories, source).alias(f"control_{name}" if name in taken else name)
        for name in study.controls
    ]
    is_marked = SIMULATED in frame.columns and frame[SIMULATED].str.to_lowercase().is_in(["true", "1"]).any()
    return frame.select(
        application_id=ROW,
        ad_id="ad_id",
        has_ad=HAS_AD,
        callback=outcomes[0],
        outcomes=pl.struct(each.alias(name) for each, name in zip(outcomes, study.outcomes, strict=True)),
        **groups.to_dict(),
        cell=cell_name(cells, parts | {GROUP: groups[GROUP]}),
        pooled_cell=cell_name(cells, parts),
        cell_columns=pl.lit(cells, pl.List(pl.String)),
        unfit_cells=pl.lit([name for name in parts if name not in cells and parts[name].count()], pl.List(pl.String)),
        cell_values=_struct("has_cell_values", [parts[name].alias(name) for name in cells if name != GROUP]),
        controls=_struct("has_controls", controls),
        wording=_struct("has_wording", [wording_column(frame, name, source) for name in study.wording]),
        occupation=parts.get("occupation", _UNKNOWN),
        employer=_employers(frame),
        chosen_cluster=values.categories(frame[study.cluster]) if study.cluster else _UNKNOWN,
        weight=_weights(frame, study.weights, source) if study.weights else pl.lit(1.0),
        is_simulated=pl.lit(bool(is_marked)),
    )


def _read(path: Path, study: Study, ad_columns: AdColumns) -> pl.DataFrame:
    """The file's text columns, with those of the ads that the study names."""
    named = [*study.cell_columns, *chain(*study.named_columns.values()), *study.wording]
    fields = [name for name in dict.fromkeys(named) if name not in (GROUP, "ad_id")]
    required = ["ad_id", *study.outcomes, study.group_column]
    wanted = {*APPLICATION_COLUMNS, *required, *fields, *study.columns, "employer"} - {"text"}
    frame = _joined(read_table(path, wanted, required, study.columns), path.name)

    ads = ad_columns([*fields, *map(mapped_mark, study.columns)]) if study.ads else frame.select("ad_id").drop_nulls()
    _check_mappings(study, {*frame.columns, *ads.columns})
    ids.refuse_scientific(frame, path.name)
    if study.ads:
        ids.check_matches(frame["ad_id"], ads["ad_id"], path.name, study.ads.name)
    has_ad = frame["ad_id"].is_in(ads["ad_id"].implode()).fill_null(False)
    if not has_ad.any():
        raise InputError(f"{path.name}: ad_id is empty in every row. Give each job ad an id.")
    _check_pairs(frame["ad_id"].filter(has_ad), path.name)
    _check_twins(frame, path.name)
    if study.ads:
        frame = _with_ad_fields(frame, ads, fields, study.ads.name)
    lacking = f"neither {path.name} nor {study.ads.name} has" if study.ads else f"{path.name} does not have"
    for setting, names in study.named_columns.items():
        for name in (name for name in names if name not in frame.columns):
            raise InputError(
                f"{setting} names {quoted(name)}, which {lacking}.{suggestion(name, frame.columns)} "
                "Correct the study file, or add the column."
            )
    return frame.with_columns(has_ad.alias(HAS_AD))


def _struct(mark: str, columns: list[pl.Series]) -> pl.Expr:
    """A struct needs a field, so the first says whether none of the others is missing."""
    return pl.struct(pl.all_horizontal(pl.lit(True), *(each.is_not_null() for each in columns)).alias(mark), *columns)


def _employers(frame: pl.DataFrame) -> pl.Expr:
    """A column that varies within an ad describes the applicants, and not who advertised."""
    if "employer" not in frame.columns:
        return _UNKNOWN
    named = frame.select("ad_id", values.categories(values.unless_none(frame["employer"])).alias("employer"))
    is_steady = named.drop_nulls().unique()["ad_id"].is_unique().all()
    return pl.lit(named.select(pl.col("employer").max().over("ad_id")).to_series()) if is_steady else _UNKNOWN


def _weights(frame: pl.DataFrame, name: str, source: str) -> pl.Series:
    weights = values.numbers(frame, name, source)
    is_wrong = values.known(frame[name]).is_not_null() & ~(weights >= 0).fill_null(False)
    values.refuse_any(frame, is_wrong, name, source, "A weight is a number, 0 or more.")
    return weights


def _joined(batches: Iterable[pl.DataFrame], source: str) -> pl.DataFrame:
    parts, n_rows, n_bytes = [], 0, 0.0
    for batch in batches:
        parts.append(batch)
        n_rows += len(batch)
        n_bytes += batch.estimated_size() + VALUE_BYTES * batch.height * batch.width
        if n_rows > MAX_APPLICATIONS:
            raise InputError(f"{source} has more than {MAX_APPLICATIONS:,} applications, the limit. Split the study.")
        if n_bytes > MAX_BYTES:
            raise InputError(
                f"{source} takes more than {MAX_BYTES:,} bytes of memory, the limit for applications. "
                "Remove the columns that the study does not use."
            )
    return pl.concat(parts)


def _check_pairs(ad_ids: pl.Series, source: str) -> None:
    """An ad has the most pairs when half of its applicants are the reference."""
    counts = ad_ids.value_counts(name="n").cast({"n": pl.Int64}).sort("n", "ad_id", descending=[True, False])
    ad_id, most = counts.row(0)
    if most > MAX_PER_AD:
        raise InputError(
            f"{source}: ad_id {quoted(ad_id)} has {most:,} applications, and the limit for one ad is {MAX_PER_AD}. "
            "Check that ad_id names one job ad, and not an employer or a city."
        )
    if (n_pairs := (counts["n"] * counts["n"] // 4).sum()) > MAX_PAIRS:
        raise InputError(
            f"{source}: its applications could form {n_pairs:,} pairs, and the limit is {MAX_PAIRS:,}. "
            "Check that ad_id names one job ad, or split the study."
        )


def _check_mappings(study: Study, present: set[str]) -> None:
    for name, sources in study.columns.items():
        if mapped_mark(name) not in present:
            raise InputError(f"[columns] maps {name} to {listed(sources)}, which neither file has. Correct the name.")


def _check_twins(frame: pl.DataFrame, source: str) -> None:
    """Identical rows belong to the design if its other ads have them too. Otherwise one was pasted twice."""
    rows = frame.select(ROW, "ad_id", content=pl.struct(pl.exclude(ROW)).hash()).drop_nulls("ad_id")
    rows = rows.with_columns(first_row=pl.col(ROW).min().over("ad_id", "content"))
    is_twin = pl.col(ROW) != pl.col("first_row")
    ads = rows.group_by("ad_id").agg(size=pl.len(), has_twins=is_twin.any()).filter(pl.col("size") > 1)
    with_twins, without = ads.filter("has_twins")["size"], ads.filter(~pl.col("has_twins"))["size"]
    if not 0 < len(with_twins) < len(without):
        return
    # Twins that arise by chance leave an ad with as many applications as others have.
    if len(with_twins) == 1 or not with_twins.is_in(without.implode()).any():
        twins = rows.filter(is_twin)
        row, ad_id, _, first_row = twins.row(0)
        others = f" So do {len(twins) - 1:,} more rows." if len(twins) > 1 else ""
        raise InputError(
            f"{source}, row {row}: this application to ad_id {quoted(ad_id)} repeats row {first_row} in every field."
            f"{others} The other ads have no such duplicate. Remove it, or if both were sent, add a column that tells "
            "them apart."
        )


def _with_ad_fields(frame: pl.DataFrame, ads: pl.DataFrame, fields: list[str], ads_source: str) -> pl.DataFrame:
    """Fills each field from the ad's row where the application's has none."""
    for name in (name for name in fields if name in ads.columns):
        by_ad = ads.select("ad_id", name).drop_nulls().unique(maintain_order=True)
        if len(torn := by_ad.filter(pl.col("ad_id").is_duplicated())):
            raise InputError(f"{ads_source}: ad_id {quoted(torn['ad_id'][0])} appears twice with a different {name}.")
        from_ad = frame["ad_id"].replace_strict(by_ad["ad_id"], by_ad[name], default=None, return_dtype=pl.String)
        filled = values.known(frame[name]).fill_null(from_ad) if name in frame.columns else from_ad
        frame = frame.with_columns(filled.alias(name))
    return frame


def _control(frame: pl.DataFrame, name: str, is_category: bool, source: str) -> pl.Series:
    if not is_category:
        numbers = values.numbers(frame, name, source)
        is_text = values.known(frame[name]).is_not_null() & numbers.is_null()
        if not is_text.any():
            return numbers
        if numbers.n_unique() > MANY_NUMBERS:
            advice = (
                "The rest of the column holds numbers. Correct it, leave it empty, or list the control in categories."
            )
            values.refuse_any(frame, is_text, name, source, advice)
    return values.categories(frame[name])
