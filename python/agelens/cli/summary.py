"""What `agelens run` prints when it is done."""

from pathlib import Path

from agelens.cli.terminal import console, print_table, say
from agelens.paths import WAREHOUSE_FILE
from agelens.report.findings import Findings, findings_of, flag_counts, registration_of
from agelens.report.labels import KINDS, NOT_LEGAL, SIMULATED
from agelens.report.layouts import probit_table
from agelens.warehouse import Warehouse


def print_summary(out: Path, with_report: bool) -> None:
    with Warehouse(out) as warehouse:
        if warehouse.is_simulated():
            say(SIMULATED, "bold yellow")
        if warehouse.has("embeddings", "exclusions", "study"):
            _print_data(warehouse)
        if warehouse.has("table_4") and warehouse.value("select count(*) from table_4"):
            print_table(probit_table(warehouse, "table_4", max_columns=max(1, (console().width - 26) // 10)))
        if warehouse.has("ad_flags"):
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


def _print_verdict(findings: Findings, is_simulated: bool) -> None:
    say()
    say("Verdict (simulated data)" if is_simulated else "Verdict", "bold")
    say(findings.gap)
    say(findings.headline, "bold")
    for sentence in findings.details:
        say(sentence)
    for paragraph in findings.cautions:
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
    if warehouse.has("stereotype_senses"):
        wrong = """select embedding, string_agg(stereotype, ', ' order by stereotype)
            from stereotype_senses where sense_status = 'wrong_sense' """
        for embedding, stereotypes in warehouse.frame(f"{wrong} group by 1 order by 1").iter_rows():
            say(f"In {embedding}, these have another sense than the one meant: {stereotypes}.")
    left_out = warehouse.frame("select n, unit, reason from exclusions where spec is null and unit != 'vector'")
    for n, unit, reason in left_out.iter_rows():
        say(f"Left out: {n:,} {unit}{'s' * (n > 1)} ({reason}).".replace("_", " "))
