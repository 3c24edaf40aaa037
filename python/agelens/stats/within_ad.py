"""The within-ad test: whom an employer called, given how many it called. Every verdict rests on it."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from agelens.stats.confirmation import confirm
from agelens.stats.design import Regressors, design_of
from agelens.stats.firth import Counts, FirthFit, NoConvergence
from agelens.stats.results import Dropped, Estimate, Fit, Floats, adjust

ADS_PER_PARAMETER = 5
LEVEL = 0.05
POWER = 0.8


def fit_within_ad(
    counts: Counts, regressors: Regressors, employers: NDArray[np.int64], with_intervals: bool = True
) -> Fit:
    """Estimates are log odds per SD, positive where the wording favours the reference applicants."""
    terms, rows = regressors.terms, counts.is_informative
    n = int(rows.sum())
    fit = Fit("too_small", n, n, terms=[Estimate(term.name, "too_small") for term in terms])
    nobody = int((counts.called == 0).sum())
    fit.dropped = [Dropped("ad", "nobody_called", nobody), Dropped("ad", "everybody_called", len(rows) - n - nobody)]
    if not n:
        return fit

    used, design = counts[rows], design_of(regressors[rows])
    fit.baseline_rate = float(used.reference_called.sum() / used.called.sum())
    fit.dropped += design.dropped
    statuses = {each.term: each.reason for each in design.dropped if each.unit == "term"}

    def per_100(variances: Floats) -> float:
        """What one unit of log odds adds to the gap in callback rates, with each ad's total held fixed."""
        return float(100 * variances @ (1 / used.n_reference + 1 / used.n_other) / len(rows))

    if n < ADS_PER_PARAMETER * design.matrix.shape[1] or not design.columns:
        variances = used.cumulants(np.zeros(n))[2]
        fit.callbacks_per_log_odds = per_100(variances)
        for estimate, values in zip(fit.terms, regressors.values[rows].T, strict=True):
            if np.ptp(values):  # at best: as if this were the only regressor
                spread = variances @ (values - np.average(values, weights=variances)) ** 2
                estimate.detectable = detectable(spread**-0.5, len(terms))
        return fit

    try:
        found = FirthFit(used, design.matrix)
        confirmed = confirm(counts, regressors, employers)
        estimates = [
            _estimate(found, term.name, design.columns[term.name], with_intervals)
            if term.name in design.columns
            else Estimate(term.name, statuses[term.name])
            for term in terms
        ]
        fit.joint_p_value = found.p_value(list(design.columns.values()))
    except NoConvergence:
        fit.status = "no_convergence"
        fit.terms = [Estimate(term.name, fit.status) for term in terms]
        return fit

    fit.status, fit.terms, fit.log_likelihood = "ok", estimates, found.log_likelihood
    fit.callbacks_per_log_odds = per_100(found.variances)
    adjust(estimates, terms)
    for each in estimates:
        if each.estimate is not None and each.std_error is not None and each.p_adjusted is not None:
            each.detectable = detectable(each.std_error, len(terms))
            second, each.p_confirmation = confirmed.get(each.term, (0.0, None))
            each.is_confirmed = bool(second * each.estimate > 0 and (each.p_confirmation or 0) < LEVEL)
            each.is_finding = each.is_confirmed and each.p_adjusted < LEVEL
    return fit


def detectable(std_error: float, n_terms: int) -> float:
    """The effect found 80% of the time when it is the only one, so that the adjustment is Bonferroni's."""
    return float((ndtri(1 - LEVEL / n_terms / 2) + ndtri(POWER)) * std_error)


def _estimate(found: FirthFit, name: str, column: int, with_interval: bool) -> Estimate:
    low, high = found.interval(column) if with_interval else (None, None)
    error = float(np.sqrt(found.covariance[column, column]))
    return Estimate(name, "ok", float(found.coefficients[column]), error, low, high, found.p_value([column]))
