"""What a fit gives back, and the table that holds many."""

from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Term:
    name: str
    is_stereotype: bool = True
    is_dummy: bool = False


@dataclass
class Estimate:
    term: str
    status: str = "ok"
    estimate: float | None = None
    std_error: float | None = None
    ci_low: float | None = None
    ci_high: float | None = None
    p_value: float | None = None
    p_adjusted: float | None = None


@dataclass(frozen=True)
class Dropped:
    unit: str
    reason: str
    n: int
    term: str | None = None


@dataclass
class Fit:
    status: str
    n: int
    n_clusters: int
    baseline_rate: float | None = None
    log_likelihood: float | None = None
    pseudo_r2: float | None = None
    is_reliable: bool | None = None
    joint_p_value: float | None = None
    terms: list[Estimate] = field(default_factory=list)
    dropped: list[Dropped] = field(default_factory=list)


_TERM: dict[str, Any] = {
    **dict.fromkeys(["term", "status"], pl.String),
    **dict.fromkeys(["estimate", "std_error", "ci_low", "ci_high", "p_value", "p_adjusted"], pl.Float64),
    "term_order": pl.Int32,
}
FITS: dict[str, Any] = {
    **dict.fromkeys(["spec", "outcome", "cell", "status"], pl.String),
    **dict.fromkeys(["n", "n_clusters"], pl.Int64),
    **dict.fromkeys(["baseline_rate", "log_likelihood", "pseudo_r2", "joint_p_value"], pl.Float64),
    "is_reliable": pl.Boolean,
    "terms": pl.List(pl.Struct(_TERM)),
    "dropped": pl.List(pl.Struct({"unit": pl.String, "reason": pl.String, "n": pl.Int64, "term": pl.String})),
}


def as_row(spec: str, outcome: str, cell: str, fit: Fit) -> dict[str, object]:
    terms = [vars(term) | {"term_order": order} for order, term in enumerate(fit.terms, 1)]
    nested = {"terms": terms, "dropped": [vars(dropped) for dropped in fit.dropped]}
    return {"spec": spec, "outcome": outcome, "cell": cell} | vars(fit) | nested


def normal_density(x: Floats) -> Floats:
    return np.exp(-0.5 * x * x) / np.sqrt(2 * np.pi)


def adjust(estimates: list[Estimate], terms: list[Term]) -> None:
    """Sets p_adjusted over the stereotype terms of one fit: Benjamini-Hochberg, the paper's Simes procedure."""
    from scipy.stats import false_discovery_control

    family = {term.name for term in terms if term.is_stereotype}
    tested = [each for each in estimates if each.term in family and each.p_value is not None and isfinite(each.p_value)]
    for each, adjusted in zip(tested, false_discovery_control([each.p_value for each in tested]), strict=True):
        each.p_adjusted = float(adjusted)
