"""The study's own measures of an ad: columns of either file, or of ad_rankings."""

import duckdb
import polars as pl

from agelens.errors import InputError, listed, quoted, suggestion
from agelens.load import values

# Real files have a few ads whose applications disagree. More than this share, and the column is about applicants.
MAX_SHARE_VARYING = 0.02
SCHEMA = {"ad_id": pl.String, "term": pl.String, "term_order": pl.Int32, "value": pl.Float64, "is_dummy": pl.Boolean}


def wording_column(frame: pl.DataFrame, name: str, source: str) -> pl.Series:
    """Each application's value as a number. All are null where neither file has the column."""
    if name not in frame.columns:
        return pl.Series(name, [None] * len(frame), pl.Float64)
    answers = values.category_key(name, frame[name]).replace_strict(
        values.CALLBACKS, default=None, return_dtype=pl.Float64
    )
    found = values.numbers(frame, name, source).fill_null(answers).alias(name)
    advice = "A column of wording holds numbers, or yes and no. For a category, add a 0/1 column for each level."
    values.refuse_any(frame, values.known(frame[name]).is_not_null() & found.is_null(), name, source, advice)

    ads = frame.select("ad_id", value=found).drop_nulls().group_by("ad_id").agg(pl.len(), n=pl.col("value").n_unique())
    varying = ads.filter(pl.col("n") > 1)["ad_id"].sort()
    if len(varying) > MAX_SHARE_VARYING * len(ads.filter(pl.col("len") > 1)):
        raise InputError(
            f"{source}: {name} varies within {len(varying):,} of the ads, such as ad_id {quoted(varying[0])}. "
            "wording names what an ad says. A trait of the applicants belongs in controls."
        )
    return found


def ad_wording(
    applications: pl.DataFrame, rankings: duckdb.DuckDBPyRelation, texts: duckdb.DuckDBPyRelation
) -> pl.DataFrame:
    """One row per ad with applications, and term that it has a value for. Terms that are not 0/1 are in SDs."""
    # An ad that is empty or not in English has no flags, but its wording is unknown.
    rankings = rankings.join(texts.filter("unread_because is null").select("ad_id"), "ad_id", how="semi")
    parts = [pl.DataFrame(schema=SCHEMA | {"varies": pl.Boolean})]
    for order, name in enumerate(applications["wording"].struct.fields[1:], 1):
        rows = applications.select("ad_id", value=pl.col("wording").struct[name]).drop_nulls()
        if rows.is_empty():
            rows = _ranked(rankings, name).join(applications, on="ad_id", how="semi")
        value = pl.col("value")
        ads = rows.group_by("ad_id").agg(value.mode().max(), varies=value.n_unique() > 1).sort("ad_id")
        is_dummy = ads["value"].is_in([0.0, 1.0]).all()
        scaled = value if is_dummy else (value - value.mean()) / (ads["value"].std() or 1)
        ads = ads.with_columns(scaled, term=pl.lit(name), term_order=pl.lit(order, pl.Int32), is_dummy=is_dummy)
        parts.append(ads.select(parts[0].columns))
    return pl.concat(parts)


def _ranked(rankings: duckdb.DuckDBPyRelation, name: str) -> pl.DataFrame:
    usable = rankings.limit(0).pl().select(pl.selectors.numeric() | pl.selectors.boolean()).columns
    if name not in usable:
        raise InputError(
            f"wording names {quoted(name)}, but no file of the study has values in such a column."
            f"{suggestion(name, usable)} Correct the name, or use one of ad_rankings: {listed(usable, 20)}."
        )
    found = rankings.select("ad_id", name).pl().select("ad_id", value=pl.col(name).cast(pl.Float64)).drop_nulls()
    if found.is_empty():
        raise InputError(f"wording names {quoted(name)} of ad_rankings, which needs the ads' text. Name it in ads.")
    return found
