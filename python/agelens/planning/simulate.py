"""`agelens simulate`: applications and callbacks for the user's own ads."""

from pathlib import Path

import numpy as np
import polars as pl

from agelens.errors import InputError, listed, suggestion
from agelens.load.frames import Table
from agelens.planning.wording import Wording, wording_of
from agelens.stats.simulation import World, simulate_applications


def simulate(
    ads: Table,
    *,
    vectors: str | Path | None = None,
    measure: str | None = None,
    world: World | None = None,
    seed: int = 0,
) -> pl.DataFrame:
    """An applications table, marked as simulated, for each ad that has scores."""
    return applications_for(wording_of(ads, vectors, measure), world or World(), seed)


def applications_for(wording: Wording, world: World, seed: int) -> pl.DataFrame:
    known = wording.scores.columns
    if unknown := [name for name in [*world.discrimination, *world.everybody] if name not in known]:
        raise InputError(
            f"{listed(unknown)} is not a stereotype.{suggestion(unknown[0], known) or ' Use ' + listed(known, 20)}"
        )
    random = np.random.default_rng(seed)
    ads = wording.ads.select("ad_id").with_columns(gender=random.choice(["female", "male"], len(wording.ads)))
    return simulate_applications(ads, wording.scores.select(pl.all() - pl.all().mean()), world, random)
