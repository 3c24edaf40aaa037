"""What `agelens run` prints when it is done."""

from pathlib import Path

import polars as pl

from agelens.cli.terminal import console, say, table_of
from agelens.findings import NOT_LEGAL, SIMULATED, Findings, findings_of
from agelens.paths import WAREHOUSE_FILE
from agelens.warehouse import Warehouse


def print_summary(out: Path) -> None:
    with Warehouse(out) as warehouse:
        if warehouse.is_simulated():
            say(SIMULATED, "bold yellow")
        if warehouse.has("embeddings", "exclusions"):
            _print_data(warehouse)
        if warehouse.has("estimates", "fits") and warehouse.value("select count(*) from fits"):
            _print_table_4(warehouse)
        if findings := findings_of(warehouse):
            _print_verdict(findings, warehouse.is_simulated())
    say()
    say(f"Warehouse: {out / WAREHOUSE_FILE}")


def _print_verdict(findings: Findings, is_simulated: bool) -> None:
    say()
    say("Verdict (simulated data)" if is_simulated else "Verdict", "bold")
    say(findings.gap)
    say(findings.headline, "bold")
    for sentence in findings.details:
        say(sentence)
    for paragraph in [*findings.cautions, NOT_LEGAL]:
        say()
        say(paragraph, "dim")


def _print_data(warehouse: Warehouse) -> None:
    study = warehouse.row("from study")
    say(f"Read {study['n_ads']:,} ads and {study['n_applications']:,} applications.")
    for row in warehouse.frame("from embeddings order by embedding_id").iter_rows(named=True):
        unknown = ", ".join(row["commonest_unknown_words"][:5])
        say(
            f"Embedding {row['embedding']}: {row['n_ads_scored']:,} ads scored, on {row['trigram_coverage'] or 0:.0%} "
            f"of the trigrams.{f' Commonest unknown words: {unknown}.' if unknown else ''}"
        )
    left_out = warehouse.frame("select n, unit, reason from exclusions where spec is null and unit != 'vector'")
    for n, unit, reason in left_out.iter_rows():
        say(f"Left out: {n:,} {unit}{'s' * (n > 1)} ({reason}).".replace("_", " "))


def _print_table_4(warehouse: Warehouse) -> None:
    chosen = "where spec = 'baseline' and outcome = 'against_older'"
    fits = warehouse.frame(f"from fits {chosen} order by cell")
    estimates = warehouse.frame(f"from estimates {chosen} order by cell, term_order")
    terms = estimates["term"].unique(maintain_order=True).to_list()
    labels = ["Baseline rate", *(label for term in terms for label in (term, "", "")), "N", "Pseudo R2"]
    columns = {}
    for fit in fits.iter_rows(named=True):
        body = [
            cell
            for row in estimates.filter(pl.col("cell") == fit["cell"]).iter_rows(named=True)
            for cell in _cells(row)
        ]
        columns[fit["cell"].replace("/", "\n")] = [
            _number(fit["baseline_rate"]),
            *body,
            f"{fit['n']:,}  ",
            _number(fit["pseudo_r2"]),
        ]

    say()
    say("Table 4. The paper's probit: only the reference applicant was called back", "bold")
    per_panel = max(1, (console().width - max(map(len, labels))) // 10)
    for first in range(0, len(columns), per_panel):
        names = list(columns)[first : first + per_panel]
        rows = zip(labels, *(columns[name] for name in names), strict=True)
        console().print(table_of(["", *names], rows, [False, *[True] * len(names)]))
        say()
    say("Average marginal effect of one SD, (error clustered by ad), [adjusted p]. * p < 0.05, ** p < 0.01.")
    for fit in fits.filter(pl.col("status") != "ok").iter_rows(named=True):
        say(f"No estimates for {fit['cell']}: {fit['status'].replace('_', ' ')}.")


def _cells(row: dict) -> list[str]:
    if row["status"] != "ok":
        return [_number(None), "", ""]
    return [f"{row['estimate']:.3f}{row['stars']:2}", f"({row['std_error']:.3f}) ", f"[{row['p_adjusted']:.3f}] "]


def _number(value: float | None) -> str:
    return "–  " if value is None else f"{value:.3f}  "
