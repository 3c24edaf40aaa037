"""The verdict's estimators against statsmodels and plain enumeration, and the worlds that once fooled it."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import polars as pl
import pytest
import statsmodels.api as sm
from scipy.optimize import minimize
from scipy.special import expit, logsumexp
from statsmodels.stats.multitest import multipletests

from agelens.stats.conditional import GivenTotal
from agelens.stats.placebo import verdict_placebo
from agelens.stats.scales import fit_odds, fit_ratio
from agelens.stats.verdict import Verdict, holm, shift_needed
from agelens.stats.verdict_design import Applications, Controls, designs_for, index_of
from agelens.stats.verdict_table import fit_verdicts

N_TERMS = 5


def study(n_ads, seed, n_employers=None, size=4):
    """Half of an ad's applicants are older. Its measures are in SDs, and each is in the index."""
    random, ads = np.random.default_rng(seed), np.repeat(np.arange(n_ads), size)
    measures = (random.normal(size=(n_ads, N_TERMS)) + 0.5 * random.normal(size=(n_ads, 1))) / np.sqrt(1.25)
    is_other = np.arange(len(ads)) % 2 == 1 if size > 1 else random.random(n_ads) < 0.5
    applications = Applications(ads, is_other, ads % (n_employers or n_ads), measures[ads], index_of(measures)[ads])
    return applications, -1.6 + 1.5 * random.normal(size=n_ads)[ads], random


def draw(chances, random):
    return (random.random(len(chances)) < chances).astype(float)


def design_of(applications, has_ad_effects=True):
    return designs_for(applications, Controls(applications, has_ad_effects), has_ad_effects)[0]


def interactions(applications):
    return applications.is_other[:, None] * sm.add_constant(applications.measures)


@pytest.mark.parametrize("size", [2, 3, 4, 9])
def test_the_moments_given_a_total_are_those_of_its_subsets(size):
    random = np.random.default_rng(size)
    totals, log_odds = np.arange(1, size), random.normal(0, 2, (size - 1, size))
    log_odds[0] = 0
    forms = random.normal(size=(size - 1, size, size))
    forms += forms.mT
    given = GivenTotal(log_odds, totals.astype(float))
    for ad, total in enumerate(totals):
        subsets = np.array([np.isin(range(size), some) for some in combinations(range(size), total)], float)
        chances = np.exp(subsets @ log_odds[ad] - given.log_normaliser[ad])
        away = subsets - chances @ subsets
        assert chances.sum() == pytest.approx(1)
        assert given.mean[ad] == pytest.approx(chances @ subsets)
        assert given.covariance()[ad] == pytest.approx((away.T * chances) @ away)
        assert given.skew(forms)[ad] == pytest.approx((chances * (away @ forms[ad] * away).sum(axis=1)) @ away)


def test_an_ad_with_hundreds_of_applicants_keeps_its_total():
    given = GivenTotal(np.random.default_rng(0).normal(size=(3, 500)), np.array([1.0, 250, 499]))
    assert given.mean.sum(axis=1) == pytest.approx([1, 250, 499])


@pytest.mark.parametrize("n_employers", [7, 80])
def test_points_and_their_jackknife_equal_refitting_without_each_employer(n_employers):
    applications, appetite, random = study(80, 1, n_employers)
    called = draw(expit(appetite + 1), random)

    def slopes(rows):
        matrix = np.hstack([interactions(applications), np.eye(80)[applications.ads]])
        return np.linalg.lstsq(matrix[rows], called[rows])[0][1 : N_TERMS + 1]

    whole = slopes(slice(None))
    shifts = np.array([slopes(applications.clusters != each) - whole for each in range(n_employers)])
    ours = design_of(applications).least_squares.fit(called)
    assert ours.values == pytest.approx(whole)
    assert ours.errors == pytest.approx(np.sqrt((shifts**2).sum(axis=0) * (1 - 1 / n_employers)), rel=1e-5)


