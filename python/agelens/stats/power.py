"""The verdict's power for one term's effect, from the ads' own measures and employers.

Fitting thousands of simulated studies would take hours. Instead, the evidence that one ad is expected to give on each
scale is worked out exactly, and only the noise around it is simulated, with the verdict's errors and adjustment.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import make_interp_spline
from scipy.optimize import brentq
from scipy.special import expit, ndtr
from scipy.stats import binom

from agelens.stats.design import centred_products, independent
from agelens.stats.jackknife import Jackknife
from agelens.stats.results import Floats
from agelens.stats.simulation import DESIGNS, World, intercept_for
from agelens.stats.verdict import MAX_SHIFT, MIN_ADS_A_SIDE, POWER, critical_value, fewest_ads
from agelens.stats.verdict_design import is_dummy

EFFECTS = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5])
MAX_ADS = 10_000_000
N_ERRORS = 1000
N_DRAWS = 4000
N_BINS = 60
N_SCALES = 3
NEWTON_STEPS = 15


@dataclass(frozen=True)
class _Evidence:
    """What one ad is expected to give."""

    shifts: Floats  # the z statistic on each scale
    correlations: Floats  # of those statistics
    points: float
    informative: Floats  # the chance that the ad is informative, and has the lowest or the highest value


class PowerCurves:
    """`measures` has one column per term, 0/1 or in SDs. Effects are log odds per unit, against older applicants."""

    def __init__(
        self, measures: Floats, clusters: NDArray[np.int64], has_index: bool, world: World, random: np.random.Generator
    ) -> None:
        self._is_dummy, self._has_index = is_dummy(measures), has_index
        self._varying = independent(centred_products(measures), np.flatnonzero(np.ptp(measures, axis=0)))
        clusters = clusters if np.ptp(clusters) else np.arange(len(clusters))
        self.n_clusters = len(np.unique(clusters))
        self._informative_share = float(_chances(np.zeros(1), world)[0].sum(where=_is_informative(world)))
        self._rarer_shares = np.minimum(measures.mean(axis=0), 1 - measures.mean(axis=0))

        varying = measures[:, self._varying]
        matrix = np.column_stack([np.ones(len(measures)), varying])
        bread = np.linalg.inv(matrix.T @ matrix)
        # The share of a term's spread that the other terms leave to it.
        own = (np.diag(bread)[1:] * len(matrix) * varying.var(axis=0)) ** -0.5
        errors = _error_ratios(matrix, bread, clusters, random)
        self._errors = {
            term: random.choice(errors[:, at], (N_DRAWS, N_SCALES)) for at, term in enumerate(self._varying)
        }
        noise = random.normal(size=(N_DRAWS // 2, N_SCALES))
        self._noise = np.concatenate([noise, -noise])

        self._shifts, self._correlations, self._points, self._informative = {}, {}, {}, {}
        for term, share in zip(self._varying, own, strict=True):
            bins = _binned(measures[:, term])
            found = [_evidence(*bins, effect, world) for effect in EFFECTS]
            self._shifts[term] = make_interp_spline(EFFECTS, [share * each.shifts for each in found], k=1)
            self._correlations[term] = make_interp_spline(EFFECTS, [each.correlations for each in found], k=1)
            self._points[term] = make_interp_spline(EFFECTS, [each.points for each in found], k=1)
            self._informative[term] = make_interp_spline(EFFECTS, [each.informative for each in found], k=1)

    def callbacks_per_100(self, term: int, effect: float | None) -> float | None:
        return 100 * float(self._points[term](effect)) if effect is not None and term in self._varying else None

    def power(self, term: int, effect: float, n_ads: float) -> float:
        n_informative, n_terms = n_ads * self._informative_share, len(self._is_dummy)
        if term not in self._varying or n_informative < fewest_ads(n_terms):
            return 0.0
        n_tests = (~self._is_dummy | (self._rarer_shares * n_informative >= MIN_ADS_A_SIDE)).sum() + self._has_index
        correlations, errors = self._correlations[term](effect), self._errors[term]
        # The scales' errors are made of squares, so they correlate as the square of what the estimates do.
        errors = errors.mean() + (errors - errors.mean()) @ np.linalg.cholesky(correlations**2).T
        hurdles = critical_value(self.n_clusters, max(n_tests, 1)) * errors
        hurdles -= self._noise @ np.linalg.cholesky(correlations).T
        # Each parameter uses up one informative ad.
        effective = n_ads * (1 - (n_terms + 1) / n_informative)
        shifts = np.minimum(self._shifts[term](effect) * math.sqrt(effective), MAX_SHIFT)
        chance = float((shifts > hurdles).all(axis=1).mean())
        if self._is_dummy[term]:
            expected = n_ads * self._informative[term](effect).min()
            chance *= float(ndtr((expected - MIN_ADS_A_SIDE + 0.5) / math.sqrt(expected)))
        return chance

    def ads_needed(self, term: int, effect: float) -> int | None:
        if self.power(term, effect, MAX_ADS) < POWER:
            return None
        root = brentq(lambda size: self.power(term, effect, math.exp(size)) - POWER, 0, math.log(MAX_ADS), xtol=1e-3)
        return math.ceil(math.exp(root))

    def detectable(self, term: int, n_ads: float) -> float | None:
        for effect in EFFECTS[1:]:
            if self.power(term, effect, n_ads) >= POWER:
                return float(brentq(lambda size: self.power(term, size, n_ads) - POWER, 0, effect, xtol=1e-3))
        return None


def _error_ratios(matrix: Floats, bread: Floats, clusters: NDArray[np.int64], random: np.random.Generator) -> Floats:
    """Draws of each term's jackknife error over its true error. NaN for a term that rests on one cluster."""
    jackknife = Jackknife(matrix, matrix, matrix.T @ matrix, clusters, len(bread))
    draws = []
    for _ in range(N_ERRORS):
        outcome = random.normal(size=len(matrix))
        draws.append(jackknife.errors(outcome - matrix @ (bread @ (outcome @ matrix))))
    return (np.array(draws) / np.sqrt(np.diag(bread)))[:, 1:]


