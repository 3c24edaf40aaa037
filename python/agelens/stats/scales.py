"""One model of callbacks on three scales: points by least squares, ratios by Poisson, and odds by a logit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, stdtr, stdtrit

from agelens.stats.conditional import GivenTotal
from agelens.stats.jackknife import Jackknife
from agelens.stats.results import Floats

# Keeps a control's level with one outcome finite, and is too small to move anything else.
RIDGE = 1e-6
MAX_STEPS = 200
MAX_STEP = 4.0  # in any applicant's log odds
CONVERGED_BELOW = 1e-7  # twice the gain that Newton's step still expects


@dataclass(frozen=True)
class Model:
    """An ad's rows stand together, and so do ads of one size. The tested columns come last."""

    matrix: Floats  # with ad effects, each ad's mean is taken out
    n_tested: int
    ads: NDArray[np.int64]
    clusters: NDArray[np.int64]
    has_ad_effects: bool
    # An ad's effect shrinks its residuals. Where its rows lie in several clusters, these factors undo that.
    stretch: Floats

    def __getitem__(self, rows: NDArray[np.bool_]) -> "Model":
        ads, clusters, stretch = self.ads[rows], self.clusters[rows], self.stretch[rows]
        return Model(self.matrix[rows], self.n_tested, ads, clusters, self.has_ad_effects, stretch)


def by_ad(ads: NDArray[np.int64], *arrays: Floats) -> Iterator[list[Floats]]:
    """For each size of ad, views of the arrays that have one row per ad and one column per applicant."""
    sizes, starts = np.unique(np.bincount(ads)[ads], return_index=True)
    for size, start, end in zip(sizes, starts, [*starts[1:], len(ads)], strict=True):
        yield [array[start:end].reshape(-1, size, *array.shape[1:]) for array in arrays]


@dataclass(frozen=True)
class Coefficients:
    """Of the tested columns. NaN where there is no number."""

    values: Floats
    errors: Floats
    n_clusters: int

    @property
    def p_values(self) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.nan_to_num(2 * stdtr(self.n_clusters - 1, -np.abs(self.values / self.errors)), nan=1.0)

    @property
    def margins(self) -> Floats:
        """Half the width of the 95% interval."""
        return stdtrit(self.n_clusters - 1, 0.975) * self.errors


class LeastSquares:
    """All that does not depend on the callbacks is worked out once. `products` is matrix.T @ matrix."""

    def __init__(self, model: Model, products: Floats) -> None:
        self._model = model
        self._bread = np.linalg.inv(products)
        self._jackknife = Jackknife(model.matrix, model.matrix, products, model.clusters, model.n_tested)

    def fit(self, called: Floats) -> Coefficients:
        values, residuals = self._solve(called)
        errors = self._jackknife.errors(residuals * self._model.stretch)
        return Coefficients(values[-self._model.n_tested :], errors, self._jackknife.n_clusters)

    def independent_errors(self, called: Floats) -> Floats:
        """What the errors would be if clusters did not matter."""
        model, residuals = self._model, self._solve(called)[1]
        n_free = len(called) - len(self._bread) - (len(np.unique(model.ads)) if model.has_ad_effects else 0)
        return np.sqrt(np.diag(self._bread)[-model.n_tested :] * (residuals @ residuals) / max(n_free, 1))

    def _solve(self, called: Floats) -> tuple[Floats, Floats]:
        model = self._model
        outcome = called - ad_means(called, model.ads) if model.has_ad_effects else called
        values = self._bread @ (outcome @ model.matrix)
        return values, outcome - model.matrix @ values


def ad_means(values: Floats, ads: NDArray[np.int64]) -> Floats:
    """For each row."""
    return np.bincount(ads, values)[ads] / np.bincount(ads)[ads]


def fit_ratio(model: Model, called: Floats) -> Coefficients:
    if not model.has_ad_effects:
        return _fit(model, partial(_poisson, model, called))
    rows = ad_means(called, model.ads) > 0
    model = model[rows]
    return _fit(model, partial(_poisson_within_ads, model, called[rows]))


def fit_odds(model: Model, called: Floats) -> Coefficients:
    if not model.has_ad_effects:
        return _fit(model, partial(_logit, model, called))
    shares = ad_means(called, model.ads)
    rows = (shares > 0) & (shares < 1)
    model = model[rows]
    return _fit(model, partial(_firth_within_ads, model, called[rows]))


