"""The pooled within-ad test under every choice of embedding, n-gram size and statistic."""

from typing import Any

import polars as pl

from agelens import progress
from agelens.stats.cells import POOLED, WithinAdCell
from agelens.stats.design import one_thread
from agelens.stats.results import Term

STATISTICS = ("p50", "p95", "max")
SCHEMA: dict[str, Any] = {
    "embedding": pl.String,
    "ngram_size": pl.Int32,
    **dict.fromkeys(["statistic", "term", "status"], pl.String),
    **dict.fromkeys(["estimate", "ci_low", "ci_high", "p_value", "p_adjusted"], pl.Float64),
    "is_finding": pl.Boolean,
}


def specification_curve(
    pairs: pl.DataFrame, scores: pl.DataFrame, terms: list[Term], facts: pl.DataFrame
) -> pl.DataFrame:
    """`pairs` is the baseline's part of estimation_sample, whose regressors are replaced from `scores`."""
    names = [term.name for term in terms]
    pairs = pairs.drop(names).sort("ad_id", "application_id", "reference_application_id")
    callbacks = pairs["callback"].to_numpy(), pairs["reference_callback"].to_numpy()
    choices = sorted(scores.partition_by("embedding", "ngram_size", as_dict=True).items())
    rows = []
    with one_thread(), progress.step("Specification curve", len(choices)) as advance:
        for (embedding, size), chosen in choices:
            for statistic in STATISTICS:
                wide = chosen.pivot("stereotype", index="ad_id", values=f"{statistic}_z")
                scored = pairs.join(wide, on="ad_id", how="left", maintain_order="left").with_columns(
                    has_regressors=pl.all_horizontal(pl.nth(range(pairs.width, pairs.width + len(names))).is_not_null())
                )
                fit = WithinAdCell(POOLED, scored, terms, facts).fit(*callbacks)
                choice = {"embedding": embedding, "ngram_size": size, "statistic": statistic}
                rows += [[(choice | vars(each))[column] for column in SCHEMA] for each in fit.terms]
            advance(1)
    return pl.DataFrame(rows, SCHEMA, orient="row")
