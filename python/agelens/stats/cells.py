"""One specification's pairs, cut into the arrays of each cell."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from agelens.stats.design import Regressors, codes
from agelens.stats.firth import Counts
from agelens.stats.probit import fit_probit
from agelens.stats.results import Dropped, Fit, Term
from agelens.stats.within_ad import fit_within_ad

POOLED = "all"
CELL_COLUMNS = {"against_older": "cell", "against_younger": "pooled_cell"}


def terms_of(terms: pl.DataFrame, spec: str) -> list[Term]:
    chosen = terms.filter(pl.col("spec") == spec).sort("term_order")
    return [Term(*row) for row in chosen.select("term", "is_stereotype", "is_dummy").iter_rows()]


def controls_of(sample: pl.DataFrame) -> list[str]:
    """The columns after has_controls, by name: their order in the study file changes nothing."""
    return sorted(sample.columns[sample.columns.index("has_controls") + 1 :])


def units_of(pairs: pl.DataFrame) -> NDArray[np.int64]:
    """A code for each set of applicants who are compared with each other."""
    return codes(pairs.select(pl.struct("ad_id", "pooled_cell")).to_series())


def employer_codes(ads: pl.DataFrame) -> NDArray[np.int64]:
    """An ad with no employer is a cluster of its own."""
    return codes(
        ads.select(pl.coalesce("+" + pl.col("employer").str.to_lowercase(), "-" + pl.col("ad_id"))).to_series()
    )


def ad_facts(applications: pl.DataFrame) -> pl.DataFrame:
    """One row per ad: a struct of the controls that never vary within an ad."""
    controls = applications.select("ad_id", "controls").unnest("controls").drop("has_controls")
    varies = controls.group_by("ad_id").agg(pl.all().drop_nulls().n_unique() > 1)
    steady = sorted(name for name in controls.columns[1:] if not varies[name].any())
    by_ad = controls.group_by("ad_id").agg(pl.col(name).drop_nulls().first() for name in steady)
    return by_ad.select("ad_id", controls=pl.struct("ad_id", *steady))


@dataclass(frozen=True)
class ProbitCell:
    name: str
    rows: NDArray[np.intp]  # of the pairs that it uses
    regressors: Regressors
    ads: NDArray[np.int64]
    dropped: list[Dropped]

    def fit(self, outcome: NDArray) -> Fit:
        """`outcome` has one value for each pair of the specification."""
        fit = fit_probit(outcome[self.rows].astype(float), self.regressors, self.ads)
        fit.dropped += self.dropped
        return fit


def probit_cells(pairs: pl.DataFrame, terms: list[Term], outcome: str) -> Iterator[ProbitCell]:
    is_scored, is_whole = pairs["has_regressors"].to_numpy(), pairs["has_controls"].to_numpy()
    regressors, ads = Regressors.of(pairs, terms, controls_of(pairs)), codes(pairs["ad_id"])
    names = pairs[CELL_COLUMNS[outcome]]
    for name in names.unique().sort():
        is_inside = (names == name).to_numpy()
        rows = np.flatnonzero(is_inside & is_scored & is_whole)
        dropped = [
            Dropped("pair", "no_score", int((is_inside & ~is_scored).sum())),
            Dropped("pair", "missing_control", int((is_inside & is_scored & ~is_whole).sum())),
        ]
        yield ProbitCell(name, rows, regressors[rows], ads[rows], dropped)


class WithinAdCell:
    """One row for each ad, and for each combination of the other cell columns within it."""

    def __init__(self, name: str, pairs: pl.DataFrame, terms: list[Term], facts: pl.DataFrame) -> None:
        self.name = name
        self._rows = np.arange(len(pairs)) if name == POOLED else np.flatnonzero((pairs["cell"] == name).to_numpy())
        pairs = pairs[self._rows]
        self._units = units_of(pairs)
        units = pairs[np.unique(self._units, return_index=True)[1]]
        self._n_reference = self._distinct(pairs["reference_application_id"])
        self._n_other = self._distinct(pairs["application_id"])

        known = units.select("ad_id").join(facts, on="ad_id", how="left", maintain_order="left")
        controls = known["controls"].struct.unnest().drop("ad_id").with_columns(units["pooled_cell"])
        is_scored = units["has_regressors"].to_numpy()
        self._is_used = is_scored & controls.select(pl.all_horizontal(pl.all().is_not_null())).to_series().to_numpy()
        columns = units.select(term.name for term in terms).hstack(controls)
        self._regressors = Regressors.of(columns, terms, controls.columns)[self._is_used]
        self._dropped = [
            Dropped("ad", "no_score", int((~is_scored).sum())),
            Dropped("ad", "missing_control", int((is_scored & ~self._is_used).sum())),
        ]

    def fit(self, callback: NDArray, reference_callback: NDArray, with_intervals: bool = True) -> Fit:
        """The callbacks have one value for each pair of the specification."""
        # Each applicant stands in one pair with every applicant of the other side.
        reference_called = np.bincount(self._units, reference_callback[self._rows]).astype(int) // self._n_other
        other_called = np.bincount(self._units, callback[self._rows]).astype(int) // self._n_reference
        counts = Counts(self._n_reference, self._n_other, reference_called, other_called)[self._is_used]
        fit = fit_within_ad(counts, self._regressors, with_intervals)
        fit.dropped += self._dropped
        return fit

    def _distinct(self, applications: pl.Series) -> NDArray[np.int64]:
        return np.bincount(self._units[np.unique(applications.to_numpy(), return_index=True)[1]])
