"""Every fit that the specifications ask for."""

from collections.abc import Callable, Iterator

import polars as pl

from agelens import progress
from agelens.stats.cells import POOLED, WithinAdCell, probit_cells, terms_of
from agelens.stats.design import one_thread
from agelens.stats.results import FITS, Fit, Term, as_row


def fit_all(
    pairs_of: Callable[[str], pl.DataFrame], specifications: pl.DataFrame, terms: pl.DataFrame, facts: pl.DataFrame
) -> pl.DataFrame:
    """One row per specification, outcome and cell. `facts` is from ad_facts.

    `pairs_of` gives one specification's part of estimation_sample, the whole of which may not fit in memory.
    """
    rows = []
    with one_thread(), progress.step("Fitting", len(specifications)) as advance:
        for spec, outcomes in specifications.sort("spec_order").select("spec", "outcomes").iter_rows():
            pairs = pairs_of(spec).sort("ad_id", "application_id", "reference_application_id")
            for outcome in outcomes if len(pairs) else []:
                rows += [as_row(spec, outcome, *found) for found in _fits(pairs, terms_of(terms, spec), outcome, facts)]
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
