"""`agelens deterrence`: prints and writes the paper's model of who is put off from applying."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.cli.options import Out
from agelens.cli.planning import write_results
from agelens.cli.terminal import console, say, table_of


def deterrence(
    eta: Annotated[
        float, typer.Option(min=0, max=10, help="How fast an older applicant's chance falls with the score.")
    ] = 0.5,
    cost: Annotated[float, typer.Option(min=0, max=5, help="The cost of applying over the chance of an offer.")] = 1.0,
    out: Out = Path("warehouse/planning"),
) -> None:
    """Show what an experiment misses if wording deters people."""
    from agelens.planning.deterrence import deterrence as deterrence_table
    from agelens.report import charts
    from agelens.report.drawing import drawn

    table = deterrence_table(eta, cost)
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
    write_results(
        out, "deterrence", drawn(chart, f"A model with eta = {eta:g} and cost = {cost:g}, not data."), deterrence=table
    )
