"""From regressors and controls to a design matrix of full rank."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from agelens.stats.results import Dropped, Floats, Term

# A column is collinear when the columns before it leave less than this share of its variance.
COLLINEAR_BELOW = 1e-9


@dataclass(frozen=True)
class Regressors:
    """Arrays with one row per observation. A category is held as integer codes."""

    terms: list[Term]
    values: Floats
    controls: dict[str, NDArray]

    @classmethod
    def of(cls, frame: pl.DataFrame, terms: list[Term], controls: list[str]) -> Self:
        values = np.column_stack([frame[term.name].cast(pl.Float64).to_numpy() for term in terms])
        return cls(terms, values, {name: control_array(frame[name]) for name in controls})

    def __getitem__(self, rows: NDArray) -> "Regressors":
        return Regressors(self.terms, self.values[rows], {name: column[rows] for name, column in self.controls.items()})


def one_thread() -> threadpool_limits:
    """These matrices are too small to gain from threads, and one thread always adds in one order."""
    import scipy.linalg  # noqa: F401  (it brings its own BLAS, which must be loaded to be limited)

    return threadpool_limits(1)


def codes(column: pl.Series) -> NDArray[np.int64]:
    """From 0 in sorted order, and -1 where missing."""
    return column.rank("dense").fill_null(0).to_numpy().astype(np.int64) - 1


def is_category(column: NDArray) -> bool:
    return column.dtype.kind == "i"


def control_array(column: pl.Series) -> NDArray:
    return codes(column) if column.dtype == pl.String else column.cast(pl.Float64).to_numpy()


@dataclass(frozen=True)
class Design:
    matrix: Floats  # the intercept, then terms, then controls
    columns: dict[str, int]  # of the terms that stayed
    dropped: list[Dropped]


def design_of(regressors: Regressors) -> Design:
    """Constant and collinear columns go. Of a control and a score that are collinear, the control goes."""
    names = ["intercept", *(term.name for term in regressors.terms)]
    blocks = [np.ones((len(regressors.values), 1)), regressors.values]
    for name, column in regressors.controls.items():
        if is_category(column):
            levels = np.flatnonzero(np.bincount(column))
            blocks.append(column[:, None] == levels[min(1, len(levels) - 1) :])
        else:
            # No reported number depends on a control's scale, but the conditioning of Newton's steps does.
            blocks.append(((column - column.mean()) / (column.std() or 1))[:, None])
        names += [name] * blocks[-1].shape[1]
    matrix = np.concatenate(blocks, axis=1, dtype=np.float64)

    is_constant = (matrix == matrix[0]).all(axis=0)
    kept = [0, *independent(centred_products(matrix), np.flatnonzero(~is_constant))]
    n_terms = len(regressors.terms)
    dropped = [
        Dropped(
            "term" if place <= n_terms else "control", "no_variation" if is_constant[place] else "collinear", 1, name
        )
        for place, name in enumerate(names)
        if place not in kept
    ]
    columns = {names[place]: at for at, place in enumerate(kept) if 0 < place <= n_terms}
    return Design(matrix[:, kept], columns, dropped)


def centred_products(matrix: Floats) -> Floats:
    centred = matrix - matrix.mean(axis=0)
    return centred.T @ centred


def independent(products: Floats, candidates: NDArray[np.intp]) -> list[int]:
    """Sweeps the correlation matrix from left to right. `products` is as from centred_products."""
    left = products[np.ix_(candidates, candidates)]
    scale = np.sqrt(np.diag(left))
    left /= np.outer(scale, scale)
    kept = []
    for at, place in enumerate(candidates):
        if left[at, at] > COLLINEAR_BELOW:
            kept.append(int(place))
            left -= np.outer(left[:, at], left[at] / left[at, at])
    return kept


def cluster_sums(rows: Floats, clusters: NDArray[np.int64]) -> Floats:
    """One row per cluster that is present."""
    order = np.argsort(clusters, kind="stable")
    return np.add.reduceat(rows[order], np.flatnonzero(np.diff(clusters[order], prepend=-1)))
