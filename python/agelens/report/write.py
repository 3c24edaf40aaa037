"""Writes report.html, tables/ and figures/."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import polars as pl

from agelens import progress
from agelens.report import latex
from agelens.report.accounts import account_tables
from agelens.report.downloads import Downloads
from agelens.report.drawing import Drawer, Reader, with_footer
from agelens.report.figures import Figure, figures_of
from agelens.report.flags_workbook import write_flags
from agelens.report.gaps import gap_tables
from agelens.report.layouts import Table, source_note, tables_of
from agelens.report.page import Picture, page
from agelens.report.quotes import exported, exported_changes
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
    figures, drawer = figures_of(warehouse), Drawer(earlier)
    with progress.step("Writing the report"), ThreadPoolExecutor(1) as pool:
        drawing = pool.submit(_draw, figures, drawer)
        tables = _write_tables(warehouse, folder / "tables")
        pictures, source = drawing.result(), source_note(warehouse)
        svgs = {
            f"figures/{each.figure.name}": with_footer(each.svg, f"{source} {each.figure.note}".strip())
            for each in pictures
        }
        pdfs = pool.submit(drawer.pdfs, svgs)
        files = {f"tables/{file.name}" for file in (folder / "tables").iterdir()}
        downloads = Downloads(files | {f"{name}.{suffix}" for name in svgs for suffix in ("svg", "pdf")})
        (folder / "report.html").write_text(page(warehouse, tables, pictures, downloads), encoding="utf-8")
        for name, pdf in pdfs.result().items():
            (folder / f"{name}.svg").write_bytes(svgs[name].encode())
            (folder / f"{name}.pdf").write_bytes(pdf)


def _draw(figures: list[Figure], drawer: Drawer) -> list[Picture]:
    charts = [chart for figure in figures for chart in (figure.chart, figure.phone_chart) if chart]
    drawn = iter(drawer.pictures(charts))
    return [Picture(figure, next(drawn), next(drawn) if figure.phone_chart else None) for figure in figures]


def _write_tables(warehouse: Warehouse, folder: Path) -> list[Table]:
    tables = [*gap_tables(warehouse), *tables_of(warehouse), *account_tables(warehouse)]
    flags = exported(warehouse, "ad_flags")
    data = _data(warehouse, flags)
    for table in tables:
        (folder / f"{table.name}.tex").write_text(latex.as_latex(table), encoding="utf-8")
    (folder / "all_tables.tex").write_text(latex.document(tables), encoding="utf-8")
    for name, frame in data.items():
        (folder / f"{name}.csv").write_text(as_csv(frame), encoding="utf-8")
    write_workbook(folder / "tables.xlsx", tables, {name: data[name] for name in RESULTS if name in data})
    write_flags(warehouse, flags, folder)
    write_replication(warehouse, folder)
    return tables


def _data(warehouse: Warehouse, flags: pl.DataFrame) -> dict[str, pl.DataFrame]:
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
    frames = {"ad_flags": flags, "flag_changes": exported_changes(warehouse, flags)}
    frames |= {name: exported(warehouse, ACCOUNTS.get(name, name)) for name in names if name not in frames}
    return {
        name: frame.with_columns(
            pl.lit(study[mark]).alias(mark)
            for mark in ("embedding", "is_simulated")
            if mark not in frame.columns and study[mark] is not None
        )
        for name, frame in frames.items()
        if len(frame)
    }
