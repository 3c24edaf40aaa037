"""The within-ad test of `estimates`: whom an employer called, given how many it called."""

import numpy as np

from agelens.stats.design import Regressors, design_of
from agelens.stats.firth import Counts, FirthFit, NoConvergence
from agelens.stats.results import Dropped, Estimate, Fit, adjust

ADS_PER_PARAMETER = 5


def fit_within_ad(counts: Counts, regressors: Regressors, with_intervals: bool = True) -> Fit:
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
    if n < ADS_PER_PARAMETER * design.matrix.shape[1] or not design.columns:
        return fit

    try:
        found = FirthFit(used, design.matrix)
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
    adjust(estimates, terms)
    return fit


def _estimate(found: FirthFit, name: str, column: int, with_interval: bool) -> Estimate:
    low, high = found.interval(column) if with_interval else (None, None)
    error = float(np.sqrt(found.covariance[column, column]))
    return Estimate(name, "ok", float(found.coefficients[column]), error, low, high, found.p_value([column]))
