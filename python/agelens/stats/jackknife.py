"""Errors from one Newton step without each cluster. The plain sandwich rejects too often when a few clusters are large."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from agelens.stats.results import Floats

# Leaving a trace of the cluster in keeps the step defined where a control's level occurs in that cluster alone.
LEFT_OUT = 1 - 1e-8
# A coefficient whose influence grows this much without some cluster rests on that cluster alone.
MAX_INFLATION = 1e4


class Jackknife:
    """For the last `n_tested` columns of a fit whose information is `matrix.T @ weighted`, with inverse `bread`."""

    def __init__(
        self, matrix: Floats, weighted: Floats, bread: Floats, clusters: NDArray[np.int64], n_tested: int
    ) -> None:
        _, clusters, counts = np.unique(clusters, return_inverse=True, return_counts=True)
        self.n_clusters = len(counts)
        order = np.argsort(clusters, kind="stable")
        starts = np.concatenate([[0], counts.cumsum()])
        spread = matrix @ bread
        direct = spread[:, -n_tested:]

        self._influence = np.empty_like(direct)
        for size in np.unique(counts):
            rows = order[starts[:-1][counts == size, None] + np.arange(size)]
            if size < len(bread):  # Woodbury's identity makes it a system of the cluster's size
                leverage = spread[rows] @ weighted[rows].mT
                self._influence[rows] = np.linalg.solve(np.eye(size) - LEFT_OUT * leverage, direct[rows])
            else:
                rest = np.eye(len(bread)) - LEFT_OUT * weighted[rows].mT @ spread[rows]
                self._influence[rows] = spread[rows] @ np.linalg.inv(rest)[:, :, -n_tested:]
        self._is_fragile = np.abs(self._influence).max(axis=0) > MAX_INFLATION * np.abs(direct).max(axis=0)
        self._order, self._starts = order, starts

    def errors(self, residuals: Floats) -> Floats:
        """NaN for a coefficient that rests on one cluster."""
        shifts = csr_array((residuals[self._order], self._order, self._starts)) @ self._influence
        variances = np.einsum("gk,gk->k", shifts, shifts) * (self.n_clusters - 1) / self.n_clusters
        return np.where(self._is_fragile, np.nan, np.sqrt(variances))
