"""Holds the simulator, the estimator and `power` to each other on real ads' scores. Prints Markdown tables.

uv run python benchmarks/calibration.py
"""

import numpy as np

from agelens.planning.power import power_of
from agelens.planning.wording import Wording, planned_study, score_wording
from agelens.stats.cells import employer_codes
from agelens.stats.design import Regressors, design_of, one_thread
from agelens.stats.firth import Counts, FirthFit
from agelens.stats.results import Term
from agelens.stats.simulation import World, callback_chances
from agelens.stats.within_ad import fit_within_ad
from measure import SHARED, VECTORS


def study(wording: Wording, rows: np.ndarray, world: World, random: np.random.Generator) -> tuple[Counts, Regressors]:
    scores = wording.scores[rows]
    chances = callback_chances(len(rows), {name: scores[name].to_numpy() for name in scores.columns}, world, random)
    called = (random.random(chances.shape) < chances).astype(int)
    counts = Counts(
        np.full(len(rows), 1), np.full(len(rows), called.shape[1] - 1), called[:, 0], called[:, 1:].sum(axis=1)
    )
    return counts, Regressors([Term(name) for name in scores.columns], scores.to_numpy(), {})


def recovery(wording: Wording, n_studies: int = 1000) -> None:
    world = World(discrimination={"physically_able": 0.4}, everybody={"technology": 0.5})
    planted = {"physically_able": 0.4, "technology": 0.0}
    random, found = np.random.default_rng(1), {name: [] for name in planted}
    for _ in range(n_studies):
        counts, regressors = study(wording, np.arange(len(wording.ads)), world, random)
        design = design_of(regressors[counts.is_informative])
        fit = FirthFit(counts[counts.is_informative], design.matrix)
        for name in planted:
            found[name].append((fit.coefficients[design.columns[name]], *fit.interval(design.columns[name])))
    print("| Stereotype | Planted | Mean estimate | Its error | Intervals that cover |\n|---|--:|--:|--:|--:|")
    for name, effect in planted.items():
        estimates, low, high = np.array(found[name]).T
        covered = ((low <= effect) & (effect <= high)).mean()
        print(
            f"| {name} | {effect} | {estimates.mean():.3f} | {estimates.std() / n_studies**0.5:.3f} | {covered:.1%} |"
        )


def promised_power(wording: Wording, n_studies: int = 500) -> None:
    print("\n| Stereotype | Effect | Design | Ads for 80% | Found |\n|---|--:|---|--:|--:|")
    random, employers = np.random.default_rng(2), employer_codes(wording.ads)
    for name, effect, design in (
        ("physically_able", 0.3, "triplets"),
        ("technology", 0.5, "triplets"),
        ("careful", 0.5, "pairs"),
    ):
        n_ads = power_of(wording, World(design=design), [effect], []).needed.filter(stereotype=name)["n_ads"].item()
        world, n_found = World(discrimination={name: effect}, design=design), 0
        for _ in range(n_studies):
            rows = random.integers(len(wording.ads), size=n_ads)
            fit = fit_within_ad(*study(wording, rows, world, random), employers[rows], with_intervals=False)
            n_found += bool(fit.terms[wording.scores.columns.index(name)].is_finding)
        print(f"| {name} | {effect} | {design} | {n_ads:,} | {n_found / n_studies:.1%} |", flush=True)


if __name__ == "__main__":
    real = score_wording(planned_study(SHARED / "data" / "study" / "ads.parquet", VECTORS))
    with one_thread():
        recovery(real)
        promised_power(real)
