"""Holds `power` and the verdict's names to planted effects in real ads. Prints Markdown tables.

uv run python benchmarks/calibration.py [power] [labels]
"""

import sys
from dataclasses import replace

import numpy as np
import polars as pl
from scipy.special import expit

import false_alarms
from agelens.planning.power import power_of
from agelens.planning.wording import Wording, wording_of
from agelens.stats.cells import employer_codes
from agelens.stats.design import one_thread
from agelens.stats.simulation import DESIGNS, World, callback_chances
from agelens.stats.verdict import Verdict
from agelens.stats.verdict_design import Applications, index_of
from measure import SHARED, VECTORS

# The measure, term, effect, design and number of employers, if there are any.
PROMISES = [
    ("demands", "physically_able", 1.0, "triplets", None),
    ("demands", "technology", 0.75, "pairs", None),
    ("demands", "creative", 1.0, "triplets", 100),
    ("demands", "physically_able", 1.0, "triplets", 10),
    ("demands", "physically_able", 1.0, "triplets", 3),
    ("similarity", "physically_able", 0.3, "triplets", None),
    ("similarity", "careful", 0.5, "pairs", None),
    ("similarity", "technology", 0.5, "triplets", 10),
    ("similarity", "technology", 0.5, "triplets", 3),
]
MIN_LABELLED = 10
PLANTED, N_ADS = 0.6, 12_000


def share_found(wording: Wording, term: str, world: World, n_ads: int, n_studies: int) -> float:
    random, size, n_found = np.random.default_rng(2), len(DESIGNS[world.design]), 0
    ads, at = np.repeat(np.arange(n_ads), size), wording.scores.columns.index(term)
    for number in range(n_studies):
        if number % 25 == 0:
            chosen = random.integers(len(wording.ads), size=n_ads)
            measures = wording.scores.to_numpy()[chosen]
            clusters = employer_codes(wording.ads)[chosen][ads] if wording.ads["employer"].count() else ads
            index = index_of(measures[:, wording.is_in_index])[ads]
            verdict = Verdict(Applications(ads, np.arange(len(ads)) % size > 0, clusters, measures[ads], index))
        chances = callback_chances(n_ads, {term: measures[:, at] - wording.scores[term].mean()}, world, random)
        n_found += verdict.named(random.random(len(ads)) < chances.ravel())[1][at]
    return n_found / n_studies


def promised_power(n_studies: int = 1000) -> None:
    print("| Measure | Term | Effect | Design | Employers | Ads for 80% | Found |\n|---|---|--:|---|--:|--:|--:|")
    real = {
        name: wording_of(SHARED / "data" / "study" / "ads.parquet", VECTORS, name) for name in ("demands", "similarity")
    }
    for measure, term, effect, design, n_employers in PROMISES:
        employers = (pl.int_range(pl.len()) % n_employers).cast(pl.String) if n_employers else pl.lit(None, pl.String)
        wording = replace(real[measure], ads=real[measure].ads.with_columns(employer=employers))
        n_ads = power_of(wording, World(design=design), [effect], []).needed.filter(stereotype=term)["n_ads"].item()
        result = "no size is enough | "
        if n_ads:
            world = World(discrimination={term: effect}, design=design)
            result = f"{n_ads:,} | {share_found(wording, term, world, n_ads, n_studies):.1%}"
        print(f"| {measure} | {term} | {effect} | {design} | {n_employers or 'none'} | {result} |", flush=True)


def planted_on_labels(n_studies: int = 20) -> None:
    """Employers respond to what the labels say that an ad asks for, and the verdict sees only its own measure."""
    sentences = pl.read_csv(SHARED / "labels" / "demands.csv", infer_schema=False).fill_null("")
    labelled = sentences.group_by("ad_id", maintain_order=True).agg(pl.col("text", "stereotypes").str.join("\n"))
    print("| Measure | Planted | Ads that ask | It alone | It and another | Another alone |\n|---|---|--:|--:|--:|--:|")
    for measure in ("demands", "similarity"):
        wording = wording_of(labelled.select("ad_id", "text"), VECTORS, measure)
        labels = wording.ads.join(labelled, on="ad_id", maintain_order="left")["stereotypes"]
        random, terms = np.random.default_rng(3), np.array(wording.scores.columns)
        ads = false_alarms.Ads(wording, N_ADS, random)
        verdict = Verdict(ads.applications)
        for term in terms:
            asks = labels.str.contains(rf"\b{term}\b").to_numpy()
            if asks.sum() < MIN_LABELLED:
                continue
            penalty = ads.older * (0.4 + PLANTED * asks[ads.chosen][ads.ids])
            world = false_alarms.World(lambda _, noise, __, penalty=penalty: expit(false_alarms.usual(noise) - penalty))
            named = np.array([verdict.named(false_alarms.draw(ads, world, random))[1][:-1] for _ in range(n_studies)])
            is_right, is_wrong = named[:, terms == term].any(axis=1), named[:, terms != term].any(axis=1)
            shares = np.mean([is_right & ~is_wrong, is_right & is_wrong, ~is_right & is_wrong], axis=1)
            print(
                f"| {measure} | {term} | {asks.sum()} | {' | '.join(f'{share:.0%}' for share in shares)} |", flush=True
            )


if __name__ == "__main__":
    with one_thread():
        for name in sys.argv[1:] or ["power", "labels"]:
            {"power": promised_power, "labels": planted_on_labels}[name]()
