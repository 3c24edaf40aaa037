"""Simulated correspondence studies. `agelens simulate`, the example and the benchmarks all draw their callbacks here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np
import polars as pl
from scipy.special import expit

from agelens.errors import InputError, listed
from agelens.stats.results import Floats

MAX_EFFECT = 10
AGES = {"young": (29, 31), "middle": (49, 51), "old": (64, 66)}
DESIGNS = {"triplets": ("young", "middle", "old"), "pairs": ("young", "old")}


@dataclass(frozen=True)
class World:
    """How employers call back. The defaults give the paper's pairs: 76% neither, 6% both, 11% young, 7% older.

    An applicant's log odds are an intercept, plus the ad's own appetite, plus `everybody` times its scores; an older
    applicant's are lower by a penalty, plus `discrimination` times its scores. Effects are in log odds per unit:
    asking against not asking, or one SD.
    """

    young_rate: float = 0.17  # callback rates at average wording
    older_rate: float = 0.13
    ad_spread: float = 1.9  # SD of ads' appetites, in log odds
    discrimination: Mapping[str, float] = field(default_factory=dict)
    everybody: Mapping[str, float] = field(default_factory=dict)
    design: str = "triplets"
    is_ratio_uniform: bool = False  # the penalty is the same ratio of callbacks at every ad, not of odds

    def __post_init__(self) -> None:
        if not (0 < self.young_rate < 1 and 0 < self.older_rate < 1):
            rates = f"{self.young_rate:g} for the young and {self.older_rate:g} for the older"
            raise InputError(f"Callback rates must lie between 0 and 1, and these are {rates}. Write 17% as 0.17.")
        if not all(abs(effect) <= MAX_EFFECT for effect in [*self.discrimination.values(), *self.everybody.values()]):
            raise InputError(f"An effect is in log odds, and must lie between -{MAX_EFFECT} and {MAX_EFFECT}.")
        if self.design not in DESIGNS:
            raise InputError(f"The design must be one of {listed(DESIGNS)}.")


def callback_chances(n_ads: int, scores: Mapping[str, Floats], world: World, random: np.random.Generator) -> Floats:
    """One row per ad and one column per applicant, the young one first."""

    def total(effects: Mapping[str, float]) -> Floats:
        return sum((effect * scores[name] for name, effect in effects.items()), np.zeros(n_ads))

    appetite = random.normal(0, world.ad_spread, n_ads) + total(world.everybody)
    young = expit(intercept_for(world.young_rate, world.ad_spread) + appetite)
    older = expit(intercept_for(world.older_rate, world.ad_spread) + appetite - total(world.discrimination))
    if world.is_ratio_uniform:
        unpenalised = expit(intercept_for(world.young_rate, world.ad_spread) + appetite - total(world.discrimination))
        older = unpenalised * world.older_rate / world.young_rate
    return np.column_stack([young, *[older] * (len(DESIGNS[world.design]) - 1)])


@cache
def intercept_for(rate: float, spread: float) -> float:
    """The log odds at which ads with normal appetites call back at `rate` on average."""
    from scipy.optimize import brentq

    nodes, weights = np.polynomial.hermite_e.hermegauss(60)
    return brentq(lambda intercept: np.average(expit(intercept + spread * nodes), weights=weights) - rate, -800, 800)


def simulate_applications(
    ads: pl.DataFrame, wording: pl.DataFrame, world: World, random: np.random.Generator
) -> pl.DataFrame:
    """`ads` has the columns to repeat for each applicant. `wording` has a measure, centred, for each of the effects."""
    groups = DESIGNS[world.design]
    shape = (len(ads), len(groups))
    scores = {name: wording[name].to_numpy() for name in {*world.discrimination, *world.everybody}}
    called = random.random(shape) < callback_chances(len(ads), scores, world, random)
    youngest, oldest = np.array([AGES[group] for group in groups]).T
    each = np.repeat(np.arange(len(ads)), len(groups))
    return ads[each].with_columns(
        age=random.integers(youngest, oldest + 1, shape).ravel(),
        order_sent=random.random(shape).argsort(axis=1).ravel() + 1,
        employed=random.integers(0, 2, len(each)),
        high_skill=random.integers(0, 2, len(each)),
        callback=called.ravel().astype(np.int8),
        is_simulated=True,
    )
