"""The conditional likelihood of the within-ad test, with Firth's penalty.

Given how many of an ad's applicants were called, the number of reference applicants among them is noncentral
hypergeometric. That is an exponential family in the log odds ratio, so its cumulants give everything needed.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dpotrf, dtrtri
from scipy.special import chdtrc, gammaln

from agelens.stats.results import Z_95, Floats

MAX_STEPS = 300
MAX_HALVINGS = 30
MAX_STEP_LOG_ODDS = 5.0
CONVERGED_BELOW = 1e-11  # the gain that Newton's step still expects


class NoConvergence(Exception):
    pass


@dataclass(frozen=True)
class Counts:
    """One row per ad: reference and other applicants, and how many of each were called."""

    n_reference: NDArray[np.int64]
    n_other: NDArray[np.int64]
    reference_called: NDArray[np.int64]
    other_called: NDArray[np.int64]

    def __getitem__(self, rows: NDArray) -> "Counts":
        return Counts(self.n_reference[rows], self.n_other[rows], self.reference_called[rows], self.other_called[rows])

    @property
    def called(self) -> NDArray[np.int64]:
        return self.reference_called + self.other_called

    @property
    def is_informative(self) -> NDArray[np.bool_]:
        return (self.called > 0) & (self.called < self.n_reference + self.n_other)

    @cached_property
    def _support(self) -> tuple[Floats, Floats]:
        """Each possible number of reference applicants called, and the log of the ways in which it can happen."""
        lowest, highest = np.maximum(self.called - self.n_other, 0), np.minimum(self.n_reference, self.called)
        possible = lowest + np.arange((highest - lowest).max(initial=0) + 1)[:, None]
        values = np.minimum(possible, highest)
        ways = _log_choose(self.n_reference, values) + _log_choose(self.n_other, self.called - values)
        return values.astype(float), np.where(possible <= highest, ways, -np.inf)

    @cached_property
    def _observed_ways(self) -> float:
        ways = _log_choose(self.n_reference, self.reference_called) + _log_choose(self.n_other, self.other_called)
        return float(ways.sum())

    def cumulants(self, log_odds: Floats) -> tuple[float, Floats, Floats, Floats]:
        """The log likelihood, and each ad's mean, variance and third cumulant."""
        values, ways = self._support
        exponents = ways + values * log_odds
        peak = exponents.max(axis=0)
        chances = np.exp(exponents - peak)
        total = chances.sum(axis=0)
        chances /= total
        mean = (chances * values).sum(axis=0)
        deviations = values - mean
        squares = chances * deviations * deviations
        log_likelihood = self._observed_ways + self.reference_called @ log_odds - (peak + np.log(total)).sum()
        return float(log_likelihood), mean, squares.sum(axis=0), (squares * deviations).sum(axis=0)


def _log_choose(n: NDArray, k: NDArray) -> Floats:
    return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)


@dataclass(frozen=True)
class _Point:
    coefficients: Floats
    penalised: float
    gradient: Floats
    information: Floats


class FirthFit:
    """The maximum, and tests and intervals from the penalised likelihood ratio. Raises NoConvergence."""

    def __init__(self, counts: Counts, matrix: Floats) -> None:
        self._counts, self._matrix = counts, matrix
        self._best = self._maximise(np.zeros(matrix.shape[1]), fixed=[])
        self.coefficients = self._best.coefficients
        self.covariance = np.linalg.inv(self._best.information)
        self.log_likelihood, _, self.variances, _ = counts.cumulants(matrix @ self.coefficients)

    def p_value(self, columns: list[int]) -> float:
        """That these coefficients are all 0. The restricted fit keeps the full model's penalty."""
        ratio = 2 * (self._best.penalised - self._profile(columns, np.zeros(len(columns))).penalised)
        return float(chdtrc(len(columns), max(ratio, 0.0)))

    def interval(self, column: int) -> tuple[float, float]:
        return self._bound(column, -1), self._bound(column, 1)

    def _bound(self, column: int, side: int) -> float:
        """Newton's method on the root of the likelihood ratio, which is nearly linear, inside a bracket."""
        inside, outside = 0.0, np.inf
        distance = Z_95 * np.sqrt(self.covariance[column, column])
        for _ in range(MAX_STEPS):
            point = self._profile([column], self.coefficients[[column]] + side * distance)
            root = np.sqrt(max(2 * (self._best.penalised - point.penalised), 1e-12))
            inside, outside = (distance, outside) if root < Z_95 else (inside, distance)
            slope = -side * point.gradient[column] / root
            proposal = distance + (Z_95 - root) / slope if slope > 0 else np.inf
            if not inside <= proposal <= min(outside, 2 * distance):
                proposal = (inside + outside) / 2 if np.isfinite(outside) else 2 * distance
            if abs(proposal - distance) < 1e-4 * distance:
                return float(self.coefficients[column] + side * proposal)
            distance = proposal
        raise NoConvergence

    def _profile(self, columns: list[int], values: Floats) -> _Point:
        # The other coefficients start where a quadratic likelihood would put them.
        shift = np.linalg.solve(self.covariance[np.ix_(columns, columns)], values - self.coefficients[columns])
        start = self.coefficients + self.covariance[:, columns] @ shift
        start[columns] = values
        return self._maximise(start, fixed=columns)

    def _maximise(self, start: Floats, fixed: list[int]) -> _Point:
        """BFGS from the inverse information, with a line search: the penalty bends small cells' likelihoods."""
        free = np.setdiff1d(np.arange(len(start)), fixed)
        if (point := self._evaluate(start)) is None:
            raise NoConvergence
        inverse = np.linalg.inv(point.information[np.ix_(free, free)])
        for _ in range(MAX_STEPS):
            step = np.zeros(len(start))
            step[free] = inverse @ point.gradient[free]
            if (gain := step @ point.gradient) < CONVERGED_BELOW:
                return point
            step *= min(1.0, MAX_STEP_LOG_ODDS / np.abs(step).max())
            for _ in range(MAX_HALVINGS):
                trial = self._evaluate(point.coefficients + step)
                if trial and trial.penalised >= point.penalised + 1e-4 * (step @ point.gradient):
                    break
                step /= 2
            else:
                if gain < 1e-7:  # rounding hides so small a gain
                    return point
                raise NoConvergence
            moved, change = step[free], (point.gradient - trial.gradient)[free]
            if (curvature := moved @ change) > 0:
                turn = np.eye(len(free)) - np.outer(moved, change) / curvature
                inverse = turn @ inverse @ turn.T + np.outer(moved, moved) / curvature
            point = trial
        raise NoConvergence

    def _evaluate(self, coefficients: Floats) -> _Point | None:
        matrix = self._matrix
        log_likelihood, mean, variance, skew = self._counts.cumulants(matrix @ coefficients)
        weighted = matrix * np.sqrt(variance)[:, None]
        information = weighted.T @ weighted
        root, failure = dpotrf(information)
        if failure:
            return None
        whitened = matrix @ dtrtri(root)[0]
        residuals = self._counts.reference_called - mean + 0.5 * np.einsum("ij,ij->i", whitened, whitened) * skew
        return _Point(coefficients, log_likelihood + np.log(np.diag(root)).sum(), residuals @ matrix, information)
