"""Writes report.html, tables/ and figures/."""

from pathlib import Path

import polars as pl

from agelens import progress
from agelens.report import latex
from agelens.report.figures import figures_of, files_of
from agelens.report.flags_workbook import write_flags
from agelens.report.gaps import gap_tables
from agelens.report.layouts import tables_of
from agelens.report.page import page
from agelens.report.quotes import exported
from agelens.report.replication import write_replication
from agelens.report.spreadsheets import as_csv, write_workbook
from agelens.warehouse import Warehouse

RESULTS = (
    "verdicts",
    "overall_verdicts",
    "gaps",
    "balance",
    "estimates",
    "fits",
    "callback_rates",
    "placebo",
    "exclusions",
    "deviations",
    "specification_curve",
)
EXHIBITS = (
    *(f"table_{number}" for number in ("4", "a1", "a2", "a3", "b1", "b2", "b3")),
    *(f"figure_{number}" for number in ("1", "2", "3", "4", "5", "8", "a2")),
    *("ad_rankings", "employer_rankings", "ad_flags", "ad_experience", "flag_changes", "unmatched_reviews"),
    "measure_agreement",
    *("pair_outcomes", "predicted_signs", "embedding_agreement", "stereotype_senses", "wording_examples"),
)


def write_report(warehouse: Warehouse, folder: Path) -> None:
    (folder / "tables").mkdir(parents=True)
    (folder / "figures").mkdir()
    figures = []
    with progress.step("Drawing figures") as advance:
        for figure in figures_of(warehouse):
            for name, content in files_of(figure.name, figure.svg).items():
                (folder / "figures" / name).write_bytes(content)
            figures.append(figure)
            advance(1)

    with progress.step("Writing tables"):
        tables, data = [*gap_tables(warehouse), *tables_of(warehouse)], _data(warehouse)
        texts = {f"{table.name}.tex": latex.as_latex(table) for table in tables} | {
            "all_tables.tex": latex.document(tables)
        }
        texts |= {f"{name}.csv": as_csv(frame) for name, frame in data.items()}
        for name, text in texts.items():
            (folder / "tables" / name).write_text(text, encoding="utf-8")
        write_workbook(
            folder / "tables" / "tables.xlsx", tables, {name: data[name] for name in RESULTS if name in data}
        )
        write_flags(warehouse, folder / "tables")
        write_replication(warehouse, folder / "tables")
        (folder / "report.html").write_text(page(warehouse, tables, figures), encoding="utf-8")


def _data(warehouse: Warehouse) -> dict[str, pl.DataFrame]:
    """Each result that has rows. Every one says whether it is simulated, and names its embedding."""
    study = warehouse.row(
        "select is_simulated, n_applications, embedding from study left join embeddings on is_baseline"
    )
    needs = {"pair_outcomes": "pairs", "predicted_signs": "table_4"}  # without which their rows are all zeros
    names = [
        name
        for name in (*RESULTS, *EXHIBITS)
        if name not in needs or warehouse.value(f"select exists (from {needs[name]})")
    ]
    frames = {name: exported(warehouse, name) for name in names}
    return {
        name: frame.with_columns(
            pl.lit(study[mark]).alias(mark)
            for mark in ("embedding", "is_simulated")
            if mark not in frame.columns and study[mark] is not None
        )
        for name, frame in frames.items()
        if len(frame)
    }
