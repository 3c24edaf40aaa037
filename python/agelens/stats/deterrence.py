"""The paper's equations 1 to 7: stereotyped wording deters older applicants, which an experiment does not see.

An older applicant's chance of an offer falls from b to b·exp(-ηS) at an ad with score S ≥ 0. Applying costs c, so a
share Φ(x) applies, with x = -(c/b)·exp(ηS). `cost` is c/b.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from agelens.stats.results import Floats, normal_density


def _threshold(score: ArrayLike, eta: float, cost: float) -> Floats:
    return -cost * np.exp(eta * np.asarray(score, float))


def application_rate(score: ArrayLike, eta: float, cost: float) -> Floats:
    """The share of older people who apply. The young apply as at a score of 0."""
    return ndtr(_threshold(score, eta, cost))


def response(score: ArrayLike, eta: float, cost: float) -> Floats:
    """Equation 5: that share's derivative in the score."""
    x = _threshold(score, eta, cost)
    return eta * x * normal_density(x)


def response_change(score: ArrayLike, eta: float, cost: float) -> Floats:
    """The response's derivative in η. Equation 7 as printed is not this, and this is not always negative."""
    x = _threshold(score, eta, cost)
    return x * normal_density(x) * (1 + eta * np.asarray(score, float) * (1 - x * x))


def shortfalls(score: ArrayLike, eta: float, cost: float) -> tuple[Floats, Floats]:
    """Older people's shortfall in offers per application, which an experiment measures, and in hires."""
    offers = np.exp(-eta * np.asarray(score, float))
    return 1 - offers, 1 - offers * application_rate(score, eta, cost) / application_rate(0, eta, cost)