def test_the_ratio_is_a_poisson_with_an_effect_for_each_ad():
    applications, appetite, random = study(120, 2)
    called = draw(expit(appetite + 1), random)
    rows = np.bincount(applications.ads, called)[applications.ads] > 0
    effects = applications.ads[rows, None] == np.unique(applications.ads[rows])
    theirs = sm.GLM(called[rows], np.hstack([interactions(applications)[rows], effects]), sm.families.Poisson()).fit()
    assert fit_ratio(design_of(applications).model, called).values == pytest.approx(
        theirs.params[1 : N_TERMS + 1], abs=1e-3
    )


def test_the_odds_maximise_the_penalised_conditional_likelihood():
    applications, appetite, random = study(60, 3)
    called = draw(expit(appetite + 1), random)
    ads = [
        (np.array([np.isin(range(4), some) for some in combinations(range(4), int(calls.sum()))]) @ rows, calls @ rows)
        for rows, calls in zip(interactions(applications).reshape(60, 4, -1), called.reshape(60, 4), strict=True)
        if 0 < calls.sum() < 4
    ]

    def loss(values):
        likelihood, information = 0, 0
        for options, chosen in ads:
            total = logsumexp(options @ values)
            chances = np.exp(options @ values - total)
            away = options - chances @ options
            likelihood, information = likelihood + chosen @ values - total, information + (away.T * chances) @ away
        return -likelihood - np.linalg.slogdet(information)[1] / 2

    best = minimize(loss, np.zeros(N_TERMS + 1)).x
    assert fit_odds(design_of(applications).model, called).values == pytest.approx(best[1:], abs=1e-3)


def test_with_one_application_an_ad_the_fits_are_the_plain_ones():
    applications, appetite, random = study(2000, 4, size=1)
    called, design = draw(expit(appetite), random), design_of(applications, has_ad_effects=False)
    matrix = np.hstack([sm.add_constant(applications.measures), interactions(applications)])
    linear = sm.OLS(called, matrix).fit(cov_type="HC3")
    assert design.least_squares.fit(called).values == pytest.approx(linear.params[-N_TERMS:])
    assert design.least_squares.fit(called).errors == pytest.approx(linear.bse[-N_TERMS:], rel=1e-3)
    for fit, family in ((fit_ratio, sm.families.Poisson()), (fit_odds, sm.families.Binomial())):
        theirs = sm.GLM(called, matrix, family).fit(cov_type="HC0")
        assert fit(design.model, called).values == pytest.approx(theirs.params[-N_TERMS:], abs=1e-4)
        assert fit(design.model, called).errors == pytest.approx(theirs.bse[-N_TERMS:], rel=0.03)


def test_clusters_that_cut_across_ads_do_not_shrink_the_errors():
    applications, appetite, random = study(3000, 5, size=2)
    called = draw(expit(appetite), random)
    by_candidate = replace(applications, clusters=random.integers(1500, size=6000))
    errors = [design_of(each).least_squares.fit(called).errors for each in (applications, by_candidate)]
    assert errors[1] == pytest.approx(errors[0], rel=0.1)


def test_holm_is_statsmodels():
    p_values = np.array([0.01, np.nan, 0.04, 0.03, 0.9, 0.01])
    assert np.delete(holm(p_values), 1) == pytest.approx(multipletests(np.delete(p_values, 1), method="holm")[1])


def same_gap(applications, appetite, random):
    return applications, 0.92 * expit(appetite + applications.measures[:, 0]) + 0.08 * ~applications.is_other


def same_ratio(applications, appetite, random):
    return applications, expit(appetite + applications.measures[:, 0]) * (1 - 0.4 * applications.is_other)


def short_ads(applications, appetite, random):
    length = applications.measures[:, 0] + random.normal(size=len(appetite))[applications.ads]
    chances = expit(appetite - (applications.is_other - 0.5) * (0.4 - 0.5 * length))
    return replace(applications, controls={"length": length}), chances


