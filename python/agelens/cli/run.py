"""`agelens run`: builds the warehouse and the report, and prints a summary."""

import signal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agelens.cli.options import Ads, Out, Review, Rules
from agelens.cli.terminal import print_table, say
from agelens.report.labels import KINDS, NOT_LEGAL, SIMULATED

if TYPE_CHECKING:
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
    review: Review = None,
    rules: Rules = None,
    since: Annotated[
        Path | None, typer.Option(metavar="DIR", help="An earlier run, to tell new flags from continuing and gone.")
    ] = None,
    out: Out = Path("warehouse"),
    select: Annotated[
        str | None, typer.Option(metavar="SELECTOR", help="Build only these, such as +ad_scores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the shards on this Dask cluster.")
    ] = None,
) -> None:
    """Analyse a study or audit ads, and write the report."""
    from agelens import api

    # dbt would wait for its model to finish. A run is safe to kill at any moment, so Ctrl-C does just that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    api.run(
        study,
        ads=ads,
        applications=applications,
        vectors=vectors or (),
        out=out,
        select=select,
        scheduler=scheduler,
        review=review,
        rules=rules,
        since=since,
    )
    _print_summary(out, with_report=not select)


def _print_summary(out: Path, with_report: bool) -> None:
    """One screen. With --select, each part is printed if its models were built."""
    from agelens.paths import WAREHOUSE_FILE
    from agelens.warehouse import Warehouse

    with Warehouse(out) as warehouse:
        if warehouse.is_simulated():
            say(SIMULATED, "bold yellow")
        for part in (
            _print_data,
            _print_columns,
            _print_verdict,
            _print_gaps,
            _print_flags,
            _print_left_out,
            _print_plan,
        ):
            part(warehouse)
    say()
    say(f"Warehouse: {out / WAREHOUSE_FILE}")
    if with_report:
        say(f"Report:    {out / 'report.html'}, with tables/ and figures/ beside it")


def _print_verdict(warehouse: "Warehouse") -> None:
    from agelens.report.findings import findings_of

    if (findings := findings_of(warehouse)) and warehouse.value("select n_ads > 0 or len(wording) > 0 from study"):
        say()
        say("Verdict (simulated data)" if warehouse.is_simulated() else "Verdict", "bold")
        say(findings.headline, "bold")
        say(" ".join(findings.details))


def _print_gaps(warehouse: "Warehouse") -> None:
    if not warehouse.has("gaps") or not warehouse.value("select n_applications from study"):
        return
    from agelens.report.gaps import balance_in_words, gap_in_words, gaps_table

    say()
    say(gap_in_words(warehouse))
    if (table := gaps_table(warehouse, is_compact=True)).panels:
        say()
        print_table(table)
    if warehouse.has("balance") and (balance := balance_in_words(warehouse)):
        say(balance)


def _print_flags(warehouse: "Warehouse") -> None:
    from agelens.report.audit_counts import audit_in_words
    from agelens.report.findings import flag_counts

    if warehouse.has("report_flags") and not (
        warehouse.has("study") and warehouse.value("select n_ads = 0 from study")
    ):
        found = flag_counts(warehouse)
        say()
        say("Ads with " + "; ".join(f"{label}: {found.get(kind, 0):,}" for kind, label in KINDS.items()) + ".")
        for line in audit_in_words(warehouse):
            say(line)
        say(NOT_LEGAL, "dim")


def _print_left_out(warehouse: "Warehouse") -> None:
    from agelens.report.left_out import left_out

    if warehouse.has("report_exclusions", "study"):
        lines = left_out(warehouse)
        say()
        say("Left out" if lines else "No row was left out.", "bold" if lines else "")
        for what, why in lines:
            say(f"  {what}: {why}.")


def _print_plan(warehouse: "Warehouse") -> None:
    from agelens.report.findings import registration_of

    if registration := registration_of(warehouse):
        say()
        say(registration, "bold")
        for item, registered, actual, _ in warehouse.frame("from deviations").iter_rows():
            say(f"  {item}: registered as {registered}; run as {actual}")


def _print_columns(warehouse: "Warehouse") -> None:
    taken = warehouse.has("ad_columns") and warehouse.value(
        """select string_agg(taken_as || ' from ' || sources, ', ' order by place) from (
            select taken_as, string_agg(column_name, ' + ' order by column_order) as sources, min(column_order) as place
            from ad_columns where taken_as is not null group by taken_as)"""
    )
    if taken:
        say(f"Columns taken: {taken}. To choose others, name them under [columns].")


def _print_data(warehouse: "Warehouse") -> None:
    from agelens.report.agreement import agreement_note

    if not warehouse.has("embeddings", "study"):
        return
    study = warehouse.row("from study")
    if study["n_ads"]:
        say(f"Read {study['n_ads']:,} ads and {study['n_applications']:,} applications.")
    else:
        n_ads = warehouse.value("select count(distinct ad_id) from internal.stg_applications")
        say(f"Read {study['n_applications']:,} applications to {n_ads:,} ads, without the ads' text.")
    for row in warehouse.frame("from embeddings order by embedding_id").iter_rows(named=True):
        unknown = ", ".join(row["commonest_unknown_words"][:5])
        say(
            f"Embedding {row['embedding']}: {row['n_ads_scored']:,} ads scored, on {row['trigram_coverage'] or 0:.0%} "
            f"of the trigrams.{f' Commonest unknown words: {unknown}.' if unknown else ''}"
        )
    if not study["n_applications"] and (agreement := agreement_note(warehouse)):
        say(agreement)
