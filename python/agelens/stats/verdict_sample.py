"""From the rows of int_verdict_sample and one measure to the verdict's arrays, with a count of what is left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from agelens.stats.cells import POOLED
from agelens.stats.design import codes, control_array
from agelens.stats.results import Dropped, Floats
from agelens.stats.verdict import Verdict
from agelens.stats.verdict_design import Applications, index_of

INDEX = "index"
LENGTH = "ad length"  # no column's name has a space
MOST_ROWS_AT_ONCE = 300_000


@dataclass(frozen=True)
class Part:
    """All the applications, or those of one arm or cell, ready to fit."""

    verdict: Verdict
    applications: Applications
    called: Floats
    clustered_by: str
    dropped: list[Dropped]


@dataclass(frozen=True)
class Sample:
    rows: pl.DataFrame  # with the reason that a row cannot be used, if any
    applications: Applications
    terms: list[str]  # the measures, then the index if there is one
    index_sd: float | None  # of the sum of its measures
    has_ad_effects: bool
    dropped: list[Dropped]

    @classmethod
    def of(cls, rows: pl.DataFrame, values: pl.DataFrame, terms: pl.DataFrame) -> Self:
        """`values` has ad_id, term and value. `terms` has term, term_order and predicted_sign."""
        rows, terms = rows.sort("ad_id", "arm", "callback", "application_id"), terms.sort("term_order")
        ads = codes(rows["ad_id"])
        measures = by_ad(rows["ad_id"].unique().sort(), values, terms["term"])
        is_scored = np.isfinite(measures.sum(axis=1))
        in_index = measures[:, (terms["predicted_sign"] == "positive").to_numpy()]
        index, index_sd = None, None
        if (standardised := index_of(in_index[is_scored])) is not None:
            index, index_sd = np.zeros(len(measures)), float(in_index[is_scored].sum(axis=1).std(ddof=1))
            index[is_scored] = standardised

        controls, dropped = controls_in(rows)
        reason = (
            pl.when(pl.col("callback").is_null())
            .then(pl.lit("no_outcome"))
            .when(pl.col("is_reference").is_null())
            .then(pl.lit("no_group"))
            .when(pl.Series(~is_scored[ads]))
            .then(pl.lit("no_score"))
            .when(pl.any_horizontal(pl.lit(False), *(column.is_null() for column in controls)))
            .then(pl.lit("missing_control"))
        )
        rows = rows.with_columns(reason=reason)
        arrays = {column.name: control_array(column) for column in controls}
        is_other = ~rows["is_reference"].fill_null(True).to_numpy()
        applications = Applications(
            ads, is_other, codes(rows["cluster"]), measures[ads], None if index is None else index[ads], arrays
        )
        has_ad_effects = bool(applications[rows["reason"].is_null().to_numpy()].is_compared.any())
        names = [*terms["term"], *([] if index is None else [INDEX])]
        return cls(rows, applications, names, index_sd, has_ad_effects, dropped)

    def parts(self) -> Iterator[tuple[str, str, NDArray[np.bool_]]]:
        """The name, kind and rows of each arm and cell. Each has its share of the reference applicants."""
        others = self.rows.filter(~pl.col("is_reference"))
        arms = {f"{POOLED}/{arm}": arm for arm in others["arm"].unique().sort()}
        for name, arm in arms.items():
            yield name, "arm", self._where(pl.col("is_reference") | (pl.col("arm") == arm))
        for name, pooled in sorted(dict(others.select("cell", "pooled_cell").drop_nulls().iter_rows()).items()):
            if name != POOLED and name not in arms:
                beside = pl.col("is_reference") & (pl.col("pooled_cell") == pooled)
                yield name, "cell", self._where(beside | (pl.col("cell") == name))

    def part(self, is_inside: NDArray[np.bool_] | None = None) -> Part:
        inside = np.arange(len(self.rows)) if is_inside is None else np.flatnonzero(is_inside)
        reasons = self.rows["reason"].gather(inside)
        dropped = [Dropped("application", *each) for each in sorted(reasons.drop_nulls().value_counts().iter_rows())]
        used = inside[reasons.is_null().to_numpy()]
        if self.has_ad_effects:
            ads = self.applications.ads[used]
            is_alone = np.bincount(ads)[ads] == 1
            dropped.append(Dropped("application", "alone_in_ad", int(is_alone.sum())))
            used = used[~is_alone]

        applications, kinds = self.applications[used], set(self.rows["clustered_by"].gather(used))
        if len(np.unique(applications.clusters)) < 2:
            applications, kinds = applications.clustered_by_ad(), {"ad"}
        verdict = Verdict(applications, self.has_ad_effects)
        called = self.rows["callback"].gather(used).to_numpy().astype(float)
        clustered_by = ", else ".join(sorted(kinds, key=lambda kind: kind == "ad"))
        return Part(verdict, applications, called, clustered_by, dropped + self.dropped + verdict.controls.dropped)

    def _where(self, condition: pl.Expr) -> NDArray[np.bool_]:
        return self.rows.select(condition.fill_null(False)).to_series().to_numpy()


def fits_at_once(rows: pl.DataFrame) -> int:
    """A fit takes about 3 kB for each application, so fewer run side by side in a large study."""
    return MOST_ROWS_AT_ONCE // max(len(rows), 1)


def by_ad(ad_ids: pl.Series, values: pl.DataFrame, terms: pl.Series) -> Floats:
    """One row per ad and one column per term, NaN where there is no value."""
    placed = values.join(ad_ids.to_frame().with_row_index("row"), on="ad_id")
    placed = placed.join(terms.to_frame().with_row_index("column"), on="term")
    wide = np.full((len(ad_ids), len(terms)), np.nan)
    wide[placed["row"], placed["column"]] = placed["value"]
    return wide


def controls_in(rows: pl.DataFrame) -> tuple[pl.DataFrame, list[Dropped]]:
    """The study's controls, the columns that make cells, and the ad's length. An unknown cell value is a level."""
    cells = rows["cell_values"].struct.unnest().drop("has_cell_values")
    own = rows["controls"].struct.unnest().drop("has_controls")
    columns = {column.name: column.fill_null("") for column in cells} | own.to_dict()
    dropped = []
    if rows["log_words"].count():
        columns[LENGTH] = rows["log_words"]
    elif rows["has_length_control"].any():
        dropped.append(Dropped("control", "no_text", 1, LENGTH))
    return pl.DataFrame(dict(sorted(columns.items()))), dropped
