"""The second test of a verdict, which assumes neither independent ads nor that discrimination acts on the odds.

Among ads with any callback, it is a binomial logit of the reference applicants' share of the callbacks. Its errors are
a jackknife over employers, because the plain sandwich rejects too often when a few employers hold many ads.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, stdtr

from agelens.stats.design import Regressors, design_of
from agelens.stats.firth import Counts
from agelens.stats.results import Floats

# Keeps a control level with one outcome finite, and is too small to move a score's coefficient.
RIDGE = 1e-4
MAX_STEPS = 60


def confirm(counts: Counts, regressors: Regressors, employers: NDArray[np.int64]) -> dict[str, tuple[float, float]]:
    """Each term's coefficient and p-value."""
    rows = counts.called > 0
    counts, employers, design = counts[rows], employers[rows], design_of(regressors[rows])
    if len(np.unique(employers)) < 2:
        employers = np.arange(len(employers))
    matrix, offset = design.matrix, np.log(counts.n_reference / counts.n_other)

    coefficients = np.zeros(matrix.shape[1])
    for _ in range(MAX_STEPS):
        share = expit(offset + matrix @ coefficients)
        residuals, weights = counts.reference_called - counts.called * share, counts.called * share * (1 - share)
        information = (matrix.T * weights) @ matrix + RIDGE * np.eye(len(coefficients))
        step = np.linalg.solve(information, residuals @ matrix - RIDGE * coefficients)
        if (longest := np.abs(step).max()) < 1e-7:
            break
        coefficients += step / max(1.0, longest)
    else:
        return {}

    shifts = _leave_one_out(matrix, residuals, weights, information, employers)
    errors = np.sqrt((shifts**2).sum(axis=0) * (len(shifts) - 1) / len(shifts))
    p_values = 2 * stdtr(len(shifts) - 1, -np.abs(coefficients / errors))
    return {name: (float(coefficients[at]), float(p_values[at])) for name, at in design.columns.items()}


def _leave_one_out(
    matrix: Floats, residuals: Floats, weights: Floats, information: Floats, clusters: NDArray[np.int64]
) -> Floats:
    """How far one Newton step without each cluster moves the coefficients. Clusters of one size go together."""
    sizes = np.bincount(clusters)[clusters]
    order = np.lexsort((clusters, sizes))
    inverse = np.linalg.inv(information)
    shifts = []
    for size in np.unique(sizes):
        rows = order[sizes[order] == size].reshape(-1, size)
        blocks, own = matrix[rows], residuals[rows][..., None]
        if size < len(information):  # Woodbury's identity makes it a system of the cluster's size
            spread = blocks @ inverse
            leverage = weights[rows][..., None] * (spread @ blocks.mT)
            shifts.append(spread.mT @ np.linalg.solve(np.eye(size) - leverage, own))
        else:
            rest = information - blocks.mT @ (weights[rows][..., None] * blocks)
            shifts.append(np.linalg.solve(rest, blocks.mT @ own))
    return np.concatenate(shifts)[..., 0]
