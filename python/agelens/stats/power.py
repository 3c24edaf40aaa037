"""The verdict's power for one stereotype's effect, from the ads' own scores and employers.

Fitting thousands of simulated studies would take hours. Instead, the evidence that one ad is expected to give is worked
out exactly, and only the noise around it is simulated, with the adjustment and the confirmation that the verdict applies.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, log_expit, ndtr, stdtrit
from scipy.stats import false_discovery_control

from agelens.stats.confirmation import jackknife_errors, usable_clusters
from agelens.stats.firth import NoConvergence
from agelens.stats.logit import fit_logit
from agelens.stats.results import Floats
from agelens.stats.simulation import DESIGNS, World, intercept_for
from agelens.stats.within_ad import ADS_PER_PARAMETER, LEVEL, POWER

N_DRAWS = 2000
DRAWS_AT_ONCE = 50
EFFECTS = np.array([0, 0.1, 0.2, 0.35, 0.5, 0.75, 1.0, 1.5, 2.5])
SHIFTS = np.linspace(0, 16, 65)
RIDGE = 1e-6


class PowerCurves:
    """`scores` has one standardised column per stereotype. Effects are log odds per SD, against older applicants."""

    def __init__(self, scores: Floats, employers: NDArray[np.int64], world: World, random: np.random.Generator) -> None:
        self._matrix = np.column_stack([np.ones(len(scores)), scores])
        self._n_others = len(DESIGNS[world.design]) - 1
        self._world = world
        called = np.arange(1, self._n_others + 1)
        self._offsets = np.log(called / (self._n_others + 1 - called))
        young, older = (intercept_for(rate, world.ad_spread) for rate in (world.young_rate, world.older_rate))
        self._young, self._penalty = young, young - older

        chances, share = self._total_chances(np.zeros(1))[0], expit(self._offsets + self._penalty)
        self.informative_share = float(chances.sum())
        self.callbacks_per_log_odds = float(100 * chances @ (share * (1 - share)) * (1 + 1 / self._n_others))
        columns = range(1, self._matrix.shape[1])
        self._evidence = np.array([[self._evidence_per_ad(column, effect) for effect in EFFECTS] for column in columns])
        self._by_shift = self._power_by_shift(usable_clusters(employers), random)

    def power(self, stereotype: int, effect: float, n_ads: float) -> float:
        if n_ads < self.fewest_ads:
            return 0.0
        shift = np.interp(effect, EFFECTS, self._evidence[stereotype]) * np.sqrt(self._effective(n_ads))
        return float(np.interp(shift, SHIFTS, self._by_shift[stereotype]))

    def ads_needed(self, stereotype: int, effect: float) -> int | None:
        shift, evidence = self._shift_needed(stereotype), np.interp(effect, EFFECTS, self._evidence[stereotype])
        if shift is None or evidence < 1e-6:
            return None
        return int(np.ceil(max((shift / evidence) ** 2 - self._effective(0), self.fewest_ads)))

    def detectable(self, stereotype: int, n_ads: float) -> float | None:
        shift, evidence = self._shift_needed(stereotype), self._evidence[stereotype]
        if (
            shift is None
            or n_ads < self.fewest_ads
            or (needed := shift / np.sqrt(self._effective(n_ads))) > evidence[-1]
        ):
            return None
        return float(np.interp(needed, evidence, EFFECTS))

    @property
    def fewest_ads(self) -> float:
        return ADS_PER_PARAMETER * self._matrix.shape[1] / self.informative_share

    def _effective(self, n_ads: float) -> float:
        """Each parameter uses up one informative ad."""
        return n_ads - self._matrix.shape[1] / self.informative_share

    def _shift_needed(self, stereotype: int) -> float | None:
        curve = self._by_shift[stereotype]
        return float(np.interp(POWER, curve, SHIFTS)) if curve[-1] >= POWER else None

    def _total_chances(self, extra_penalty: Floats) -> Floats:
        """For each ad, the chance that 1, 2, ... but not all of its applicants are called."""
        nodes, weights = np.polynomial.hermite_e.hermegauss(20)
        log_odds = self._young + self._world.ad_spread * nodes
        young, older = expit(log_odds), expit(log_odds - self._penalty - extra_penalty[:, None])
        others = [
            math.comb(self._n_others, n) * older**n * (1 - older) ** (self._n_others - n)
            for n in range(self._n_others + 1)
        ]
        totals = [young * others[n - 1] + (1 - young) * others[n] for n in range(1, self._n_others + 1)]
        return np.column_stack([total @ weights for total in totals]) / weights.sum()

    def _evidence_per_ad(self, column: int, effect: float) -> float:
        """The root of the likelihood ratio that one ad is expected to add, against the best fit without this score."""
        extra = effect * self._matrix[:, column]
        chances, true = self._total_chances(extra), (self._penalty + extra)[:, None] + self._offsets
        rest, share = np.delete(self._matrix, column, axis=1), expit(true)
        if (coefficients := fit_logit(rest, chances * share, chances, self._offsets, RIDGE)) is None:
            raise NoConvergence
        false = (rest @ coefficients)[:, None] + self._offsets
        divergence = share * (log_expit(true) - log_expit(false)) + (1 - share) * (log_expit(-true) - log_expit(-false))
        return float(np.sqrt(max(2 * (chances * divergence).sum() / len(rest), 0))) if effect else 0.0

    def _power_by_shift(self, clusters: NDArray[np.int64], random: np.random.Generator) -> Floats:
        """For each stereotype, how often the verdict names it when its z statistic is moved by each of SHIFTS."""
        matrix = self._matrix
        information = matrix.T @ matrix + RIDGE * np.eye(matrix.shape[1])
        inverse = np.linalg.inv(information)
        errors = np.sqrt(np.diag(inverse))[:, None]
        noise, ratios = [], []
        for _ in range(N_DRAWS // DRAWS_AT_ONCE // 2):
            outcomes = random.normal(size=(len(matrix), DRAWS_AT_ONCE))
            estimates = inverse @ (matrix.T @ outcomes)
            by_employer, n_clusters = jackknife_errors(
                matrix, outcomes - matrix @ estimates, np.ones(len(matrix)), information, clusters
            )
            # Each draw is used with both signs, which halves the work and steadies the result.
            noise += [(estimates / errors)[1:].T, -(estimates / errors)[1:].T]
            ratios += [(by_employer / errors)[1:].T] * 2
        z, needed = np.concatenate(noise), np.concatenate(ratios) * stdtrit(n_clusters - 1, 1 - LEVEL / 2)

        curves = np.zeros((z.shape[1], len(SHIFTS)))
        p_values = 2 * ndtr(-np.abs(z))
        for stereotype in range(z.shape[1]):
            shifted = p_values.copy()
            for at, shift in enumerate(SHIFTS):
                moved = z[:, stereotype] + shift
                shifted[:, stereotype] = 2 * ndtr(-np.abs(moved))
                adjusted = false_discovery_control(shifted, axis=1)
                is_named = (adjusted[:, stereotype] < LEVEL) & (moved > needed[:, stereotype])
                curves[stereotype, at] = is_named.mean()
        return curves