@dataclass(frozen=True)
class _Point:
    objective: float
    residuals: Floats  # the gradient is residuals @ matrix
    weighted: Floats
    information: Floats  # matrix.T @ weighted, and the ridge


def _information(model: Model, weighted: Floats) -> Floats:
    return model.matrix.T @ weighted + RIDGE * np.eye(weighted.shape[1])


def _poisson(model: Model, called: Floats, index: Floats) -> _Point:
    mean = np.exp(index)
    weighted = model.matrix * mean[:, None]
    return _Point(called @ index - mean.sum(), called - mean, weighted, _information(model, weighted))


def _logit(model: Model, called: Floats, index: Floats) -> _Point:
    mean = expit(index)
    weighted = model.matrix * (mean * (1 - mean))[:, None]
    return _Point(called @ index - np.logaddexp(0, index).sum(), called - mean, weighted, _information(model, weighted))


def _poisson_within_ads(model: Model, called: Floats, index: Floats) -> _Point:
    """Each ad's effect is the one that gives it the callbacks that it had."""
    rates = np.exp(index)
    shares = rates / np.bincount(model.ads, rates)[model.ads]
    mean = shares * np.bincount(model.ads, called)[model.ads]
    weighted = np.empty_like(model.matrix)
    for block, share, out in by_ad(model.ads, model.matrix, shares, weighted):
        np.subtract(block, share[:, None, :] @ block, out=out)
    weighted *= mean[:, None]
    return _Point(float(called @ np.log(shares)), called - mean, weighted, _information(model, weighted))


def _firth_within_ads(model: Model, called: Floats, index: Floats) -> _Point:
    """The conditional likelihood, times the root of the information's determinant."""
    weighted, residuals = np.empty_like(model.matrix), called.copy()
    distributions = []
    for block, log_odds, calls, out in by_ad(model.ads, model.matrix, index, called, weighted):
        distributions.append(GivenTotal(log_odds, calls.sum(axis=1)))
        np.matmul(distributions[-1].covariance(), block, out=out)
    information = _information(model, weighted)
    blocks = by_ad(model.ads, model.matrix, model.matrix @ np.linalg.inv(information), residuals)
    for given, (block, spread, out) in zip(distributions, blocks, strict=True):
        out += given.skew(spread @ block.mT) / 2 - given.mean
    likelihood = called @ index - sum(given.log_normaliser.sum() for given in distributions)
    return _Point(likelihood + np.linalg.slogdet(information)[1] / 2, residuals, weighted, information)


def _fit(model: Model, evaluate: Callable[[Floats], _Point]) -> Coefficients:
    with np.errstate(all="ignore"):  # a step that overflows is halved like any other that does not gain
        found = _maximise(model.matrix, evaluate)
    if found is None:
        return Coefficients(np.full(model.n_tested, np.nan), np.full(model.n_tested, np.nan), 0)
    values, point = found
    jackknife = Jackknife(model.matrix, point.weighted, point.information, model.clusters, model.n_tested)
    is_ridge_alone = RIDGE * np.diag(np.linalg.inv(point.information))[-model.n_tested :] > 0.1
    values = np.where(is_ridge_alone, np.nan, values[-model.n_tested :])
    return Coefficients(values, jackknife.errors(point.residuals * model.stretch), jackknife.n_clusters)


def _maximise(matrix: Floats, evaluate: Callable[[Floats], _Point]) -> tuple[Floats, _Point] | None:
    """Newton's method with halved steps. None without convergence."""
    values = np.zeros(matrix.shape[1])
    point, length = evaluate(matrix @ values), 1.0
    for _ in range(MAX_STEPS):
        gradient = point.residuals @ matrix - RIDGE * values
        step = np.linalg.solve(point.information, gradient)
        if step @ gradient < CONVERGED_BELOW:
            return values, point
        step *= length * min(1.0, MAX_STEP / np.abs(matrix @ step).max())
        trial = evaluate(matrix @ (values + step))
        gain = trial.objective - point.objective - RIDGE * step @ (values + step / 2)
        if gain >= 0.2 * step @ gradient:
            values, point, length = values + step, trial, 1.0
        else:
            length /= 2
    return None