def _binned(values: Floats) -> tuple[Floats, Floats]:
    """A few values, around the mean, with the share of ads that each stands for."""
    bins = np.unique(np.round((values - values.min()) / np.ptp(values) * N_BINS), return_inverse=True)[1]
    counts = np.bincount(bins)
    return np.bincount(bins, values) / counts - values.mean(), counts / len(values)


def _outcomes(world: World) -> tuple[Floats, Floats, int]:
    """For each outcome of an ad: whether the young applicant is called, and how many others are. Then how many apply."""
    n_others = len(DESIGNS[world.design]) - 1
    young, others = np.indices((2, n_others + 1), float).reshape(2, -1)
    return young, others, n_others


def _is_informative(world: World) -> NDArray[np.bool_]:
    young, others, n_others = _outcomes(world)
    return (young + others > 0) & (young + others <= n_others)


def _chances(penalties: Floats, world: World) -> Floats:
    """Of each outcome, for ads whose older applicants bear each further penalty."""
    young, others, n_others = _outcomes(world)
    nodes, weights = np.polynomial.hermite_e.hermegauss(30)
    for_young, for_older = (
        intercept_for(rate, world.ad_spread) + world.ad_spread * nodes for rate in (world.young_rate, world.older_rate)
    )
    first = binom.pmf(young[:, None], 1, expit(for_young))
    rest = binom.pmf(others[:, None], n_others, expit(for_older - penalties[:, None, None]))
    return (first * rest) @ weights / weights.sum()


def _evidence(values: Floats, shares: Floats, effect: float, world: World) -> _Evidence:
    """Each scale's fit of one term to the expected outcomes, and the spread of what one ad adds to that fit."""
    young, others, n_others = _outcomes(world)
    called, is_informative = young + others, _is_informative(world)
    chances = shares[:, None] * _chances(effect * values, world)
    matrix = np.column_stack([np.ones(len(values)), values])
    odds_offsets = np.log(np.where(is_informative, called / np.maximum(n_others + 1 - called, 1), 1))

    def in_points(index: Floats) -> tuple[Floats, Floats]:
        return young - others / n_others - index, np.ones(chances.shape)

    def as_ratio(index: Floats) -> tuple[Floats, Floats]:
        share = expit(index - math.log(n_others))
        return young - called * share, called * share * (1 - share)

    def as_odds(index: Floats) -> tuple[Floats, Floats]:
        share = expit(index + odds_offsets)
        return is_informative * (young - share), is_informative * share * (1 - share)

    slopes, influences = [], []
    for scale in (in_points, as_ratio, as_odds):
        coefficients = np.zeros(2)
        for _ in range(NEWTON_STEPS):
            residuals, weights = scale((matrix @ coefficients)[:, None])
            bread = np.linalg.inv((matrix.T * (chances * weights).sum(axis=1)) @ matrix)
            coefficients += np.clip(bread @ matrix.T @ (chances * residuals).sum(axis=1), -1, 1)
        slopes.append(coefficients[1])
        influences.append(((matrix @ bread[1])[:, None] * residuals * np.sqrt(chances)).ravel())
    covariance = np.array(influences) @ np.array(influences).T
    errors = np.sqrt(np.diag(covariance))
    correlations = covariance / np.outer(errors, errors) + 1e-9 * np.eye(N_SCALES)
    return _Evidence(np.array(slopes) / errors, correlations, slopes[0], chances[[0, -1]] @ is_informative)
