"""Errors from one Newton step without each cluster. The plain sandwich rejects too often when a few clusters are large."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from agelens.stats.results import Floats

# Leaving a trace of the cluster in keeps the step defined where a control's level occurs in that cluster alone.
LEFT_OUT = 1 - 1e-8
# A coefficient whose influence grows this much without some cluster rests on that cluster alone.
MAX_INFLATION = 1e4
BATCH_ROWS = 1000  # which stay in the processor's cache


class Jackknife:
    """For the last `n_tested` columns of a fit whose `information` is `matrix.T @ weighted`, but for any ridge."""

    def __init__(
        self, matrix: Floats, weighted: Floats, information: Floats, clusters: NDArray[np.int64], n_tested: int
    ) -> None:
        counts = np.unique(clusters, return_counts=True)[1]
        self.n_clusters = len(counts)
        self._order, self._starts = np.argsort(clusters, kind="stable"), np.concatenate([[0], counts.cumsum()])
        bread, tested = np.linalg.inv(information), np.eye(len(information))[:, -n_tested:]
        direct = matrix @ (bread @ tested)

        self._influence = np.empty_like(direct)
        for rows in self._batches(counts):
            own = matrix[rows]
            own_weighted = own if weighted is matrix else weighted[rows]
            if (size := rows.shape[1]) < len(bread):  # Woodbury's identity makes it a system of the cluster's size
                leverage = (own.reshape(rows.size, -1) @ bread).reshape(own.shape) @ own_weighted.mT
                self._influence[rows] = np.linalg.solve(np.eye(size) - LEFT_OUT * leverage, direct[rows])
            else:
                self._influence[rows] = own @ np.linalg.solve(information - LEFT_OUT * (own_weighted.mT @ own), tested)
        self._is_fragile = np.abs(self._influence).max(axis=0) > MAX_INFLATION * np.abs(direct).max(axis=0)

    def _batches(self, counts: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
        """The rows of some clusters of one size, with a line for each cluster."""
        for size in np.unique(counts):
            rows = self._order[self._starts[:-1][counts == size, None] + np.arange(size)]
            yield from np.array_split(rows, min(len(rows), math.ceil(rows.size / BATCH_ROWS)))

    def errors(self, residuals: Floats) -> Floats:
        """NaN for a coefficient that rests on one cluster."""
        shifts = csr_array((residuals[self._order], self._order, self._starts)) @ self._influence
        variances = np.einsum("gk,gk->k", shifts, shifts) * (self.n_clusters - 1) / self.n_clusters
        return np.where(self._is_fragile, np.nan, np.sqrt(variances))
