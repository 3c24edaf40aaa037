"""The second test of a verdict, which assumes neither independent ads nor that discrimination acts on the odds.

Among ads with any callback, it is a binomial logit of the reference applicants' share of the callbacks. Its errors are
a jackknife over employers, because the plain sandwich rejects too often when a few employers hold many ads.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, stdtr

from agelens.stats.design import Regressors, design_of
from agelens.stats.firth import Counts
from agelens.stats.logit import fit_logit
from agelens.stats.results import Floats

# Keeps a control level with one outcome finite, and is too small to move a score's coefficient.
RIDGE = 1e-4


def confirm(counts: Counts, regressors: Regressors, employers: NDArray[np.int64]) -> dict[str, tuple[float, float]]:
    """Each term's coefficient and p-value."""
    rows = counts.called > 0
    counts, employers, design = counts[rows], employers[rows], design_of(regressors[rows])
    matrix, offset = design.matrix, np.log(counts.n_reference / counts.n_other)

    successes, trials = counts.reference_called.astype(float), counts.called.astype(float)
    coefficients = fit_logit(matrix, successes[:, None], trials[:, None], offset[:, None], RIDGE)
    if coefficients is None:
        return {}

    share = expit(offset + matrix @ coefficients)
    residuals, weights = successes - trials * share, trials * share * (1 - share)
    information = (matrix.T * weights) @ matrix + RIDGE * np.eye(len(coefficients))
    errors, n_clusters = jackknife_errors(matrix, residuals[:, None], weights, information, usable_clusters(employers))
    p_values = 2 * stdtr(n_clusters - 1, -np.abs(coefficients / errors[:, 0]))
    return {name: (float(coefficients[at]), float(p_values[at])) for name, at in design.columns.items()}


def usable_clusters(employers: NDArray[np.int64]) -> NDArray[np.int64]:
    """Where all ads share one employer, each is a cluster of its own."""
    return employers if len(np.unique(employers)) > 1 else np.arange(len(employers))


def jackknife_errors(
    matrix: Floats, residuals: Floats, weights: Floats, information: Floats, clusters: NDArray[np.int64]
) -> tuple[Floats, int]:
    """From one Newton step without each cluster: an error for each coefficient and column of `residuals`.

    Also gives the number of clusters. Clusters of one size are solved together.
    """
    sizes = np.bincount(clusters)[clusters]
    order = np.lexsort((clusters, sizes))
    inverse = np.linalg.inv(information)
    shifts = []
    for size in np.unique(sizes):
        rows = order[sizes[order] == size].reshape(-1, size)
        blocks, own = matrix[rows], residuals[rows]
        if size < len(information):  # Woodbury's identity makes it a system of the cluster's size
            spread = blocks @ inverse
            leverage = weights[rows][..., None] * (spread @ blocks.mT)
            shifts.append(spread.mT @ np.linalg.solve(np.eye(size) - leverage, own))
        else:
            rest = information - blocks.mT @ (weights[rows][..., None] * blocks)
            shifts.append(np.linalg.solve(rest, blocks.mT @ own))
    n_clusters = sum(map(len, shifts))
    return np.sqrt(sum((each**2).sum(axis=0) for each in shifts) * (n_clusters - 1) / n_clusters), n_clusters
