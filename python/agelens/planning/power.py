"""`agelens power`: what a study of ads like these could find."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from agelens.errors import InputError
from agelens.load.frames import Table
from agelens.planning.wording import Wording, wording_of
from agelens.stats.cells import employer_codes
from agelens.stats.design import one_thread
from agelens.stats.power import EFFECTS, PowerCurves
from agelens.stats.simulation import World

EFFECTS_PER_SD = (0.1, 0.2, 0.3, 0.5)
EFFECTS_OF_ASKING = (0.25, 0.5, 0.75, 1.0)
DEFAULT_SIZES = (500, 1000, 2000, 3000, 5000, 7500, 10_000, 15_000, 20_000, 30_000, 50_000)
MIN_ADS_PER_STEREOTYPE = 5
MAX_SAMPLE = 15_000  # enough to know how the scores go together


@dataclass(frozen=True)
class Power:
    table: pl.DataFrame  # stereotype, effect, n_ads, power
    detectable: pl.DataFrame  # stereotype, n_ads, and the smallest effect found 80% of the time
    needed: pl.DataFrame  # stereotype, effect, and the ads needed to find it 80% of the time
    wording: Wording
    n_clusters: int


def power(
    ads: Table,
    *,
    vectors: str | Path | None = None,
    measure: str | None = None,
    world: World | None = None,
    effects: Iterable[float] = (),
    sizes: Iterable[int] = (),
    seed: int = 0,
) -> Power:
    """Effects are log odds, of asking or per SD. Sizes are numbers of ads, and always include the number given."""
    effects, sizes = sorted(set(effects)), set(sizes) or set(DEFAULT_SIZES)
    if not all(0 < effect <= EFFECTS[-1] for effect in effects) or min(sizes) < 1:
        raise InputError(f"Effects must be above 0 and at most {EFFECTS[-1]}, and numbers of ads at least 1.")
    wording = wording_of(ads, vectors, measure)
    effects = effects or list(EFFECTS_OF_ASKING if wording.are_dummies else EFFECTS_PER_SD)
    return power_of(wording, world or World(), effects, sizes, seed)


def power_of(wording: Wording, world: World, effects: Iterable[float], sizes: Iterable[int], seed: int = 0) -> Power:
    n_ads, names = len(wording.ads), wording.scores.columns
    if n_ads < (fewest := MIN_ADS_PER_STEREOTYPE * (len(names) + 1)):
        raise InputError(
            f"Only {n_ads} ads have scores. Power needs {fewest}, to see how the stereotypes' scores go together."
        )
    if wording.scores.n_unique() == 1:
        raise InputError(
            f"These ads do not differ in their {wording.measure}, so no study of them could find an effect."
        )
    employers = employer_codes(wording.ads)
    random = np.random.default_rng(seed)
    sample = random.permutation(n_ads)[:MAX_SAMPLE]
    with one_thread():
        curves = PowerCurves(
            wording.scores.to_numpy()[sample], employers[sample], any(wording.is_in_index), world, random
        )

    def frame(rows: list[tuple], **columns: type[pl.DataType]) -> pl.DataFrame:
        found = pl.DataFrame(rows, {"stereotype": pl.String, **columns}, orient="row")
        pairs = found.select("stereotype", "effect").iter_rows()
        return found.with_columns(
            callbacks_per_100=pl.Series(
                [curves.callbacks_per_100(names.index(name), size) for name, size in pairs], dtype=pl.Float64
            ),
            embedding=pl.lit(wording.embedding, pl.String),
            measure=pl.lit(wording.measure),
        )

    every, sizes, effects = list(enumerate(names)), sorted({*sizes, n_ads}), list(effects)
    table = [(name, effect, n, curves.power(at, effect, n)) for at, name in every for effect in effects for n in sizes]
    detectable = [(name, n, curves.detectable(at, n)) for at, name in every for n in sizes]
    needed = [(name, effect, curves.ads_needed(at, effect)) for at, name in every for effect in effects]
    return Power(
        frame(table, effect=pl.Float64, n_ads=pl.Int64, power=pl.Float64),
        frame(detectable, n_ads=pl.Int64, effect=pl.Float64),
        frame(needed, effect=pl.Float64, n_ads=pl.Int64),
        wording,
        curves.n_clusters,
    )
