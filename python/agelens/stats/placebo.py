"""How often each test rejects on the user's own data, once the groups are shuffled within ads.

Shuffling keeps how many applicants each ad called, and so any link between wording and callbacks. It removes all
discrimination. Every rejection is therefore false.
"""

from collections import Counter

import numpy as np
import polars as pl

from agelens import progress
from agelens.stats.cells import POOLED, WithinAdCell, controls_of, probit_cells, units_of
from agelens.stats.design import one_thread
from agelens.stats.results import Term
from agelens.stats.within_ad import LEVEL

SCHEMA = {"test": pl.String, "term": pl.String, "n_tests": pl.Int64, "n_rejections": pl.Int64}


def run_placebo(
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
    places, dealt = np.lexsort((first, units)), callbacks[np.lexsort((callbacks, units))]

    cells, pooled = list(probit_cells(pairs, terms, "against_older")), WithinAdCell(POOLED, pairs, terms, facts)
    random = np.random.default_rng(seed)
    tests: Counter[tuple[str, str]] = Counter()
    rejections: Counter[tuple[str, str]] = Counter()
    with one_thread(), progress.step("Placebo", n_shuffles) as advance:
        for _ in range(n_shuffles):
            # Dealing an ad's callbacks out again is the same as dealing out its applicants' groups.
            callbacks[places] = dealt[np.lexsort((random.random(len(dealt)), units[places]))]
            other, reference = np.split(callbacks[applicant_of], 2)
            probits = [each for cell in cells for each in cell.fit(reference > other).terms]
            within = pooled.fit(other, reference, with_intervals=False).terms
            for test, estimates in (("probit", probits), ("within_ad", within), ("verdict", within)):
                for each in estimates:
                    if each.p_value is not None:
                        tests[test, each.term] += 1
                        rejections[test, each.term] += (
                            bool(each.is_finding) if test == "verdict" else each.p_value < LEVEL
                        )
            advance(1)
    return pl.DataFrame([(*key, n, rejections[key]) for key, n in tests.items()], SCHEMA, orient="row")
