"""What the planning commands print and write."""

from pathlib import Path

import polars as pl

from agelens.cli.terminal import console, say, table_of
from agelens.errors import InputError
from agelens.files import writing_to
from agelens.paths import written_whole
from agelens.planning.deterrence import deterrence
from agelens.planning.power import Power
from agelens.planning.simulate import applications_for
from agelens.planning.wording import Wording, planned_study, score_wording
from agelens.report import charts
from agelens.report.figures import drawn, files_of
from agelens.report.spreadsheets import as_csv
from agelens.stats.simulation import World


def write_simulation(ads: Path, vectors: Path | None, world: World, seed: int, out: Path) -> None:
    if out.exists() and not (out.is_file() and _is_simulated(out)):
        raise InputError(f"{out} exists and is not a simulation, so it is not overwritten. Choose another --out.")
    if out.suffix != ".csv":
        raise InputError(f"--out must name a file that ends in .csv: not {out}.")
    wording = score_wording(planned_study(ads, vectors))
    applications = applications_for(wording, world, seed)
    with writing_to(out):
        out.parent.mkdir(parents=True, exist_ok=True)
        with written_whole(out) as scratch:
            applications.write_csv(scratch)  # ids are written as they are, or they would not match their ads
    _print_basis(wording)
    rates = applications.group_by(pl.col("age") < 40).agg(pl.col("callback").mean()).sort("age")["callback"]
    say(f"Wrote {len(applications):,} SIMULATED applications to {out}.")
    say(f"{rates[1]:.1%} of the young applicants and {rates[0]:.1%} of the older ones were called back.")


def _is_simulated(path: Path) -> bool:
    with path.open("rb") as file:
        return file.readline(1000).strip().endswith(b",is_simulated")


def print_power(found: Power, out: Path) -> None:
    wording, n_ads = found.wording, len(found.wording.ads)
    phrases = dict(zip(wording.scores.columns, wording.phrases, strict=True))
    effects = found.table.select("effect", "callbacks_per_100").unique(maintain_order=True).rows()
    labels = {effect: f"{effect:g} ({per_100:.1f} per 100)" for effect, per_100 in effects}
    header = [label.replace(" (", "\n(") for label in labels.values()]
    _print_basis(wording)
    say("Effects are log odds per SD of one stereotype's score, and callbacks per 100 applications.")

    say()
    say("Power of the verdict, for the median stereotype", "bold")
    medians = found.table.pivot("effect", index="n_ads", values="power", aggregate_function="median")
    rows = [
        [f"{n:,}{' (yours)' * (n == n_ads)}", *(f"{share:.0%}" for share in shares)]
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

    points = found.table.select(
        panel=pl.col("stereotype").replace(phrases),
        series=pl.col("effect").replace_strict({effect: f"Effect {label}" for effect, label in labels.items()}),
        x="n_ads",
        y="power",
    )
    chart = charts.lines(points, "Ads", "Power", level=0.8, is_log=True)
    footer = f"Power of the verdict under simulated callbacks. The grey line is 80%. Embedding: {wording.embedding}."
    _write(out, "power", drawn(chart, footer), power=found.table, detectable=found.detectable, ads_needed=found.needed)


def print_deterrence(eta: float, cost: float, out: Path) -> None:
    table = deterrence(eta, cost)
    say(f"The paper's deterrence model, with eta = {eta:g} and cost = {cost:g}. These are assumptions, not estimates.")
    rows = [
        [f"{score:.1f}", f"{rate:.1%}", f"{response:.3f}", f"{measured:.1%}", f"{true:.1%}"]
        for score, rate, response, _, measured, true in table.gather_every(4).iter_rows()
    ]
    header = ["Score", "Older people\nwho apply", "Its\nslope", "Shortfall in\ncallbacks", "Shortfall\nin hires"]
    console().print(table_of(header, rows, [True] * 5))
    names = {
        "measured_shortfall": "In callbacks, as an experiment measures",
        "true_shortfall": "In hires, with deterrence",
    }
    points = table.rename(names).unpivot(list(names.values()), index="score", variable_name="series", value_name="y")
    chart = charts.lines(
        points.rename({"score": "x"}), "The ad's stereotype score", "Older people's shortfall", width=420
    )
    _write(
        out, "deterrence", drawn(chart, f"A model with eta = {eta:g} and cost = {cost:g}, not data."), deterrence=table
    )


def _print_basis(wording: Wording) -> None:
    left_out = f" {wording.n_unscored:,} more have no score and are left out." if wording.n_unscored else ""
    say(f"Scored {len(wording.ads):,} ads with the embedding {wording.embedding}.{left_out}")


def _write(out: Path, name: str, svg: str, **tables: pl.DataFrame) -> None:
    files = {f"{table}.csv": as_csv(frame).encode() for table, frame in tables.items()} | files_of(name, svg)
    with writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
        for file, content in files.items():
            (out / file).write_bytes(content)
    say()
    say(f"Wrote {', '.join(files)} to {out}.")