def rewarded_trait(applications, appetite, random):
    trait = draw(0.2 + 0.6 * applications.is_other, random)
    chances = expit(appetite + trait * (0.3 + 0.6 * applications.measures[:, 0]))
    return replace(applications, controls={"trait": trait}), chances


def mistyped_city(applications, appetite, random):
    city = (applications.measures[:, 0] > 0).astype(int)
    chances = expit(appetite - applications.is_other * city)
    city[1] = 2
    return replace(applications, controls={"city": city}), chances


@pytest.mark.parametrize("world", [same_gap, same_ratio, short_ads, rewarded_trait, mistyped_city])
def test_a_world_without_an_effect_of_wording_seldom_gets_a_finding(world):
    applications, appetite, random = study(4000, 6)
    applications, chances = world(applications, appetite, random)
    outcomes = [draw(chances, random) for _ in range(20)]
    verdict, careless = Verdict(applications), Verdict(replace(applications, controls={}))
    assert sum(verdict.named(called)[1].any() for called in outcomes) <= 3
    assert verdict.controls.used == list(applications.controls)
    assert verdict.controls.traits == (["trait"] if world is rewarded_trait else [])
    assert not applications.controls or careless.named(outcomes[0])[1][0]


def test_the_index_finds_many_small_effects_and_the_shortcut_agrees():
    applications, appetite, random = study(3000, 7)
    verdict, named = Verdict(applications), []
    for _ in range(10):
        called = draw(expit(appetite - applications.is_other * 0.25 * applications.index), random)
        named.append(verdict.fit(called).is_named)
        assert verdict.named(called)[1].tolist() == named[-1].tolist()
    assert np.array(named)[:, -1].sum() >= 9
    assert np.array(named)[:, :-1].any(axis=1).sum() <= 7


@pytest.mark.parametrize("n_employers", [None, 10])
def test_the_detectable_effect_is_usually_detected(n_employers):
    applications, appetite, random = study(2000, 8, n_employers)
    applications = replace(applications, measures=(applications.measures > 0).astype(float))
    verdict, base = Verdict(applications), 0.25 + 0.5 * expit(appetite)
    size = np.median([verdict.fit(draw(base, random)).detectable[0] for _ in range(9)])
    chances = base - size * (applications.is_other - 0.5) * (applications.measures[:, 0] - 0.5)
    assert 0.75 <= np.mean([verdict.named(draw(chances, random))[1][0] for _ in range(60)]) <= 0.97


def test_three_employers_could_detect_little():
    applications, appetite, random = study(2000, 9, n_employers=3)
    called = draw(expit(appetite), random)
    by_employer, by_ad = (Verdict(each).fit(called) for each in (applications, applications.clustered_by_ad()))
    assert (by_employer.detectable > 3 * by_ad.detectable).all()
    assert np.isnan(shift_needed(n_clusters=3, n_tests=15))


def test_a_term_that_cannot_be_tested_says_why():
    applications, appetite, random = study(2000, 10, n_employers=10)
    measures, city = applications.measures.copy(), applications.ads % 3
    measures[:, :3] = np.column_stack([applications.ads < 40, city == 1, applications.clusters == 4])
    first_names = 2 * (applications.ads % 5) + applications.is_other
    verdict = Verdict(replace(applications, measures=measures, controls={"city": city, "name": first_names}))
    results = verdict.fit(draw(expit(appetite), random))
    assert results.status == ["too_rare", "collinear", "one_cluster", "ok", "ok", "ok"]
    assert np.isfinite(results.points[0])
    assert [(each.term, each.reason) for each in verdict.controls.dropped] == [("name", "parts_the_groups")]


