"""CSV and Excel, in which text never runs as a formula."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from agelens.errors import printable

if TYPE_CHECKING:
    from agelens.report.layouts import Table

EXCEL_ROWS = 1_048_575
_FORMULA = r"^(\s*[=@]|\s*[+-](?:[^\d.]|[\d.]*[^\d.eE+*\s-])|[\t\r])"


def inert(frame: pl.DataFrame) -> pl.DataFrame:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    safe = [column.str.replace(_FORMULA, "'${1}") if column.dtype == pl.String else column for column in frame]
    names = pl.Series(frame.columns, dtype=pl.String).str.replace(_FORMULA, "'${1}")
    return pl.DataFrame([column.alias(name) for column, name in zip(safe, names, strict=True)])


def as_csv(frame: pl.DataFrame) -> str:
    return printable(inert(frame.with_columns(pl.col(pl.List(pl.String)).list.join(" "))).write_csv())


def write_workbook(path: Path, tables: Sequence["Table"], data: Mapping[str, pl.DataFrame]) -> None:
    """A sheet for each table as it is printed, then one for each frame of numbers."""
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"strings_to_formulas": False, "strings_to_urls": False}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that two runs give the same bytes
        bold, right = book.add_format({"bold": True}), book.add_format({"align": "right"})
        heading = book.add_format({"bold": True, "bottom": 1, "text_wrap": True})
        for table in tables:
            sheet = book.add_worksheet(table.name)
            sheet.set_column(0, 0, 34)
            sheet.set_column(1, 20, 14 if table.panels[0].is_numeric else 60)
            sheet.write_string(0, 0, table.title, bold)
            sheet.write_string(1, 0, printable(table.note))
            at = 2
            for panel in table.panels:
                lines = [["\n".join(lines) for lines in panel.header], *panel.rows]
                for row, cells in enumerate(lines):
                    for column, cell in enumerate(cells):
                        aligned = right if column and panel.is_numeric else None
                        style = heading if not row else bold if len(cells) == 1 else aligned
                        sheet.write_string(at + row + 1, column, printable(cell), style)
                at += len(lines) + 1
        for name, frame in data.items():
            sheet = book.add_worksheet(f"{name} data"[:31])
            sheet.add_write_handler(
                str, lambda sheet, row, column, text, *style: sheet.write_string(row, column, printable(text), *style)
            )
            sheet.write_row(0, 0, frame.columns, bold)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, frame.width, 16)
            for row, values in enumerate(frame.head(EXCEL_ROWS).iter_rows(), 1):
                sheet.write_row(row, 0, values)
