"""How often the verdict claims anything, in simulated studies of real ads. Prints a Markdown table's rows as they come.

uv run python benchmarks/false_alarms.py [--studies 1000] [--ads 3000 12000] [--measures demands similarity]
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from agelens.planning.wording import Wording, planned_study, score_wording
from agelens.stats.cells import employer_codes
from agelens.stats.design import Regressors, one_thread
from agelens.stats.probit import fit_probit
from agelens.stats.results import Floats, Term
from agelens.stats.verdict import LEVEL, Verdict
from agelens.stats.verdict_design import Applications, index_of
from measure import SHARED, VECTORS

APPLICANTS = np.array([False, False, True, True])  # whether each of an ad's applicants is older
STUDIES_A_SAMPLE = 50  # then the ads, and any traits, cities and employers, are drawn anew
N_CITIES, N_EMPLOYERS = 12, 108


def in_sds(values: Floats) -> Floats:
    return (values - values.mean(axis=0)) / values.std(axis=0)


class Ads:
    """A sample of the real ads. Its arrays have one value per application."""

    def __init__(self, wording: Wording, n_ads: int, random: np.random.Generator) -> None:
        self.chosen = np.resize(random.permutation(len(wording.ads)), n_ads)
        self.terms, self.measures = wording.scores.columns, wording.scores.to_numpy()[self.chosen]
        self.ids, self.older = np.repeat(np.arange(n_ads), len(APPLICANTS)), np.tile(APPLICANTS, n_ads)
        self.length = in_sds(np.log(wording.ads["n_words"].to_numpy()[self.chosen]))[self.ids]
        self.index = index_of(self.measures[:, wording.is_in_index])[self.ids]
        self.applications = Applications(
            self.ids, self.older, self.ids, self.measures[self.ids], self.index, {"length": self.length}
        )
        self.lead = 0.5 - self.older  # half of a gap goes to each side
        self.popular = 0.7 * self.score("technology").clip(-3, 3)
        self.trait = (random.random(len(self.ids)) < np.where(self.older, 0.8, 0.2)).astype(float)
        self.groups = {
            "city": self._by_wording(N_CITIES, random),
            "employer": self._by_wording(N_EMPLOYERS, random),
            "real employer": employer_codes(wording.ads)[self.chosen][self.ids],
        }

    def score(self, term: str) -> Floats:
        return in_sds(self.measures[:, self.terms.index(term)])[self.ids]

    def bias(self, name: str, random: np.random.Generator) -> Floats:
        return random.normal(0.4, 0.5, self.groups[name].max() + 1)[self.groups[name]]

    def _by_wording(self, n_groups: int, random: np.random.Generator) -> np.ndarray:
        """Each group has its own taste in wording, which its ads tend to meet."""
        tastes = random.normal(0, 0.5, (len(self.terms), n_groups))
        fit = np.nan_to_num(in_sds(self.measures)).clip(-3, 3) @ tastes
        return (fit + random.gumbel(size=fit.shape)).argmax(axis=1)[self.ids]


@dataclass(frozen=True)
class World:
    chances: Callable[[Ads, Floats, np.random.Generator], Floats]  # the second argument is each ad's own noise
    known: Callable[[Ads], dict] = lambda _: {}  # what the study knows, beside the ad's length
    truth: str | None = None


def usual(noise: Floats) -> Floats:
    return -1.6 + 1.5 * noise


def biased_by(name: str) -> Callable[[Ads, Floats, np.random.Generator], Floats]:
    return lambda ads, noise, random: expit(usual(noise) + ads.lead * ads.bias(name, random))


WORLDS = {
    "wording does nothing": World(lambda ads, noise, _: expit(usual(noise) + 0.4 * ads.lead)),
    "it raises everybody's callbacks, with the same gap in points": World(
        lambda ads, noise, _: 0.92 * expit(noise + ads.popular - 2) + 0.08 * ~ads.older
    ),
    "the same, with the same ratio": World(
        lambda ads, noise, _: expit(usual(noise) + ads.popular) * np.where(ads.older, 0.7, 1)
    ),
    "the same, with part gap and part ratio": World(
        lambda ads, noise, _: expit(noise + ads.popular - 2) * np.where(ads.older, 0.644, 0.92) + 0.08 * ~ads.older
    ),
    "the same, with the same odds": World(lambda ads, noise, _: expit(usual(noise) + ads.popular + 0.6 * ads.lead)),
    "the same odds, where most are called": World(
        lambda ads, noise, _: expit(1.5 + noise + ads.popular + 0.8 * ads.lead)
    ),
    "short ads discriminate more": World(
        lambda ads, noise, _: expit(usual(noise) + ads.lead * (0.4 - 0.5 * ads.length))
    ),
    "older applicants more often have a trait that some wording rewards": World(
        lambda ads, noise, _: expit(usual(noise) + ads.trait * (0.3 + 0.6 * ads.score("experienced"))),
        lambda ads: {"controls": {"length": ads.length, "trait": ads.trait}},
    ),
    "12 cities differ in wording and in bias": World(
        biased_by("city"), lambda ads: {"controls": {"length": ads.length, "city": ads.groups["city"]}}
    ),
    "108 employers differ in wording and in bias": World(
        biased_by("employer"), lambda ads: {"clusters": ads.groups["employer"]}
    ),
    "the ads' own employers differ in bias": World(
        biased_by("real employer"), lambda ads: {"clusters": ads.groups["real employer"]}
    ),
    "one stereotype matters, and is named": World(
        lambda ads, noise, _: expit(usual(noise) - ads.older * (0.4 + 0.2 * ads.score("physically_able"))),
        truth="physically_able",
    ),
    "all matter a little, and the index is named": World(
        lambda ads, noise, _: expit(usual(noise) - ads.older * (0.4 + 0.15 * ads.index)), truth="index"
    ),
}


def draw(ads: Ads, world: World, random: np.random.Generator) -> Floats:
    noise = random.normal(size=len(ads.chosen))[ads.ids]
    return (random.random(len(noise)) < world.chances(ads, noise, random)).astype(float)


def studies(wording: Wording, world: World, n_ads: int, n_studies: int, seed: int) -> Iterator[set[str]]:
    """What the verdict names in each study."""
    random, names = np.random.default_rng([seed, n_ads]), np.array([*wording.scores.columns, "index"])
    for number in range(n_studies):
        if number % STUDIES_A_SAMPLE == 0:
            ads = Ads(wording, n_ads, random)
            verdict = Verdict(replace(ads.applications, **world.known(ads)))
        yield set(names[verdict.named(draw(ads, world, random))[1]])


def probit_alarms(wording: Wording, n_ads: int, n_studies: int) -> float:
    """How often the paper's probit stars wording that raises everybody's callbacks, where nobody discriminates."""
    random, n_starred = np.random.default_rng(0), 0
    ads = Ads(wording, n_ads, random)
    regressors = Regressors([Term(name) for name in ads.terms], ads.measures, {})
    for _ in range(n_studies):
        called = draw(ads, World(lambda ads, noise, _: expit(usual(noise) + ads.popular)), random).reshape(n_ads, -1)
        fit = fit_probit((called[:, 0] > called[:, -1]).astype(float), regressors, np.arange(n_ads))
        n_starred += fit.terms[ads.terms.index("technology")].p_value < LEVEL
    return n_starred / n_studies


def real_ads(measure: str) -> Wording:
    return score_wording(planned_study(SHARED / "data" / "ads" / "boards.parquet", VECTORS, measure))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--studies", type=int, default=1000)
    parser.add_argument("--ads", type=int, nargs="+", default=[3000, 12_000])
    parser.add_argument("--measures", nargs="+", default=["demands", "similarity"])
    options = parser.parse_args()
    print("| Measure | Ads | World | Claims |\n|---|--:|---|--:|")
    for measure in options.measures:
        wording = real_ads(measure)
        with one_thread():
            for n_ads in options.ads:
                for seed, (name, world) in enumerate(WORLDS.items()):
                    named = studies(wording, world, n_ads, options.studies, seed)
                    share = np.mean([world.truth in some if world.truth else bool(some) for some in named])
                    print(f"| {measure} | {n_ads:,} | {name} | {share:.1%} |", flush=True)
            share = probit_alarms(wording, options.ads[0], options.studies // 5)
            print(f"| {measure} | {options.ads[0]:,} | (the probit, on popular wording) | {share:.1%} |", flush=True)


if __name__ == "__main__":
    main()
