"""Which of an ad's applicants are called, given how many are: the distribution behind the conditional logit.

Listing the subsets would take too long for large ads. By the discrete Fourier transform, independent 0/1 draws with a
fixed total are exactly a mixture of a few sets of independent draws with complex chances, and those have plain moments.
"""

import numpy as np
from scipy.special import expit, logit

from agelens.stats.results import Floats


class GivenTotal:
    """`log_odds` has one row per ad and one column per applicant. No total may be none or all of them."""

    def __init__(self, log_odds: Floats, totals: Floats) -> None:
        size = log_odds.shape[1]
        # An ad's level makes no difference. This one makes its total likely, which keeps the sums below accurate.
        level = logit(totals / size) - log_odds.mean(axis=1)
        levelled = log_odds + level[:, None]
        # An odd number of angles leaves out -1, at which a factor can vanish. Half of them mirror the others.
        n_angles = size if size % 2 else size + 1
        turns = np.exp(2j * np.pi * np.arange(n_angles // 2 + 1) / n_angles)

        called = expit(levelled)[:, None, :]
        turned = called * turns[:, None]
        factors = 1 - called + turned
        weights = factors.prod(axis=2) * (turns ** -np.arange(size)[:, None])[totals.astype(int)]
        weights[:, 1:] *= 2
        chance_of_total = weights.real.sum(axis=1) / n_angles

        self._weights = (weights / (n_angles * chance_of_total[:, None]))[:, None, :]
        self._chances = turned / factors
        self.log_normaliser = np.log(chance_of_total) + np.logaddexp(0, levelled).sum(axis=1) - level * totals
        self.mean = self._mixed(self._chances)
        self._deviations = self._chances - self.mean[:, None, :]
        self._variances = self._chances * (1 - self._chances)

    def covariance(self) -> Floats:
        between = ((self._deviations.mT * self._weights) @ self._deviations).real
        return between + self._mixed(self._variances)[:, None, :] * np.eye(self.mean.shape[1])

    def skew(self, forms: Floats) -> Floats:
        """The mean of u * (u'Qu), for deviations u from the mean and each ad's symmetric Q in `forms`."""
        deviations, variances = self._deviations, self._variances
        formed, diagonal = deviations @ forms, np.diagonal(forms, axis1=1, axis2=2)[:, None, :]
        squares = (deviations * formed + variances * diagonal).sum(axis=2, keepdims=True)
        return self._mixed(deviations * squares + variances * (2 * formed + (1 - 2 * self._chances) * diagonal))

    def _mixed(self, values: np.ndarray) -> Floats:
        return (self._weights @ values)[:, 0].real
