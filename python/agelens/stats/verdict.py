"""The verdict: a term is named only where points, ratios and odds agree on it, after Holm's adjustment.

Where wording raises everybody's callbacks, a constant gap in points is a changing ratio, and the reverse. So no one
scale can be trusted alone.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import nctdtrinc, stdtrit

from agelens.stats.results import Floats
from agelens.stats.scales import Coefficients, ad_means, fit_odds, fit_ratio
from agelens.stats.verdict_design import Applications, Controls, Design, designs_for

LEVEL = 0.05
POWER = 0.8
MIN_ADS_A_SIDE = 30  # informative ads with, and without, a 0/1 measure
ADS_PER_TERM = 5
ADS_PER_COLUMN = 2
MAX_MATRIX = 100_000_000  # applications times columns
# What it costs, in standard errors, that three scales must agree and not one.
COST_OF_AGREEMENT = 0.2
# An effect that needs more standard errors than this is hidden by the slightest difference between the clusters.
MAX_SHIFT = 16


@dataclass(frozen=True)
class Results:
    """One value per measure, then one for the index. Positive is against the other group, and NaN is no number."""

    status: list[str]  # ok, or why the term is not tested
    points: Floats  # shares, not per cent
    points_margin: Floats
    odds: Floats
    odds_margin: Floats
    p_values: Floats
    p_adjusted: Floats
    detectable: Floats  # in points
    n_informative: int

    @property
    def is_named(self) -> NDArray[np.bool_]:
        return self.p_adjusted < LEVEL


class Verdict:
    """Prepared once for some applications, and then fitted to any number of outcomes."""

    def __init__(self, applications: Applications, has_ad_effects: bool = True) -> None:
        self._order = np.lexsort((applications.ads, np.bincount(applications.ads)[applications.ads]))
        self._applications = applications = applications[self._order]
        self._has_ad_effects = has_ad_effects
        self._first_rows = np.unique(applications.ads, return_index=True)[1]
        self._is_dummy = applications.is_dummy
        self._n_measures = applications.measures.shape[1]
        self.n_terms = self._n_measures + (applications.index is not None)
        self.n_clusters = len(np.unique(applications.clusters))
        self.controls = Controls(applications, has_ad_effects)

        self._n_columns = self.controls.n_columns + self._n_measures
        self._is_too_large = self._n_columns * len(self._order) > MAX_MATRIX
        self._designs: list[Design] = []
        if self._n_columns < len(self._order) and self.n_clusters > 1 and not self._is_too_large:
            self._designs = designs_for(applications, self.controls, has_ad_effects)
            n_tested = sum(int((each.terms < self._n_measures).sum()) for each in self._designs)
            self._n_columns = self.controls.n_kept + n_tested + (not has_ad_effects)

    def fit(self, called: NDArray) -> Results:
        called = called[self._order].astype(float)
        in_points = [each.least_squares.fit(called) for each in self._designs]
        status, n_informative = self._status(called, in_points)
        is_tested = status == "ok"
        points, margin, odds, odds_margin, p_values, errors = np.full((6, self.n_terms), np.nan)
        for each, linear in zip(self._designs, in_points, strict=True):
            points[each.terms], margin[each.terms] = -linear.values, linear.margins
            # With few clusters the jackknife may be small by luck, which must not flatter the study.
            errors[each.terms] = np.maximum(linear.errors, each.least_squares.independent_errors(called))
            if is_tested[each.terms].any():
                ratio, logit = fit_ratio(each.model, called), fit_odds(each.model, called)
                odds[each.terms], odds_margin[each.terms] = -logit.values, logit.margins
                p_values[each.terms] = _agreed([linear, ratio, logit])
        detectable = errors * shift_needed(self.n_clusters, max(is_tested.sum(), 1))
        for values in (odds, odds_margin, p_values, detectable):
            values[~is_tested] = np.nan
        detectable[detectable > 1] = np.nan
        return Results(
            status.tolist(), points, margin, odds, odds_margin, p_values, holm(p_values), detectable, n_informative
        )

    def named(self, called: NDArray) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """The terms that `fit` would test, and those that it would name.

        A further scale can only raise a p-value, so it is fitted only while one of its terms might still be named.
        """
        called = called[self._order].astype(float)
        fits = [[each.least_squares.fit(called)] for each in self._designs]
        is_tested = self._status(called, [found[0] for found in fits])[0] == "ok"

        def still_named() -> NDArray[np.bool_]:
            p_values = np.ones(self.n_terms)
            for each, found in zip(self._designs, fits, strict=True):
                p_values[each.terms] = _agreed(found)
            return holm(np.where(is_tested, p_values, np.nan)) < LEVEL

        for fit_scale in (fit_ratio, fit_odds):
            for each, found in zip(self._designs, fits, strict=True):
                if still_named()[each.terms].any():
                    found.append(fit_scale(each.model, called))
        return is_tested, still_named()

    def _status(self, called: Floats, in_points: list[Coefficients]) -> tuple[NDArray, int]:
        applications = self._applications
        informative = self._first_rows[informative_rows(applications, called, self._has_ad_effects)[self._first_rows]]
        n_informative = len(informative)
        if self._is_too_large:
            return np.full(self.n_terms, "too_many_columns"), n_informative
        if n_informative < max(fewest_ads(self._n_measures), ADS_PER_COLUMN * self._n_columns):
            return np.full(self.n_terms, "too_few_ads"), n_informative

        status = np.full(self.n_terms, "collinear", object)
        for each, linear in zip(self._designs, in_points, strict=True):
            status[each.terms] = np.where(np.isnan(linear.errors), "one_cluster", "ok")
        n_with = applications.measures[informative].sum(axis=0)
        is_rare = self._is_dummy & (np.minimum(n_with, n_informative - n_with) < MIN_ADS_A_SIDE)
        status[np.flatnonzero(is_rare)] = "too_rare"
        return status, n_informative


def informative_rows(applications: Applications, called: Floats, has_ad_effects: bool) -> NDArray[np.bool_]:
    """Those of ads that called some of both groups' applicants and not others.

    Without ad effects, those of ads with the rarer outcome, which is usually a callback.
    """
    shares = ad_means(called, applications.ads)
    if has_ad_effects:
        return applications.is_compared & (shares > 0) & (shares < 1)
    return shares > 0 if 2 * called.sum() <= len(called) else shares < 1


def fewest_ads(n_measures: int) -> int:
    """The informative ads that a verdict needs, whatever its controls."""
    return max(ADS_PER_TERM * (n_measures + 1), MIN_ADS_A_SIDE)


def _agreed(fits: list[Coefficients]) -> Floats:
    """The largest p-value, or 1 where the signs differ."""
    has_one_sign = np.abs(np.sign([fit.values for fit in fits]).sum(axis=0)) == len(fits)
    return np.where(has_one_sign, np.max([fit.p_values for fit in fits], axis=0), 1.0)


def holm(p_values: Floats) -> Floats:
    """Over those that are not NaN."""
    order = np.argsort(p_values)[: np.isfinite(p_values).sum()]
    adjusted = np.full(len(p_values), np.nan)
    adjusted[order] = np.minimum(np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1)), 1)
    return adjusted


def critical_value(n_clusters: int, n_tests: int) -> float:
    """What a t statistic must pass when its term alone has an effect, so that Holm's adjustment is Bonferroni's."""
    return float(stdtrit(n_clusters - 1, 1 - LEVEL / n_tests / 2))


def shift_needed(n_clusters: int, n_tests: int) -> float:
    """The lone effect, in standard errors, that is named 80% of the time. NaN if there are too few clusters."""
    shift = nctdtrinc(n_clusters - 1, 1 - POWER, critical_value(n_clusters, n_tests)) + COST_OF_AGREEMENT
    return float(shift) if shift <= MAX_SHIFT else np.nan
