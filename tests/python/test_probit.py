import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import norm
from statsmodels.stats.multitest import multipletests

from agelens.stats.design import Regressors
from agelens.stats.probit import fit_probit
from agelens.stats.results import Estimate, Term, adjust

N = 800
ADS = np.arange(N) // 2
TERMS = [Term("score"), Term("dummy", is_dummy=True)]


@pytest.fixture
def sample():
    random = np.random.default_rng(3)
    values = np.column_stack([random.normal(size=N), random.random(N) < 0.3])
    city = random.integers(0, 4, N)
    outcome = (values @ [0.5, -0.4] + 0.2 * city - 1 + random.normal(size=N) > 0).astype(float)
    return outcome, values, city


def test_effects_and_errors_equal_get_margeff_with_statas_factor(sample):
    outcome, values, city = sample
    fit = fit_probit(outcome, Regressors(TERMS, values, {"city": city}), ADS)
    matrix = sm.add_constant(np.column_stack([values, city[:, None] == [1, 2, 3]]))
    theirs = sm.Probit(outcome, matrix).fit(disp=False, cov_type="cluster", cov_kwds={"groups": ADS})
    slopes, changes = theirs.get_margeff(), theirs.get_margeff(dummy=True)
    factor = np.sqrt((N - 6) / (N - 1))
    assert [term.estimate for term in fit.terms] == pytest.approx([slopes.margeff[0], changes.margeff[1]])
    assert [term.std_error for term in fit.terms] == pytest.approx(
        [slopes.margeff_se[0] * factor, changes.margeff_se[1] * factor]
    )
    assert fit.pseudo_r2 == pytest.approx(theirs.prsquared)
    assert fit.terms[0].p_value == pytest.approx(2 * norm.sf(fit.terms[0].estimate / fit.terms[0].std_error))


def test_a_lone_dummy_gives_the_difference_in_rates():
    outcome, dummy = np.repeat([1.0, 0, 1, 0], [10, 40, 25, 25]), np.repeat([0.0, 1], 50)
    fit = fit_probit(outcome, Regressors(TERMS[1:], dummy[:, None], {}), np.arange(100))
    assert fit.terms[0].estimate == pytest.approx(0.5 - 0.2)
    assert fit.terms[0].std_error == pytest.approx(np.sqrt((0.16 / 50 + 0.25 / 50) * 100 / 99))


@pytest.mark.parametrize(("n_rare", "is_reliable"), [(9, False), (10, True)])
@pytest.mark.parametrize("rare", [0, 1])
def test_a_fit_needs_five_rare_outcomes_a_parameter_and_keeps_its_numbers(sample, n_rare, is_reliable, rare):
    outcome = np.where(np.arange(N) < n_rare, rare, 1.0 - rare)
    fit = fit_probit(outcome, Regressors(TERMS[:1], sample[1][:, :1], {}), ADS)
    assert (fit.is_reliable, fit.status, fit.terms[0].std_error > 0) == (is_reliable, "ok", True)


def test_perfect_predictors_leave_with_their_rows(sample):
    outcome, values, city = sample
    outcome[(city == 3) | (values[:, 1] == 1)] = 0
    fit = fit_probit(outcome, Regressors(TERMS, values, {"city": city}), ADS)
    assert fit.n == ((city != 3) & (values[:, 1] == 0)).sum()
    assert fit.n + sum(each.n for each in fit.dropped if each.unit == "pair") == N
    assert [(term.status, term.estimate is None) for term in fit.terms] == [("ok", False), ("perfect_prediction", True)]


@pytest.mark.parametrize("coding", [(1, 2), (2, 1), (-1, 1)])
def test_a_two_valued_control_that_predicts_perfectly_is_dropped_whatever_its_coding(sample, coding):
    outcome, values, city = sample
    outcome[city == 3] = 0
    fit = fit_probit(outcome, Regressors(TERMS, values, {"x": np.where(city == 3, *coding).astype(float)}), ADS)
    theirs = sm.Probit(outcome[city != 3], sm.add_constant(values[city != 3])).fit(disp=False)
    assert fit.n == (city != 3).sum()
    assert fit.terms[0].estimate == pytest.approx(theirs.get_margeff().margeff[0])


@pytest.mark.parametrize("is_quasi", [False, True])
def test_separation_gives_a_status_and_no_number(sample, is_quasi):
    outcome, values, _ = sample
    if is_quasi:
        values[:, 0] = np.where(outcome == 1, np.maximum(values[:, 0], 0), 0)
    else:
        outcome = (values[:, 0] > 0.3).astype(float)
    fit = fit_probit(outcome, Regressors(TERMS, values, {}), ADS)
    assert fit.status == "separation"
    assert {term.p_value for term in fit.terms} == {None}


def test_a_collinear_control_goes_before_a_score(sample):
    outcome, values, _ = sample
    alone = fit_probit(outcome, Regressors(TERMS, values, {}), ADS)
    fit = fit_probit(outcome, Regressors(TERMS, values, {"twin": 1e6 * values[:, 0] + 5, "flat": np.full(N, 0.1)}), ADS)
    assert fit.terms[0].estimate == pytest.approx(alone.terms[0].estimate)
    assert {(each.term, each.reason) for each in fit.dropped} == {("twin", "collinear"), ("flat", "no_variation")}


def test_only_the_tested_stereotype_terms_are_adjusted():
    def adjusted(p_values, others=()):
        estimates = [Estimate(str(at), "ok", p_value=p_value) for at, p_value in enumerate(p_values)]
        adjust(estimates, [Term(each.term, is_stereotype=each.term not in others) for each in estimates])
        return [each.p_adjusted for each in estimates]

    assert adjusted([0.04, 0.01, 0.03, 0.5]) == pytest.approx([0.16 / 3, 0.04, 0.16 / 3, 0.5])
    assert adjusted([0.04, None, float("nan"), 0.001], others=["3"]) == [0.04, None, None, None]
    assert adjusted([None]) == [None]
    p_values = np.random.default_rng(1).random(14) ** 3
    assert adjusted(p_values) == pytest.approx(multipletests(p_values, method="fdr_bh")[1])


def test_a_scores_effect_within_each_class_is_its_numerical_derivative(sample):
    outcome, values, _ = sample
    terms = [Term("score"), Term("dummy", False, True), Term("score:dummy", False)]

    def matrix(score):
        return np.column_stack([np.ones(N), score, values[:, 1], score * values[:, 1]])

    fit = fit_probit(outcome, Regressors(terms, matrix(values[:, 0])[:, 1:], {}), ADS)
    theirs = sm.Probit(outcome, matrix(values[:, 0])).fit(disp=False, cov_type="cluster", cov_kwds={"groups": ADS})
    for term, rows in zip(fit.terms[3:], (values[:, 1] == 0, values[:, 1] == 1), strict=True):

        def effect(params, rows=rows):
            above, below = (norm.cdf(matrix(values[:, 0] + step) @ params)[rows].mean() for step in (1e-3, -1e-3))
            return (above - below) / 2e-3

        gradient = (
            np.array([effect(theirs.params + step) - effect(theirs.params - step) for step in 1e-4 * np.eye(4)]) / 2e-4
        )
        assert term.estimate == pytest.approx(effect(theirs.params), rel=1e-5)
        assert term.std_error == pytest.approx(
            np.sqrt(gradient @ theirs.cov_params() @ gradient * (N - 4) / (N - 1)), rel=1e-4
        )
    assert [term.p_adjusted is None for term in fit.terms] == [False, True, True, True, True]