def tables(applications, called, arms):
    """As int_verdict_sample, int_verdict_values and int_verdict_terms hold them."""
    rows = pl.DataFrame({"ad": applications.ads, "callback": called, "arm": arms}).with_row_index("application_id")
    rows = rows.with_columns(
        ad_id=pl.col("ad").cast(pl.String),
        is_reference=pl.col("arm") == "a",
        pooled_cell=pl.format("{}/all", pl.col("ad") % 4),
        cell=pl.format("{}/{}", pl.col("ad") % 4, "arm"),
        cell_values=pl.struct(has_cell_values=True, region=(pl.col("ad") % 4).cast(pl.String)),
        controls=pl.struct(has_controls=True),
        cluster=pl.lit("the only employer"),
        clustered_by=pl.lit("employer"),
        has_length_control=True,
        log_words=pl.lit(None, pl.Float64),
    )
    names = [f"t{number}" for number in range(N_TERMS)]
    values = pl.DataFrame(applications.measures, names).with_columns(rows["ad_id"]).unique("ad_id")
    terms = pl.DataFrame({"term": names, "term_order": range(N_TERMS), "predicted_sign": "positive"})
    return rows, values.unpivot(index="ad_id", variable_name="term"), terms


def named_by_cell(fits):
    terms = fits.select("cell", "terms").explode("terms").unnest("terms")
    return set(terms.filter("is_named", ~pl.col("is_index")).select("cell", "term").iter_rows())


@pytest.mark.parametrize("size", [4, 1])
def test_an_arm_has_its_own_finding_and_every_row_is_counted(size):
    applications, appetite, random = study(12_000 // size, 21, size=size)
    arms = np.where(applications.is_other, random.choice(["b", "c"], len(appetite)), "a")
    called = draw(expit(appetite - (arms == "b") * applications.measures[:, 0]), random)
    rows, values, terms = tables(applications, called, arms)
    rows = rows.with_columns(callback=pl.when(pl.col("application_id") > 2).then("callback"))
    fits = fit_verdicts(rows, values.filter(pl.col("ad_id") != "9"), terms)
    assert {("all", "t0"), ("all/b", "t0"), ("0/b", "t0")} <= named_by_cell(fits)
    assert all(term == "t0" and not cell.endswith("c") for cell, term in named_by_cell(fits))

    pooled = fits.row(0, named=True)
    dropped = {each["reason"]: each["n"] for each in pooled["dropped"] if each["n"]}
    assert dropped == {"no_outcome": 3, "no_score": size, "no_text": 1} | ({"alone_in_ad": 1} if size > 1 else {})
    assert pooled["n_applications"] == 12_000 - 3 - size - (size > 1)
    assert (pooled["clustered_by"], pooled["controls"], pooled["has_ad_effects"]) == ("ad", ["region"], size > 1)
    placebo = verdict_placebo(rows, values, terms, n_shuffles=5, seed=0).filter(term="t0")
    assert placebo.select("n_tests", "n_rejections").row(0) == (5, 0)


def test_a_cell_has_no_finding_that_the_pooled_verdict_lacks():
    applications, appetite, random = study(4000, 12)
    opposed = np.array([1, -1, 0, 0])[applications.ads % 4] * applications.measures[:, 0]
    called = draw(expit(appetite - (applications.is_other - 0.5) * opposed), random)
    fits = fit_verdicts(*tables(applications, called, np.where(applications.is_other, "b", "a")))
    assert fits.filter(cell="0/b")["terms"][0][0]["p_adjusted"] < 0.001
    assert not named_by_cell(fits)


@pytest.mark.parametrize("callback", [0, 1, None])
def test_a_study_whose_outcome_never_varies_is_too_small(callback):
    applications, appetite, _ = study(100, 13)
    rows, values, terms = tables(applications, appetite, np.where(applications.is_other, "b", "a"))
    rows = rows.with_columns(callback=pl.lit(callback, pl.Int8))
    assert {each["status"] for each in fit_verdicts(rows, values, terms)["terms"].explode()} == {"too_few_ads"}
    assert verdict_placebo(rows, values, terms, n_shuffles=2, seed=0).is_empty()


def test_a_cell_without_an_index_whose_ads_have_one_group_is_too_small():
    applications, appetite, random = study(40, 0, size=2)
    alike = replace(applications, is_other=applications.ads % 2 == 0, index=None)
    assert Verdict(alike).fit(draw(expit(appetite), random)).status == ["too_few_ads"] * N_TERMS
