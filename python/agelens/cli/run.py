"""`agelens run`: builds the warehouse and the report, and prints a summary."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agelens.cli.options import Ads, Out
from agelens.cli.terminal import console, print_table, say
from agelens.report.labels import KINDS, NOT_LEGAL, SIMULATED

if TYPE_CHECKING:
    from agelens.report.findings import Findings
    from agelens.warehouse import Warehouse

Vectors = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="A vector file; repeat it for more. The first is the baseline."),
]


def run(
    study: Annotated[
        Path | None, typer.Argument(metavar="[STUDY.toml]", help="With no study or ads: the example.")
    ] = None,
    ads: Ads = None,
    applications: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of applications.")] = None,
    vectors: Vectors = None,
    out: Out = Path("warehouse"),
    select: Annotated[
        str | None, typer.Option(metavar="SELECTOR", help="Build only these, such as +ad_scores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the shards on this Dask cluster.")
    ] = None,
) -> None:
    """Score the ads, fit the models and print the results."""
    from agelens import api

    # dbt would wait for its model to finish. A run is safe to kill at any moment, so Ctrl-C does just that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    api.run(
        study, ads=ads, applications=applications, vectors=vectors or (), out=out, select=select, scheduler=scheduler
    )
    _print_summary(out, with_report=not select)


def _print_summary(out: Path, with_report: bool) -> None:
    from agelens.paths import WAREHOUSE_FILE
    from agelens.report.findings import findings_of, flag_counts, registration_of
    from agelens.report.layouts import probit_table
    from agelens.warehouse import Warehouse

    with Warehouse(out) as warehouse:
        if warehouse.is_simulated():
            say(SIMULATED, "bold yellow")
        if warehouse.has("ad_columns"):
            _print_columns(warehouse)
        if warehouse.has("embeddings", "exclusions", "study"):
            _print_data(warehouse)
        if warehouse.has("table_4") and warehouse.value("select exists (from table_4)"):
            print_table(probit_table(warehouse, "table_4", max_columns=max(1, (console().width - 26) // 10)))
        if warehouse.has("report_flags"):
            found = flag_counts(warehouse)
            say()
            say("Ads with " + "; ".join(f"{label}: {found.get(kind, 0):,}" for kind, label in KINDS.items()) + ".")
            say(NOT_LEGAL, "dim")
        if findings := findings_of(warehouse):
            _print_verdict(findings, warehouse.is_simulated())
        if registration := registration_of(warehouse):
            say()
            say(registration, "bold")
            for item, registered, actual, _ in warehouse.frame("from deviations").iter_rows():
                say(f"  {item}: registered as {registered}; run as {actual}")
    say()
    say(f"Warehouse: {out / WAREHOUSE_FILE}")
    if with_report:
        say(f"Report:    {out / 'report.html'}, with tables/ and figures/ beside it")


def _print_verdict(findings: "Findings", is_simulated: bool) -> None:
    say()
    say("Verdict (simulated data)" if is_simulated else "Verdict", "bold")
    say(findings.gap)
    say(findings.headline, "bold")
    for sentence in findings.details:
        say(sentence)
    for paragraph in findings.cautions:
        say()
        say(paragraph, "dim")


def _print_columns(warehouse: "Warehouse") -> None:
    taken = warehouse.value(
        """select string_agg(taken_as || ' from ' || sources, ', ' order by place) from (
            select taken_as, string_agg(column_name, ' + ' order by column_order) as sources, min(column_order) as place
            from ad_columns where taken_as is not null group by taken_as)"""
    )
    if taken:
        say(f"Columns taken: {taken}. To choose others, name them under [columns].")


def _print_data(warehouse: "Warehouse") -> None:
    from agelens.report.agreement import agreement_note

    study = warehouse.row("from study")
    say(f"Read {study['n_ads']:,} ads and {study['n_applications']:,} applications.")
    for row in warehouse.frame("from embeddings order by embedding_id").iter_rows(named=True):
        unknown = ", ".join(row["commonest_unknown_words"][:5])
        say(
            f"Embedding {row['embedding']}: {row['n_ads_scored']:,} ads scored, on {row['trigram_coverage'] or 0:.0%} "
            f"of the trigrams.{f' Commonest unknown words: {unknown}.' if unknown else ''}"
        )
    if agreement := agreement_note(warehouse):
        say(agreement)
    left_out = warehouse.frame("select n, unit, reason from exclusions where spec is null and unit != 'vector'")
    for n, unit, reason in left_out.iter_rows():
        say(f"Left out: {n:,} {unit}{'s' if n > 1 else ''} ({reason}).".replace("_", " "))
