"""How often each test names one stereotype, in simulated studies of seven worlds. Prints a Markdown table.

uv run python benchmarks/false_alarms.py [--studies 1000] [--ads 3411 13371] [--processes 2]
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from agelens.stats.design import Regressors, one_thread
from agelens.stats.firth import Counts
from agelens.stats.probit import fit_probit
from agelens.stats.results import Term
from agelens.stats.simulation import World, callback_chances
from agelens.stats.within_ad import LEVEL, fit_within_ad

TERMS = [Term(f"score_{number}") for number in range(14)]
N_CITIES, N_EMPLOYERS = 12, 108
POPULAR = {"wording": 0.5}
BIASED = World(discrimination={"bias": 0.5})
# Each world, and the groups of ads that share their wording and their bias.
WORLDS = {
    "wording does nothing": (World(), None),
    "it raises everybody's callbacks; no discrimination": (World(older_rate=0.17, everybody=POPULAR), None),
    "the same, with a uniform odds ratio": (World(everybody=POPULAR), None),
    "the same, with a uniform callback ratio": (World(everybody=POPULAR, is_ratio_uniform=True), None),
    "cities differ in wording and in bias": (BIASED, "city"),
    "108 employers differ in wording and in bias": (BIASED, "employer"),
    "wording truly raises discrimination": (World(discrimination={"wording": 0.2}), None),
}


def one_study(number: int, n_ads: int, seed: int) -> tuple[bool, ...]:
    random = np.random.default_rng([number, n_ads, seed])
    world, shared_by = list(WORLDS.values())[number]
    cities = random.integers(N_CITIES, size=n_ads)
    employers = random.integers(N_EMPLOYERS, size=n_ads) if shared_by == "employer" else np.arange(n_ads)
    groups = cities if shared_by == "city" else employers
    # Any two scores correlate 0.3, and half of each one's own variance belongs to the group.
    own = (random.normal(size=(groups.max() + 1, 14))[groups] + random.normal(size=(n_ads, 14))) / np.sqrt(2)
    scores = np.sqrt(0.3) * random.normal(size=(n_ads, 1)) + np.sqrt(0.7) * own
    drivers = {"wording": scores[:, 0], "bias": random.normal(size=groups.max() + 1)[groups]}
    called = (random.random((n_ads, 3)) < callback_chances(n_ads, drivers, world, random)).astype(int)

    regressors, ads = Regressors(TERMS, scores, {"city": cities}), np.repeat(np.arange(n_ads), 2)
    probit = fit_probit((called[:, :1] > called[:, 1:]).ravel().astype(float), regressors[ads], ads).terms[0]
    counts = Counts(np.full(n_ads, 1), np.full(n_ads, 2), called[:, 0], called[:, 1:].sum(axis=1))
    within = fit_within_ad(counts, regressors, employers, with_intervals=False).terms[0]
    return (
        probit.p_value < LEVEL,
        within.p_value < LEVEL,
        within.p_value < LEVEL and within.is_confirmed,
        within.is_finding,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--ads", type=int, nargs="+", default=[3411, 13_371])
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    print("| World | Pairs | Probit | Within-ad | Confirmed | Verdict |\n|---|--:|--:|--:|--:|--:|")
    with ProcessPoolExecutor(options.processes, initializer=one_thread) as pool:
        for n_ads in options.ads:
            for number, name in enumerate(WORLDS):
                found = list(pool.map(partial(one_study, number, n_ads), range(options.studies), chunksize=25))
                shares = " | ".join(f"{share:.1%}" for share in np.mean(found, axis=0))
                print(f"| {name} | {2 * n_ads:,} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
