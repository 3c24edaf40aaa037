"""The within-ad test against SciPy's noncentral hypergeometric distribution, and figures worked on paper."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.stats import chi2, nchypergeom_fisher

from agelens.stats.design import Regressors
from agelens.stats.firth import Counts, FirthFit
from agelens.stats.results import Term
from agelens.stats.within_ad import fit_within_ad


def study(n_ads, effect, seed):
    """Ads with one to four applicants on each side."""
    random = np.random.default_rng(seed)
    score, appetite = random.normal(size=(2, n_ads))
    n_reference, n_other = random.integers(1, 5, (2, n_ads))
    chances = 1 / (1 + np.exp(1 - appetite)), 1 / (1 + np.exp(1.2 - appetite + effect * score))
    counts = Counts(
        n_reference, n_other, random.binomial(n_reference, chances[0]), random.binomial(n_other, chances[1])
    )
    return counts, Regressors([Term("score")], score[:, None], {})


def test_firths_penalty_adds_a_half_to_each_count():
    called = np.repeat([1, 0], [7, 0])
    ones = np.ones(7, int)
    assert FirthFit(Counts(ones, ones, called, 1 - called), np.ones((7, 1))).coefficients == pytest.approx(
        np.log(7.5 / 0.5)
    )


def test_estimate_test_and_profile_interval_equal_scipys():
    counts, regressors = study(30, 0.8, seed=1)
    rows = counts.is_informative
    counts, matrix = counts[rows], sm.add_constant(regressors.values[rows])

    def loss(coefficients):
        shape = counts.n_reference + counts.n_other, counts.n_reference, counts.called, np.exp(matrix @ coefficients)
        possible = np.arange(5)[:, None]
        chances = nchypergeom_fisher.pmf(possible, *shape)
        variance = (chances * possible**2).sum(axis=0) - (chances * possible).sum(axis=0) ** 2
        observed = chances[counts.reference_called, np.arange(len(matrix))]
        return -np.log(observed).sum() - np.linalg.slogdet(matrix.T * variance @ matrix)[1] / 2

    def ratio(slope):
        return 2 * (minimize(lambda rest: loss([rest[0], slope]), [0.0]).fun - best.fun)

    best, ours = minimize(loss, [0.0, 0.0]), FirthFit(counts, matrix)
    assert ours.coefficients == pytest.approx(best.x, abs=1e-4)
    assert ours.p_value([1]) == pytest.approx(chi2.sf(ratio(0), 1), abs=1e-6)
    assert [ratio(bound) for bound in ours.interval(1)] == pytest.approx([chi2.isf(0.05, 1)] * 2, abs=1e-3)
    assert ours.p_value([0, 1]) == pytest.approx(chi2.sf(2 * (loss([0, 0]) - best.fun), 2))


def test_a_separated_cell_still_has_a_finite_estimate_and_interval():
    score, ones = np.linspace(-2, 2, 12), np.ones(12, int)
    counts = Counts(ones, ones, (score > 0).astype(int), (score < 0).astype(int))
    term = fit_within_ad(counts, Regressors([Term("score")], score[:, None], {})).terms[0]
    assert 0 < term.ci_low < term.estimate < term.ci_high < 100


def test_a_small_cell_says_so():
    fit = fit_within_ad(*study(10, 0.8, seed=2))
    assert (fit.status, fit.terms[0].estimate) == ("too_small", None)
    assert fit.n + sum(each.n for each in fit.dropped) == 10


def test_a_planted_effect_is_found():
    term = fit_within_ad(*study(4000, 0.4, seed=3)).terms[0]
    assert term.ci_low < 0.4 < term.ci_high
    assert term.p_adjusted < 0.05
