"""`agelens power`: prints and writes what a study could find."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agelens.cli.options import (
    AgePenalty,
    Applicants,
    BaseRate,
    Design,
    OneVectorFile,
    Out,
    PlannedAds,
    PlannedMeasure,
    Seed,
)
from agelens.cli.planning import print_basis, write_results
from agelens.cli.terminal import console, say, table_of

if TYPE_CHECKING:
    from agelens.planning.power import Power


def power(
    ads: PlannedAds,
    vectors: OneVectorFile = None,
    measure: PlannedMeasure = None,
    design: Applicants = Design.triplets,
    base_rate: BaseRate = 0.17,
    age_penalty: AgePenalty = 0.04,
    effect: Annotated[
        list[float] | None, typer.Option(help="In log odds, for asking or per SD; repeat it for more.")
    ] = None,
    size: Annotated[list[int] | None, typer.Option(help="A number of ads; repeat it for more.")] = None,
    out: Out = Path("warehouse/planning"),
    seed: Seed = 0,
) -> None:
    """Work out what a study of ads like these could find."""
    from agelens.planning.power import power as power_of_study
    from agelens.stats.simulation import World

    world = World(base_rate, base_rate - age_penalty, design=design)
    found = power_of_study(
        ads,
        vectors=vectors,
        measure=measure and measure.value,
        world=world,
        effects=effect or (),
        sizes=size or (),
        seed=seed,
    )
    effects = found.table.select("effect", "callbacks_per_100").group_by("effect", maintain_order=True).median().rows()
    effect_labels = {log_odds: f"{log_odds:g} ({per_100:.1f} per 100)" for log_odds, per_100 in effects}
    phrases = dict(zip(found.wording.scores.columns, found.wording.phrases, strict=True))
    _print_tables(found, effect_labels, phrases)
    svg = _chart(found, effect_labels, phrases)
    write_results(out, "power", svg, power=found.table, detectable=found.detectable, ads_needed=found.needed)


def _print_tables(found: "Power", effect_labels: dict[float, str], phrases: dict[str, str]) -> None:
    n_ads = len(found.wording.ads)
    header = [label.replace(" (", "\n(") for label in effect_labels.values()]
    print_basis(found.wording)
    unit = "for an ad that asks for one quality" if found.wording.are_dummies else "per SD of one stereotype's score"
    say(f"Effects are log odds {unit}, with callbacks per 100 applications.")
    say(f"Errors are by employer, else by ad: {found.n_clusters:,} clusters.")

    say()
    say("Power of the verdict, for the median stereotype", "bold")
    medians = found.table.pivot("effect", index="n_ads", values="power", aggregate_function="median")
    rows = [
        [f"{n:,} (yours)" if n == n_ads else f"{n:,}", *(f"{share:.0%}" for share in shares)]
        for n, *shares in medians.iter_rows()
    ]
    console().print(table_of(["Ads", *header], rows, [False, *[True] * len(header)]))

    say()
    say(f"For 80% power: the smallest effect with your {n_ads:,} ads, and the ads needed for each effect", "bold")
    rows = [
        [
            phrases[row["stereotype"]],
            "none" if row["effect"] is None else f"{row['effect']:.2f} ({row['callbacks_per_100']:.1f})",
            *("never" if n is None else f"{n:,}" for n in found.needed.filter(stereotype=row["stereotype"])["n_ads"]),
        ]
        for row in found.detectable.filter(n_ads=n_ads).iter_rows(named=True)
    ]
    console().print(
        table_of(["Stereotype", "Smallest\n(per 100)", *header], rows, [False, *[True] * (len(header) + 1)])
    )
    if found.needed["n_ads"].has_nulls():
        say("Never means that no size is enough: there are too few employers, or too few ads differ in that wording.")


def _chart(found: "Power", effect_labels: dict[float, str], phrases: dict[str, str]) -> str:
    import polars as pl

    from agelens.report import charts
    from agelens.report.drawing import drawn

    points = found.table.select(
        panel=pl.col("stereotype").replace(phrases),
        series=pl.col("effect").replace_strict({effect: f"Effect {label}" for effect, label in effect_labels.items()}),
        x="n_ads",
        y="power",
    )
    chart = charts.lines(points, "Ads", "Power", level=0.8, is_log=True)
    footer = f"Power of the verdict under simulated callbacks. The grey line is 80%. Measure: {found.wording.basis}."
    return drawn(chart, footer)
