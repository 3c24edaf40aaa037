"""The verdict for all applications, and for each arm and cell, as rows."""

from functools import partial
from typing import Any

import numpy as np
import polars as pl

from agelens.side_by_side import side_by_side
from agelens.stats.cells import POOLED
from agelens.stats.results import FITS, Dropped
from agelens.stats.verdict import LEVEL, Results, holm
from agelens.stats.verdict_sample import Part, Sample, fits_at_once

_NUMBERS = ["points", "points_margin", "odds", "odds_margin", "p_value", "p_adjusted", "detectable"]
_TERM: dict[str, Any] = {
    **dict.fromkeys(["term", "status"], pl.String),
    **dict.fromkeys(["is_index", "is_dummy", "is_named"], pl.Boolean),
    **dict.fromkeys(_NUMBERS, pl.Float64),
}
SCHEMA: dict[str, Any] = {
    **dict.fromkeys(["cell", "cell_kind", "clustered_by"], pl.String),
    **dict.fromkeys(["n", "n_ads", "n_applications", "n_clusters"], pl.Int64),
    "has_ad_effects": pl.Boolean,
    "index_sd": pl.Float64,
    **dict.fromkeys(["controls", "traits"], pl.List(pl.String)),
    "terms": pl.List(pl.Struct(_TERM)),
    "dropped": FITS["dropped"],
}


def fit_verdicts(rows: pl.DataFrame, values: pl.DataFrame, terms: pl.DataFrame) -> pl.DataFrame:
    """One row per cell, with its terms and exclusions as lists. The arguments are those of `Sample.of`."""
    if rows.is_empty() or terms.is_empty():
        return pl.DataFrame(schema=SCHEMA)
    sample = Sample.of(rows, values, terms)
    cells = [(POOLED, "pooled", sample.rows["arm"].is_not_null().to_numpy()), *sample.parts()]
    # A cell may be a whole arm, and a lone arm is the whole study. Such a fit is made, and counted as a test, once.
    keys = [np.packbits(is_inside).tobytes() for _, _, is_inside in cells]
    distinct = {key: cell for key, cell in zip(keys, cells, strict=True) if key != keys[0]}
    insides = [None, *(is_inside for _, _, is_inside in distinct.values())]
    fitted = side_by_side("Verdict", partial(_fit, sample), insides, fits_at_once(rows))
    fits = dict(zip([keys[0], *distinct], fitted, strict=True))

    pooled, *parts = (results for _, results in fits.values())
    by_part = np.array([results.p_values for results in parts]).reshape(len(parts), len(sample.terms))
    adjusted = dict(zip(fits, [pooled.p_adjusted, *np.array([holm(each) for each in by_part.T]).T], strict=True))
    is_dummy = [*sample.applications.is_dummy, False]
    found = []
    for key, (name, kind, _) in zip(keys, cells, strict=True):
        described, results = fits[key]
        numbers = [results.points, results.points_margin, results.odds, results.odds_margin, results.p_values]
        numbers += [adjusted[key], results.detectable]
        entries = [
            {
                "term": term,
                "status": results.status[at],
                "is_index": at == len(terms),
                "is_dummy": bool(is_dummy[at]),
                "is_named": bool(pooled.is_named[at] and adjusted[key][at] < LEVEL),
                **{column: number(each[at]) for column, each in zip(_NUMBERS, numbers, strict=True)},
            }
            for at, term in enumerate(sample.terms)
        ]
        found.append({"cell": name, "cell_kind": kind, "terms": entries, **described})
    return pl.DataFrame(found, SCHEMA)


def number(value: float) -> float | None:
    return float(value) if np.isfinite(value) else None


def _fit(sample: Sample, is_inside: np.ndarray | None) -> tuple[dict[str, Any], Results]:
    part = sample.part(is_inside)
    results = part.verdict.fit(part.called)
    return _described(sample, part, results), results


def _described(sample: Sample, part: Part, results: Results) -> dict[str, Any]:
    statuses = zip(sample.terms, results.status, strict=True)
    untested = [Dropped("term", status, 1, term) for term, status in statuses if status not in ("ok", "too_few_ads")]
    return {
        "n": results.n_informative,
        "n_ads": len(np.unique(part.applications.ads)),
        "n_applications": len(part.called),
        "n_clusters": part.verdict.n_clusters,
        "clustered_by": part.clustered_by,
        "has_ad_effects": sample.has_ad_effects,
        "index_sd": sample.index_sd,
        "controls": part.verdict.controls.used,
        "traits": part.verdict.controls.traits,
        "dropped": [vars(each) for each in part.dropped + untested],
    }
