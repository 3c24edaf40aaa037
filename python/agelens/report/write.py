"""Writes report.html, tables/ and figures/."""

from pathlib import Path

import polars as pl

from agelens import progress
from agelens.report import latex
from agelens.report.accounts import account_tables
from agelens.report.downloads import Downloads
from agelens.report.drawing import Drawer, Reader, with_footer
from agelens.report.figures import figures_of
from agelens.report.flags_workbook import write_flags
from agelens.report.gaps import gap_tables
from agelens.report.layouts import source_note, tables_of
from agelens.report.page import Picture, page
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
ACCOUNTS = {"ledger": "report_ledger", "comparison": "report_comparison"}


class _Remembered(Warehouse):
    """The page, the tables and the figures read many of the same views. Each query runs once."""

    def __init__(self, warehouse: Warehouse) -> None:
        self.connection = warehouse.connection
        self._frames: dict[str, pl.DataFrame] = {}

    def frame(self, sql: str, *parameters: object) -> pl.DataFrame:
        if parameters:
            return super().frame(sql, *parameters)
        if sql not in self._frames:
            self._frames[sql] = super().frame(sql)
        return self._frames[sql].clone()


def write_report(warehouse: Warehouse, folder: Path, earlier: Reader = lambda _: None) -> None:
    warehouse = _Remembered(warehouse)
    (folder / "tables").mkdir(parents=True)
    (folder / "figures").mkdir()
    pictures = _write_figures(warehouse, folder, Drawer(earlier))
    with progress.step("Writing tables"):
        tables, data = [*gap_tables(warehouse), *tables_of(warehouse), *account_tables(warehouse)], _data(warehouse)
        texts = {f"{table.name}.tex": latex.as_latex(table) for table in tables} | {
            "all_tables.tex": latex.document(tables)
        }
        for name, text in texts.items():
            (folder / "tables" / name).write_text(text, encoding="utf-8")
        for name, frame in data.items():
            (folder / "tables" / f"{name}.csv").write_text(as_csv(frame), encoding="utf-8")
        write_workbook(
            folder / "tables" / "tables.xlsx", tables, {name: data[name] for name in RESULTS if name in data}
        )
        write_flags(warehouse, folder / "tables")
        write_replication(warehouse, folder / "tables")
        downloads = Downloads({file.relative_to(folder).as_posix() for file in folder.glob("*/*")})
        (folder / "report.html").write_text(page(warehouse, tables, pictures, downloads), encoding="utf-8")


def _write_figures(warehouse: Warehouse, folder: Path, drawer: Drawer) -> list[Picture]:
    pictures, source = [], source_note(warehouse)
    with progress.step("Drawing figures") as advance:
        for figure in figures_of(warehouse):
            svg = drawer.picture(figure.chart)
            for name, content in drawer.files(
                f"figures/{figure.name}", with_footer(svg, f"{source} {figure.note}".strip())
            ).items():
                (folder / name).write_bytes(content)
            pictures.append(Picture(figure, svg, drawer.picture(figure.phone_chart) if figure.phone_chart else None))
            advance(1)
    return pictures


def _data(warehouse: Warehouse) -> dict[str, pl.DataFrame]:
    """Each result that has rows. Every one says whether it is simulated, and names its embedding."""
    study = warehouse.row(
        "select is_simulated, n_applications, embedding from study left join embeddings on is_baseline"
    )
    needs = {"pair_outcomes": "pairs", "predicted_signs": "table_4"}  # without which their rows are all zeros
    names = [
        name
        for name in (*RESULTS, *EXHIBITS, *ACCOUNTS)
        if name not in needs or warehouse.value(f"select exists (from {needs[name]})")
    ]
    frames = {name: exported(warehouse, ACCOUNTS.get(name, name)) for name in names}
    return {
        name: frame.with_columns(
            pl.lit(study[mark]).alias(mark)
            for mark in ("embedding", "is_simulated")
            if mark not in frame.columns and study[mark] is not None
        )
        for name, frame in frames.items()
        if len(frame)
    }
