"""The commands that come before the fieldwork."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.options import OneVectorFile, Out, Seed
from agelens.errors import InputError, quoted

app = typer.Typer()


class Design(StrEnum):
    triplets = "triplets"
    pairs = "pairs"


PlannedAds = Annotated[Path, typer.Option(metavar="PATH", help="Ads, or a study file whose ads and choices to use.")]
BaseRate = Annotated[float, typer.Option(help="The share of young applicants called back.")]
AgePenalty = Annotated[float, typer.Option(help="How much lower that share is for older applicants.")]
Applicants = Annotated[Design, typer.Option(help="Young, middle and old applicants to each ad, or young and old.")]


@app.command()
def simulate(
    ads: PlannedAds,
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="Where to write the applications.")],
    vectors: OneVectorFile = None,
    design: Applicants = Design.triplets,
    base_rate: BaseRate = 0.17,
    age_penalty: AgePenalty = 0.04,
    discrimination: Annotated[
        list[str] | None, typer.Option(metavar="STEREOTYPE=X", help="Lowers older applicants' log odds by X per SD.")
    ] = None,
    everybody: Annotated[
        list[str] | None, typer.Option(metavar="STEREOTYPE=X", help="Raises everybody's log odds by X per SD.")
    ] = None,
    seed: Seed = 0,
) -> None:
    """Simulate applications and callbacks for your own ads."""
    from agelens.cli.plans import write_simulation
    from agelens.stats.simulation import World

    world = World(
        base_rate,
        base_rate - age_penalty,
        discrimination=_effects(discrimination),
        everybody=_effects(everybody),
        design=design,
    )
    write_simulation(ads, vectors, world, seed, out)


@app.command()
def power(
    ads: PlannedAds,
    vectors: OneVectorFile = None,
    design: Applicants = Design.triplets,
    base_rate: BaseRate = 0.17,
    age_penalty: AgePenalty = 0.04,
    effect: Annotated[list[float] | None, typer.Option(help="In log odds per SD; repeat it for more.")] = None,
    size: Annotated[list[int] | None, typer.Option(help="A number of ads; repeat it for more.")] = None,
    out: Out = Path("warehouse/planning"),
    seed: Seed = 0,
) -> None:
    """Work out what a study of ads like these could find."""
    from agelens.cli.plans import print_power
    from agelens.planning.power import power as power_of_study
    from agelens.stats.simulation import World

    world = World(base_rate, base_rate - age_penalty, design=design)
    print_power(
        power_of_study(ads, vectors=vectors, world=world, effects=effect or (), sizes=size or (), seed=seed), out
    )


@app.command()
def deterrence(
    eta: Annotated[
        float, typer.Option(min=0, max=10, help="How fast an older applicant's chance falls with the score.")
    ] = 0.5,
    cost: Annotated[float, typer.Option(min=0, max=5, help="The cost of applying over the chance of an offer.")] = 1.0,
    out: Out = Path("warehouse/planning"),
) -> None:
    """Show how far an experiment understates discrimination when wording deters older people from applying."""
    from agelens.cli.plans import print_deterrence

    print_deterrence(eta, cost, out)


@app.command()
def register(study: Annotated[Path, typer.Argument(metavar="STUDY.toml")]) -> None:
    """Freeze a study's choices in a plan, before the callbacks are seen."""
    from agelens import digest
    from agelens.cli.terminal import say
    from agelens.planning.register import register as write_plan

    path = write_plan(study)
    say(f"The plan is in {path}. Its SHA-256 is {digest.of_path(path)}.")
    say("Upload it to a registry, and keep it beside the study file: each run compares itself with it.")


def _effects(typed: list[str] | None) -> dict[str, float]:
    effects = {}
    for each in typed or []:
        name, _, size = each.rpartition("=")
        try:
            effects[name.strip()] = float(size)
        except ValueError:
            raise InputError(f"{quoted(each)} is not an effect. Write it as physically_able=0.3.") from None
    return effects
