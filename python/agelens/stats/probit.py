"""The paper's probit: errors clustered by ad, and average marginal effects.

statsmodels maximises the likelihood. The sandwich and the effects are computed here, because its own add
(N-1)/(N-K) to clustered variances and differentiate dummies.
"""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, ndtri, xlogy

from agelens.stats.design import Regressors, cluster_sums, design_of
from agelens.stats.results import Z_95, Dropped, Estimate, Fit, Floats, adjust, normal_density
from agelens.stats.separation import drop_perfect_predictors, is_separated

MAX_ITERATIONS = 40
# Newton's method can stall on a separated sample and call it converged, but only with an index this far out.
SUSPECT_INDEX = 5.0
MIN_OUTCOMES_PER_PARAMETER = 5  # of the rarer kind; with fewer, the sandwich's errors are far too small
NEITHER = "neither"


def fit_probit(outcome: Floats, regressors: Regressors, clusters: NDArray[np.int64]) -> Fit:
    terms = regressors.terms
    # Products are named score:dummy. Each gives a class of ads in which the score has its own effect.
    products = [term.name.split(":") for term in terms if not term.is_stereotype and ":" in term.name]
    classes = [(products[0][0], dummy) for dummy in [NEITHER, *(dummy for _, dummy in products)]] if products else []
    names = [*(term.name for term in terms), *(f"{score}|{dummy}" for score, dummy in classes)]
    if len(np.unique(outcome)) < 2:
        status = "outcome_never_varies" if len(outcome) else "no_rows"
        rate = float(outcome[0]) if len(outcome) else None
        return Fit(
            status, len(outcome), len(np.unique(clusters)), rate, terms=[Estimate(name, status) for name in names]
        )

    stays, taken = drop_perfect_predictors(outcome, regressors)
    outcome, regressors, clusters = outcome[stays], regressors[stays], clusters[stays]
    fit = Fit("ok", len(outcome), len(np.unique(clusters)))
    fit.dropped = [Dropped("pair", "perfect_prediction", n, name) for name, n in taken.items()]
    if not len(outcome):
        fit.status = "separation"
        fit.terms = [Estimate(name, fit.status) for name in names]
        return fit

    fit.baseline_rate = rate = float(outcome.mean())
    design = design_of(regressors)
    statuses = {each.term: each.reason for each in design.dropped if each.unit == "term"}
    statuses |= {name: "perfect_prediction" for name in taken if name in statuses}
    fit.dropped += [Dropped(each.unit, statuses.get(each.term, each.reason), 1, each.term) for each in design.dropped]

    matrix = design.matrix
    fit.status, coefficients, model = _maximise(outcome, matrix)
    if fit.status == "ok" and fit.n_clusters <= matrix.shape[1]:
        fit.status = "too_few_ads"  # the sandwich would be singular
    if fit.status != "ok":
        fit.terms = [Estimate(name, statuses.get(name, fit.status)) for name in names]
        return fit

    fit.is_reliable = bool(min(outcome.sum(), fit.n - outcome.sum()) >= MIN_OUTCOMES_PER_PARAMETER * matrix.shape[1])
    fit.log_likelihood = float(model.loglike(coefficients))
    fit.pseudo_r2 = float(1 - fit.log_likelihood / (fit.n * (xlogy(rate, rate) + xlogy(1 - rate, 1 - rate))))
    influence = cluster_sums(model.score_obs(coefficients), clusters) @ np.linalg.inv(model.hessian(coefficients))
    effects = _Effects(matrix, coefficients, influence.T @ influence * fit.n_clusters / (fit.n_clusters - 1))
    for term in terms:
        if term.name in statuses:
            fit.terms.append(Estimate(term.name, statuses[term.name]))
        elif term.is_dummy:
            fit.terms.append(effects.change(term.name, design.columns[term.name]))
        else:
            fit.terms.append(effects.derivative(term.name, design.columns[term.name]))
    dummies = {dummy: regressors.values[:, names.index(dummy)] for _, dummy in products}
    for score, dummy in classes:
        rows = ~np.any([*dummies.values()], axis=0) if dummy == NEITHER else dummies[dummy] == 1
        reason = statuses.get(score) or statuses.get(f"{score}:{dummy}")
        if reason or not rows.any():
            fit.terms.append(Estimate(f"{score}|{dummy}", reason or "no_variation"))
        else:
            slopes = np.zeros_like(matrix)
            slopes[:, design.columns[score]] = 1
            for other, values in dummies.items():
                if f"{score}:{other}" in design.columns:
                    slopes[:, design.columns[f"{score}:{other}"]] = values
            fit.terms.append(effects.within(f"{score}|{dummy}", slopes, rows))
    adjust(fit.terms, terms)
    return fit


def _maximise(outcome: Floats, matrix: Floats) -> tuple[str, Floats, Any]:
    from statsmodels.discrete.discrete_model import Probit

    model = Probit(outcome, matrix, check_rank=False, hasconst=True)
    start = np.zeros(matrix.shape[1])
    start[0] = ndtri(outcome.mean())
    with warnings.catch_warnings(action="ignore"):
        try:
            found = model.fit(start, maxiter=MAX_ITERATIONS, disp=False, skip_hessian=True, callback=lambda _: None)
            coefficients, has_converged = found.params, found.mle_retvals["converged"]
        except np.linalg.LinAlgError:
            coefficients, has_converged = start, False
    has_converged = has_converged and np.isfinite(coefficients).all()
    if (not has_converged or np.abs(matrix @ coefficients).max() > SUSPECT_INDEX) and is_separated(outcome, matrix):
        return "separation", coefficients, model
    return "ok" if has_converged else "no_convergence", coefficients, model


class _Effects:
    """Average marginal effects with delta-method errors."""

    def __init__(self, matrix: Floats, coefficients: Floats, covariance: Floats) -> None:
        self.matrix, self.coefficients, self.covariance = matrix, coefficients, covariance
        self.index = matrix @ coefficients
        self.density = normal_density(self.index)
        self.density_slope = -(self.index * self.density) @ matrix / len(matrix)

    def derivative(self, name: str, column: int) -> Estimate:
        gradient = self.coefficients[column] * self.density_slope
        gradient[column] += self.density.mean()
        return self._estimate(name, self.coefficients[column] * self.density.mean(), gradient)

    def within(self, name: str, slopes: Floats, rows: NDArray[np.bool_]) -> Estimate:
        """The effect among some rows of a score that stands in several columns. `slopes` is their derivative."""
        density, slope = self.density[rows], slopes[rows] @ self.coefficients
        gradient = density @ slopes[rows] - (self.index[rows] * density * slope) @ self.matrix[rows]
        return self._estimate(name, (density * slope).mean(), gradient / rows.sum())

    def change(self, name: str, column: int) -> Estimate:
        at_zero = self.index - self.matrix[:, column] * self.coefficients[column]
        at_one = at_zero + self.coefficients[column]
        gradient = (normal_density(at_one) - normal_density(at_zero)) @ self.matrix / len(self.matrix)
        gradient[column] = normal_density(at_one).mean()
        return self._estimate(name, (ndtr(at_one) - ndtr(at_zero)).mean(), gradient)

    def _estimate(self, name: str, effect: float, gradient: Floats) -> Estimate:
        effect, error = float(effect), float(np.sqrt(gradient @ self.covariance @ gradient))
        p_value = float(2 * ndtr(-abs(effect / error)))
        return Estimate(name, "ok", effect, error, effect - Z_95 * error, effect + Z_95 * error, p_value)
