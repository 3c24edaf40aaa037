"""The groups that a study compares, and the cells that it compares them in."""

from collections.abc import Mapping
from itertools import pairwise

import polars as pl

from agelens.errors import InputError, listed, quoted
from agelens.load import values
from agelens.study import AGE_RANGE, DEFAULT_AGES, GROUP, Study

MAX_GROUPS = 50
# A default cell column must leave this share of the applications in pairs, and make cells that are few or large.
MIN_SHARE_KEPT = 0.95
FEW_CELLS = 16
LARGE_CELL = 200


def groups_of(frame: pl.DataFrame, study: Study, source: str) -> pl.DataFrame:
    """Each application's age, group, and whether that is the reference."""
    name = study.group_column
    if cutoffs := study.age_cutoffs:
        ages, names = _ages(frame, name, source), age_groups(cutoffs)
        place = sum((ages >= cutoff).cast(pl.Int64) for cutoff in cutoffs)
        groups = pl.Series(names).gather(place)
        return pl.DataFrame({"age": ages, GROUP: groups, "is_reference": groups == names[0]})
    assert study.groups and study.groups.reference is not None
    groups = values.categories(frame[name])
    reference = values.category_key(name, pl.Series([study.groups.reference.strip()]))[0]
    is_reference = values.category_key(name, frame[name]) == (reference or "")
    if not is_reference.any():
        raise InputError(
            f"{source}: no applicant's {name} is {quoted(study.groups.reference)}, the [groups] reference. "
            f"Use one of {listed(groups.drop_nulls().unique().sort())}."
        )
    if (n_groups := groups.drop_nulls().n_unique()) > MAX_GROUPS:
        raise InputError(
            f"{source}: {name} has {n_groups:,} values, and the limit is {MAX_GROUPS} groups. "
            "Merge some, or for ages give cut-offs: ages = [40, 60]."
        )
    return (
        groups.to_frame(GROUP)
        .with_columns(is_reference=is_reference)
        .select(pl.lit(None, pl.Float64).alias("age"), pl.all())
    )


def age_groups(cutoffs: list[int]) -> list[str]:
    """Only the paper's cut-offs have the paper's names."""
    if cutoffs == DEFAULT_AGES:
        return ["young", "middle", "old"]
    return [
        f"under {cutoffs[0]}",
        *(f"{low} to {high - 1}" for low, high in pairwise(cutoffs)),
        f"{cutoffs[-1]} and over",
    ]


def _ages(frame: pl.DataFrame, name: str, source: str) -> pl.Series:
    ages = values.numbers(frame, name, source)
    is_wrong = values.known(frame[name]).is_not_null() & ~ages.is_between(*AGE_RANGE).fill_null(False)
    advice = f"Give an age from {AGE_RANGE[0]} to {AGE_RANGE[1]}, or leave it empty. For named groups, use [groups]."
    values.refuse_any(frame, is_wrong, name, source, advice)
    return ages


def cell_name(cells: list[str], parts: Mapping[str, pl.Series]) -> pl.Expr:
    """The values joined with "/", and null if one is unknown. A column that `parts` lacks is pooled, as "all"."""
    return pl.concat_str([parts.get(name, pl.lit("all")) for name in cells or ["all"]], separator="/")


def default_cells(applications: pl.DataFrame, candidates: list[str]) -> list[str]:
    """The group, and each other candidate that the applications have and that fits them."""
    kept: list[str] = []
    for name in candidates:
        if name != GROUP and name in applications.columns and _fits(applications, [*kept, name]):
            kept.append(name)
    return [name for name in candidates if name in (GROUP, *kept)]


def _fits(applications: pl.DataFrame, columns: list[str]) -> bool:
    known = applications.drop_nulls(columns)
    sizes = known.filter(~pl.col("is_reference")).group_by(GROUP, *columns).len()["len"]
    return (
        len(known) >= max(1, MIN_SHARE_KEPT * len(applications))
        and _n_paired(known, columns) >= MIN_SHARE_KEPT * _n_paired(applications, [])
        and (len(sizes) <= FEW_CELLS or (sizes >= LARGE_CELL).sum() >= len(sizes) / 2)
    )


def _n_paired(applications: pl.DataFrame, columns: list[str]) -> int:
    return len(applications.filter(pl.col("is_reference").n_unique().over("ad_id", *columns) == 2))
