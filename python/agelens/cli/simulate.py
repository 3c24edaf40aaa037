"""`agelens simulate`: writes simulated applications for the user's own ads."""

import csv
from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.options import (
    AgePenalty,
    Applicants,
    BaseRate,
    Design,
    OneVectorFile,
    PlannedAds,
    PlannedMeasure,
    Seed,
)
from agelens.cli.planning import print_basis
from agelens.cli.terminal import say
from agelens.errors import InputError, quoted

HEADER = "ad_id,gender,age,order_sent,employed,high_skill,callback,is_simulated\n"


def simulate(
    ads: PlannedAds,
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="Where to write the applications.")],
    vectors: OneVectorFile = None,
    measure: PlannedMeasure = None,
    design: Applicants = Design.triplets,
    base_rate: BaseRate = 0.17,
    age_penalty: AgePenalty = 0.04,
    discrimination: Annotated[
        list[str] | None,
        typer.Option(metavar="STEREOTYPE=X", help="Lowers older applicants' log odds by X for asking, or per SD."),
    ] = None,
    everybody: Annotated[
        list[str] | None,
        typer.Option(metavar="STEREOTYPE=X", help="Raises everybody's log odds by X for asking, or per SD."),
    ] = None,
    seed: Seed = 0,
) -> None:
    """Simulate applications and callbacks for your own ads."""
    import polars as pl

    from agelens.files import writing_to
    from agelens.paths import written_whole
    from agelens.planning.simulate import applications_for
    from agelens.planning.wording import planned_study, score_wording
    from agelens.stats.simulation import World

    world = World(
        base_rate,
        base_rate - age_penalty,
        discrimination=_effects(discrimination),
        everybody=_effects(everybody),
        design=design,
    )
    with writing_to(out):
        _require_replaceable(out)
    if out.suffix != ".csv":
        raise InputError(f"--out must name a file that ends in .csv: not {out}.")
    wording = score_wording(planned_study(ads, vectors, measure and measure.value))
    applications = applications_for(wording, world, seed)
    with writing_to(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(out.resolve()) as scratch:
            applications.write_csv(scratch)  # ids are written as they are, or they would not match their ads
    print_basis(wording)
    rates = applications.group_by(pl.col("age") < 40).agg(pl.col("callback").mean()).sort("age")["callback"]
    say(f"Wrote {len(applications):,} SIMULATED applications to {out}.")
    say(f"{rates[1]:.1%} of the young applicants and {rates[0]:.1%} of the older ones were called back.")


def _effects(typed: list[str] | None) -> dict[str, float]:
    effects = {}
    for each in typed or []:
        name, _, size = each.rpartition("=")
        try:
            effects[name.strip()] = float(size)
        except ValueError:
            raise InputError(f"{quoted(each)} is not an effect. Write it as physically_able=0.3.") from None
    return effects


def _require_replaceable(out: Path) -> None:
    if out.exists() and not (out.is_file() and _is_our_simulation(out)):
        raise InputError(
            f"{out} exists and is not as `agelens simulate` wrote it, so it is not overwritten. Choose another --out."
        )


def _is_our_simulation(path: Path) -> bool:
    """Whether the file has exactly our columns, and every row is marked as simulated."""
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        return file.readline(len(HEADER)) == HEADER and all(row[-1:] == ["true"] for row in csv.reader(file))
