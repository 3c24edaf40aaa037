"""Every fit that the specifications ask for."""

from collections.abc import Iterator

import polars as pl
from threadpoolctl import threadpool_limits

from agelens import progress
from agelens.stats.design import Regressors, codes
from agelens.stats.probit import fit_probit
from agelens.stats.results import FITS, Dropped, Fit, Term, as_row

CELL_COLUMNS = {"against_older": "cell", "against_younger": "pooled_cell"}


def fit_all(sample: pl.DataFrame, specifications: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    """One row per specification, outcome and cell. `sample` is estimation_sample."""
    rows = []
    sample = sample.sort("application_id", "reference_application_id")
    # The matrices are too small to gain from threads, and one thread adds in one order.
    with threadpool_limits(1), progress.step("Fitting", len(specifications)) as advance:
        for spec, outcomes in specifications.sort("spec_order").select("spec", "outcomes").iter_rows():
            pairs, spec_terms = sample.filter(pl.col("spec") == spec), terms_of(terms, spec)
            for outcome in outcomes:
                rows += [as_row(spec, outcome, cell, fit) for cell, fit in probits(pairs, spec_terms, outcome)]
            advance(1)
    return pl.DataFrame(rows, FITS)


def terms_of(terms: pl.DataFrame, spec: str) -> list[Term]:
    chosen = terms.filter(pl.col("spec") == spec).sort("term_order")
    return [Term(*row) for row in chosen.select("term", "is_stereotype", "is_dummy").iter_rows()]


def controls_of(sample: pl.DataFrame) -> list[str]:
    """The columns after has_controls, by name: their order in the study file changes nothing."""
    return sorted(sample.columns[sample.columns.index("has_controls") + 1 :])


def probits(pairs: pl.DataFrame, terms: list[Term], outcome: str) -> Iterator[tuple[str, Fit]]:
    for (cell,), rows in sorted(pairs.partition_by(CELL_COLUMNS[outcome], as_dict=True).items()):
        scored = rows.filter("has_regressors")
        used = scored.filter("has_controls")
        regressors = Regressors.of(used, terms, controls_of(pairs))
        fit = fit_probit(used[outcome].cast(pl.Float64).to_numpy(), regressors, codes(used["ad_id"]))
        fit.dropped += [
            Dropped("pair", "no_score", len(rows) - len(scored)),
            Dropped("pair", "missing_control", len(scored) - len(used)),
        ]
        yield str(cell), fit
