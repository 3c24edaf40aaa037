"""Every fit that the specifications ask for."""

from collections.abc import Iterator

import polars as pl

from agelens import progress
from agelens.stats.cells import POOLED, WithinAdCell, probit_cells, terms_of
from agelens.stats.design import one_thread
from agelens.stats.results import FITS, Fit, Term, as_row


def fit_all(
    sample: pl.DataFrame, specifications: pl.DataFrame, terms: pl.DataFrame, facts: pl.DataFrame
) -> pl.DataFrame:
    """One row per specification, outcome and cell. `sample` is estimation_sample, and `facts` is from ad_facts."""
    rows = []
    if len(sample):
        sample = sample.sort("ad_id", "application_id", "reference_application_id")
        with one_thread(), progress.step("Fitting", len(specifications)) as advance:
            for spec, outcomes in specifications.sort("spec_order").select("spec", "outcomes").iter_rows():
                pairs, spec_terms = sample.filter(pl.col("spec") == spec), terms_of(terms, spec)
                for outcome in outcomes:
                    rows += [as_row(spec, outcome, *found) for found in _fits(pairs, spec_terms, outcome, facts)]
                advance(1)
    return pl.DataFrame(rows, FITS)


def _fits(pairs: pl.DataFrame, terms: list[Term], outcome: str, facts: pl.DataFrame) -> Iterator[tuple[str, Fit]]:
    if outcome == "within_ad":
        callbacks = pairs["callback"].to_numpy(), pairs["reference_callback"].to_numpy()
        for name in sorted({POOLED, *pairs["cell"].unique()}):
            yield name, WithinAdCell(name, pairs, terms, facts).fit(*callbacks)
    else:
        for cell in probit_cells(pairs, terms, outcome):
            yield cell.name, cell.fit(pairs[outcome].to_numpy())
