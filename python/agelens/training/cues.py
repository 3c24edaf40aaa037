"""Fits the sentence model of macros/demands/cues.sql, for one label at a time.

A passage has the label if any one of its cues does, and nobody says which. So the fit alternates between a logistic
regression on cues and choosing each marked passage's likeliest cues (multiple-instance learning).
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

# A larger scale lets a place's weights grow further under the one penalty.
SCALES = {
    **dict.fromkeys(["cue", "word"], 2.0),
    **dict.fromkeys(["previous", "next"], 1.2),
    **dict.fromkeys(["near", "before", "after"], 0.7),
    **dict.fromkeys(["earlier", "around"], 0.5),
}
CUE_PENALTY, CONTEXT_PENALTY = 2.0, 1.0
MIN_CUE_WEIGHT = 1.3
MIN_WEIGHT = 0.1
MAX_WEIGHTS = 1500  # for each label, which keeps a model small enough to read
ROUNDS = 3
NEARLY_LIKELIEST = 0.2  # in log odds

PLACE_SCALE = pl.col("place").replace_strict(SCALES)

Flags = NDArray[np.bool_]
Scores = NDArray[np.float64]


@dataclass(frozen=True)
class Occurrences:
    """Each place where a cue stands in a passage."""

    passages: NDArray[np.int64]
    cues: pl.Series
    matrix: sparse.csr_array
    features: pl.DataFrame  # cue, place, word and scale of each column

    @classmethod
    def of(cls, rows: pl.DataFrame, scale: pl.Expr = PLACE_SCALE) -> "Occurrences":
        """`rows` has passage, position, stem (the cue's), and a feature's cue, place and word."""
        occurrence, feature = ["passage", "position"], ["cue", "place", "word"]
        found = rows.select(*occurrence, "stem").unique().sort(occurrence).with_row_index("row")
        features = rows.select(feature).unique().sort(feature).with_columns(scale=scale).with_row_index("column")
        cells = rows.join(found, on=occurrence).join(features, on=feature, nulls_equal=True)
        values = cells["scale"].to_numpy()
        places = (cells["row"].cast(pl.Int32).to_numpy(), cells["column"].cast(pl.Int32).to_numpy())
        matrix = sparse.csr_array((values, places), shape=(len(found), len(features)))
        return cls(found["passage"].to_numpy(), found["stem"], matrix, features.drop("column"))

    def likeliest(self, log_odds: Scores, n_passages: int) -> Scores:
        """Each passage's highest log odds, or minus infinity where it has no cue."""
        highest = np.full(n_passages, -np.inf)
        np.maximum.at(highest, self.passages, log_odds)
        return highest


@dataclass(frozen=True)
class Fit:
    cues: list[str]
    coefficients: Scores
    intercept: float

    def log_odds(self, found: Occurrences) -> Scores:
        is_cue = found.cues.is_in(self.cues).to_numpy()
        return np.where(is_cue, found.matrix @ self.coefficients + self.intercept, -np.inf)

    def weights(self, found: Occurrences) -> pl.DataFrame:
        """The intercept is part of each cue's own weight."""
        is_cue = (pl.col("place") == "cue") & pl.col("cue").is_in(self.cues)
        weight = pl.lit(self.coefficients) * pl.col("scale")
        weights = found.features.with_columns(weight=weight + is_cue * self.intercept)
        return weights.filter(is_cue | (weight != 0)).drop("scale")


def choose_cues(bags: sparse.csr_array, stems: pl.Series, is_marked: Flags) -> list[str]:
    """The stems that a lasso keeps, when each is scaled by how much commoner it is in marked passages."""
    marked, others = (bags[rows].sum(axis=0) + 0.5 for rows in (is_marked, ~is_marked))
    ratios = np.log(marked / marked.sum()) - np.log(others / others.sum())
    lasso = LogisticRegression(l1_ratio=1, C=1 / CUE_PENALTY, solver="liblinear", random_state=0, tol=1e-3)
    weights = lasso.fit(bags @ sparse.diags_array(ratios), is_marked).coef_[0] * ratios
    return stems.filter((weights > MIN_CUE_WEIGHT) & (ratios > 0)).to_list()


def fit(
    found: Occurrences,
    cues: list[str],
    is_marked: Flags,
    is_used: Flags,
    min_weight: float = MIN_WEIGHT,
    max_weights: int = MAX_WEIGHTS,
) -> Fit:
    """`is_marked` and `is_used` have one value for each passage."""
    is_candidate = found.cues.is_in(cues).to_numpy() & is_used[found.passages]
    is_positive = is_marked[found.passages]
    columns = np.arange(found.matrix.shape[1])

    def regression(rows: Flags) -> Fit:
        # A row with no feature stands for the passages without a cue, so that there is always an unmarked one.
        matrix = sparse.vstack([found.matrix[rows][:, columns], sparse.csr_array((1, len(columns)))], format="csr")
        model = LogisticRegression(C=1 / CONTEXT_PENALTY, solver="liblinear", random_state=0, tol=1e-3)
        model.fit(matrix, np.append(is_positive[rows], False))
        coefficients = np.zeros(found.matrix.shape[1])
        coefficients[columns] = model.coef_[0]
        return Fit(cues, coefficients, float(model.intercept_[0]))

    rows = is_candidate
    fitted = regression(rows)
    for _ in range(ROUNDS):
        log_odds = fitted.log_odds(found)
        is_likeliest = log_odds >= found.likeliest(log_odds, len(is_marked))[found.passages] - NEARLY_LIKELIEST
        rows = is_candidate & (is_likeliest | ~is_positive)
        fitted = regression(rows)

    sizes = np.abs(fitted.coefficients) * found.features["scale"].to_numpy()
    columns = np.argsort(-sizes, kind="stable")[: np.clip((sizes >= min_weight).sum(), 1, max_weights)]
    return regression(rows)
