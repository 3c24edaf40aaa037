"""The applications table: typed, matched to the ads, and given its cell values and controls."""

from collections.abc import Callable, Iterable
from typing import Any

import polars as pl

from agelens.errors import InputError, listed, quoted, suggestion
from agelens.load import ids, values
from agelens.load.layout import ROW
from agelens.load.tables import mapped_mark, read_table
from agelens.study import APPLICATION_COLUMNS, GROUP, RESERVED_NAMES, Study

AGE_RANGE = (10, 110)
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
    "callback": pl.Int8,
    "age": pl.Float64,
    "group_value": pl.String,
    "is_reference_value": pl.Boolean,
    "cell_columns": pl.List(pl.String),
    "cell_values": pl.List(pl.String),
    "controls": pl.Struct({"has_controls": pl.Boolean}),
    SIMULATED: pl.Boolean,
}


def load_applications(study: Study, ad_columns: AdColumns, stereotypes: Iterable[str]) -> pl.DataFrame:
    """One row per row read; empty for a study of ads alone."""
    cells = study.cell_columns
    fields = list(dict.fromkeys(name for name in [*cells, *study.controls] if name != GROUP))
    if not study.applications:
        return pl.DataFrame(schema=_SCHEMA)
    assert study.ads
    source = study.applications.name
    wanted = {*APPLICATION_COLUMNS, *fields, study.group_column, *study.columns} - {"text"}
    required = ["ad_id", "callback", study.group_column]
    frame = _joined(read_table(study.applications, wanted, required, study.columns), source)

    ads = ad_columns([*fields, *map(mapped_mark, study.columns)])
    _check_mappings(study, {*frame.columns, *ads.columns})
    ids.refuse_scientific(frame, source)
    ids.check_matches(frame["ad_id"], ads["ad_id"], source, study.ads.name)
    _check_pairs(frame["ad_id"].filter(frame["ad_id"].is_in(ads["ad_id"].implode())), source)
    _check_twins(frame, source)
    frame = _with_ad_fields(frame, ads, fields, study.ads.name)
    for setting, names in (("cells", study.cells or []), ("controls", study.controls)):
        for name in names:
            if name not in frame.columns and (setting, name) != ("cells", GROUP):
                raise InputError(
                    f"{setting} names {quoted(name)}, which neither {source} nor {study.ads.name} has."
                    f"{suggestion(name, frame.columns)} Correct the study file, or add the column."
                )
    cells = [
        name for name in cells if name == GROUP or (name in frame.columns and (study.cells or frame[name].count()))
    ]

    cell_values = [pl.lit(None, pl.String) if name == GROUP else values.categories(frame[name]) for name in cells]
    # Controls become columns of estimation_sample, beside its own and the stereotypes'.
    taken = {*RESERVED_NAMES, *map(str.lower, stereotypes)}
    controls = [
        _control(frame, name, name in study.categories, source).alias(f"control_{name}" if name in taken else name)
        for name in study.controls
    ]
    has_controls = pl.all_horizontal(pl.lit(True), *(control.is_not_null() for control in controls))
    is_marked = SIMULATED in frame.columns and frame[SIMULATED].str.to_lowercase().is_in(["true", "1"]).any()
    return frame.select(
        application_id=ROW,
        ad_id="ad_id",
        callback=values.callbacks(frame, source),
        **_groups(frame, study, source),
        cell_columns=pl.lit(cells, pl.List(pl.String)),
        cell_values=pl.concat_list(cell_values) if cells else pl.lit([], pl.List(pl.String)),
        controls=pl.struct(has_controls.alias("has_controls"), *controls),
        is_simulated=pl.lit(bool(is_marked)),
    )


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


def _groups(frame: pl.DataFrame, study: Study, source: str) -> dict[str, pl.Series | pl.Expr]:
    if not study.groups:
        ages = values.numbers(frame, "age", source)
        is_wrong = values.known(frame["age"]).is_not_null() & ~ages.is_between(*AGE_RANGE).fill_null(False)
        advice = (
            f"Give an age from {AGE_RANGE[0]} to {AGE_RANGE[1]}, or leave it empty. For named groups, use [groups]."
        )
        values.refuse_any(frame, is_wrong, "age", source, advice)
        return {"age": ages, "group_value": pl.lit(None, pl.String), "is_reference_value": pl.lit(None, pl.Boolean)}
    name = study.groups.column
    groups = values.categories(frame[name])
    reference = values.category_key(name, pl.Series([study.groups.reference.strip()]))[0]
    is_reference = values.category_key(name, frame[name]) == (reference or "")
    if not is_reference.any():
        raise InputError(
            f"{source}: no applicant's {name} is {quoted(study.groups.reference)}, the [groups] reference. "
            f"Use one of {listed(groups.drop_nulls().unique().sort())}."
        )
    return {"age": pl.lit(None, pl.Float64), "group_value": groups, "is_reference_value": is_reference}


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
