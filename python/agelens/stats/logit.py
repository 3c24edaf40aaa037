"""A binomial logit with offsets and a small ridge."""

import numpy as np
from scipy.special import expit

from agelens.stats.results import Floats


def fit_logit(matrix: Floats, successes: Floats, trials: Floats, offsets: Floats, ridge: float) -> Floats | None:
    """The coefficients, or None without convergence. Each row of `matrix` has a row of counts, one for each offset."""
    from scipy.optimize import minimize

    def loss_and_gradient(coefficients: Floats) -> tuple[float, Floats]:
        index = offsets + (matrix @ coefficients)[:, None]
        loss = (trials * np.logaddexp(0, index) - successes * index).sum() + ridge * coefficients @ coefficients / 2
        return loss, (trials * expit(index) - successes).sum(axis=1) @ matrix + ridge * coefficients

    def hessian(coefficients: Floats) -> Floats:
        share = expit(offsets + (matrix @ coefficients)[:, None])
        return (matrix.T * (trials * share * (1 - share)).sum(axis=1)) @ matrix + ridge * np.eye(len(coefficients))

    start, options = np.zeros(matrix.shape[1]), {"gtol": 1e-7, "initial_trust_radius": 10}
    found = minimize(loss_and_gradient, start, method="trust-exact", jac=True, hess=hessian, options=options)
    # Status 2: what the next step would gain is lost in rounding.
    return found.x if found.status in (0, 2) else None
