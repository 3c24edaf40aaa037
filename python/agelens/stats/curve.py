"""The pooled verdict under each of several measures."""

from collections.abc import Callable
from itertools import chain
from threading import Lock
from typing import Any

import polars as pl

from agelens.side_by_side import side_by_side
from agelens.stats.verdict_sample import Sample, fits_at_once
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
    reading = Lock()  # `values_of` may use a database connection

    def fit(measure: str) -> list[tuple]:
        own_terms = terms.filter(measure=measure)
        with reading:
            values = values_of(measure)
        sample = Sample.of(rows, values, own_terms)
        part = sample.part()
        results = part.verdict.fit(part.called)
        odds, margin = results.odds, results.odds_margin
        numbers = [odds, odds - margin, odds + margin, results.p_values, results.p_adjusted]
        return [
            (measure, term, results.status[at], *(number(each[at]) for each in numbers), bool(results.is_named[at]))
            for at, term in enumerate(sample.terms[: len(own_terms)])
        ]

    measures = sorted(set(terms["measure"])) if len(rows) else []
    found = side_by_side("Specification curve", fit, measures, fits_at_once(rows))
    return pl.DataFrame(list(chain(*found)), SCHEMA, orient="row")
