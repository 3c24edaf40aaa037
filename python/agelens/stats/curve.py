"""The pooled verdict under each of several measures."""

from collections.abc import Callable
from typing import Any

import polars as pl

from agelens import progress
from agelens.stats.design import one_thread
from agelens.stats.verdict_sample import Sample
from agelens.stats.verdict_table import number

SCHEMA: dict[str, Any] = {
    **dict.fromkeys(["measure", "term", "status"], pl.String),
    **dict.fromkeys(["estimate", "ci_low", "ci_high", "p_value", "p_adjusted"], pl.Float64),
    "is_finding": pl.Boolean,
}


def specification_curve(
    rows: pl.DataFrame, terms: pl.DataFrame, values_of: Callable[[str], pl.DataFrame]
) -> pl.DataFrame:
    """`terms` has each measure's terms, and `values_of` gives one measure's values. See `Sample.of`."""
    found = []
    measures = sorted(terms.partition_by("measure", as_dict=True).items()) if len(rows) else []
    with one_thread(), progress.step("Specification curve", len(measures)) as advance:
        for (measure,), own_terms in measures:
            sample = Sample.of(rows, values_of(str(measure)), own_terms)
            part = sample.part()
            results = part.verdict.fit(part.called)
            for at, term in enumerate(sample.terms[: len(own_terms)]):
                odds, margin = results.odds[at], results.odds_margin[at]
                numbers = map(
                    number, (odds, odds - margin, odds + margin, results.p_values[at], results.p_adjusted[at])
                )
                found.append((measure, term, results.status[at], *numbers, bool(results.is_named[at])))
            advance(1)
    return pl.DataFrame(found, SCHEMA, orient="row")
