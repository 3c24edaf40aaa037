"""How often each test rejects on the user's own data, once the groups are shuffled within ads.

Shuffling keeps how many applicants each ad called, and so any link between wording and callbacks. It removes all
discrimination, so every rejection is false. It removes confounding too, and so cannot show that a study has none.
"""

from collections import Counter
from dataclasses import replace

import numpy as np
import polars as pl

from agelens import progress
from agelens.stats.cells import POOLED, WithinAdCell, controls_of, probit_cells, units_of
from agelens.stats.design import one_thread
from agelens.stats.results import Term
from agelens.stats.verdict import LEVEL, Verdict
from agelens.stats.verdict_sample import Sample

SCHEMA = {"test": pl.String, "term": pl.String, "n_tests": pl.Int64, "n_rejections": pl.Int64}


def pairs_placebo(
    pairs: pl.DataFrame, terms: list[Term], facts: pl.DataFrame, n_shuffles: int, seed: int
) -> pl.DataFrame:
    """`pairs` is the baseline's part of estimation_sample."""
    if pairs.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    # Sorted by content, so that the order of rows in the files plays no part.
    pairs = pairs.sort(
        "ad_id", "pooled_cell", "cell", *controls_of(pairs), "application_id", "reference_application_id"
    )
    ids = np.concatenate([pairs["application_id"], pairs["reference_application_id"]])
    _, first, applicant_of = np.unique(ids, return_index=True, return_inverse=True)
    units = np.tile(units_of(pairs), 2)[first]
    callbacks = np.concatenate([pairs["callback"], pairs["reference_callback"]])[first]
    places, shuffled = np.lexsort((first, units)), callbacks[np.lexsort((callbacks, units))]

    cells, pooled = list(probit_cells(pairs, terms, "against_older")), WithinAdCell(POOLED, pairs, terms, facts)
    random = np.random.default_rng(seed)
    tests: Counter[tuple[str, str]] = Counter()
    rejections: Counter[tuple[str, str]] = Counter()
    with one_thread(), progress.step("Placebo", n_shuffles) as advance:
        for _ in range(n_shuffles):
            # Shuffling an ad's callbacks is the same as shuffling its applicants' groups.
            callbacks[places] = shuffled[np.lexsort((random.random(len(shuffled)), units[places]))]
            other, reference = np.split(callbacks[applicant_of], 2)
            probits = [each for cell in cells for each in cell.fit(reference > other).terms]
            within = pooled.fit(other, reference, with_intervals=False).terms
            for test, estimates in (("probit", probits), ("within_ad", within)):
                for each in estimates:
                    if each.p_value is not None:
                        tests[test, each.term] += 1
                        rejections[test, each.term] += each.p_value < LEVEL
            advance(1)
    return pl.DataFrame([(*key, n, rejections[key]) for key, n in tests.items()], SCHEMA, orient="row")


def verdict_placebo(
    rows: pl.DataFrame, values: pl.DataFrame, terms: pl.DataFrame, n_shuffles: int, seed: int
) -> pl.DataFrame:
    """The first three arguments are those of `Sample.of`. With one group an ad, the groups are shuffled across ads."""
    if rows.is_empty() or terms.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    random, outcomes = np.random.default_rng(seed), []
    with one_thread(), progress.step("Placebo of the verdict", n_shuffles) as advance:
        sample = Sample.of(rows, values, terms)
        part = sample.part()
        applications, called = part.applications, part.called
        for _ in range(n_shuffles):
            if sample.has_ad_effects:  # the rows are in the order of their ads
                outcomes.append(part.verdict.named(called[np.lexsort((random.random(len(called)), applications.ads))]))
            else:
                shuffled = replace(applications, is_other=random.permutation(applications.is_other))
                outcomes.append(Verdict(shuffled, has_ad_effects=False).named(called))
            advance(1)
    tested, named = np.array(outcomes).swapaxes(0, 1)
    counts = [
        ("verdict", term, tested[:, at].sum(), named[:, at].sum()) for at, term in enumerate(sample.terms[: len(terms)])
    ]
    counts.append(("whole_verdict", "any", tested.any(axis=1).sum(), named.any(axis=1).sum()))
    return pl.DataFrame(counts, SCHEMA, orient="row").filter(pl.col("n_tests") > 0)
