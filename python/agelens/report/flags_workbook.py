"""flags.xlsx: every flag for a colleague or a lawyer to read. With decisions filled in, it is a review file."""

import re
from datetime import datetime
from pathlib import Path
from typing import Any

import polars as pl

from agelens.errors import printable
from agelens.report.labels import NOT_LEGAL, SIMULATED
from agelens.report.quotes import with_ads
from agelens.report.spreadsheets import EXCEL_ROWS
from agelens.text.contacts import MASK, masked
from agelens.warehouse import Warehouse

NAME = "flags.xlsx"
# Our columns with their widths. The ads file's own stand between the two groups.
BEFORE = {"flag_id": 18, "decision": 12, "note": 20, "severity": 10, "quote": 26, "sentence": 64}
BEFORE |= {"title": 28, "employer": 24, "ad_id": 14, "repost_of": 14, "change": 12}
AFTER = {"field": 8, "kind": 16, "rule": 18, "reason": 44, "rewording": 44, "source": 44}
WRAPPED = ("note", "quote", "sentence", "title", "employer", "reason", "rewording", "source")
OWN_WIDTH, MAX_OWN_CHARACTERS = 16, 1000
ABOUT = (
    NOT_LEGAL,
    "Each row is one passage. An employer's ads with the same sentence share a flag_id, and one decision holds for all.",
    "Severity 1 is an age limit, 2 a word for youth, 3 a job only for students or recent graduates or a ceiling on "
    "experience, 4 an invitation to them, and 5 coded wording. A flag with no severity does not count against the ad.",
    "To review, save a copy outside this folder, choose confirmed or dismissed under decision, and name it with --review.",
    "Rows with no sentence are earlier decisions that match no flag of this run. They are kept for the next.",
    "E-mail addresses and telephone numbers are masked.",
)


def write_flags(warehouse: Warehouse, flags: pl.DataFrame, folder: Path) -> None:
    """`flags` is ad_flags as exported."""
    import xlsxwriter

    rows = _rows(warehouse, flags)
    if rows.is_empty():
        return
    widths = BEFORE | AFTER
    with xlsxwriter.Workbook(folder / NAME, {"constant_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # so that two runs give the same bytes
        plain, wrapped = (book.add_format({"valign": "top", "text_wrap": wraps}) for wraps in (False, True))
        heading = book.add_format({"bold": True, "bottom": 1})
        for number, part in enumerate(rows.iter_slices(EXCEL_ROWS), 1):
            sheet = book.add_worksheet("flags" if number == 1 else f"flags {number}")
            for column, name in enumerate(part.columns):
                sheet.set_column(column, column, widths.get(name, OWN_WIDTH), wrapped if name in WRAPPED else plain)
                sheet.write_string(0, column, printable(name), heading)
            sheet.freeze_panes(1, 2)
            sheet.autofilter(0, 0, len(part), part.width - 1)
            sheet.data_validation(1, 1, len(part), 1, {"validate": "list", "source": ["confirmed", "dismissed"]})
            for row, values in enumerate(part.iter_rows(), 1):
                for column, value in enumerate(values):
                    _write_cell(sheet, row, column, value)
        about = book.add_worksheet("about")
        about.set_column(0, 0, 120, wrapped)
        about.write_column(0, 0, [SIMULATED, *ABOUT] if warehouse.is_simulated() else ABOUT)


def _write_cell(sheet: Any, row: int, column: int, value: Any) -> None:
    """A number that Excel would round is written as text, and text is never a formula or a link."""
    if type(value) in (int, float) and abs(value) < 1e15:
        sheet.write_number(row, column, value)
    elif value is not None:
        sheet.write_string(row, column, printable(str(value)))


def _rows(warehouse: Warehouse, flags: pl.DataFrame) -> pl.DataFrame:
    """The gravest first, with the passages of one flag_id together. Decisions that match no flag come last."""
    ranks = warehouse.frame("select ad_id, ad_rank, repost_of from ad_rankings semi join ad_flags using (ad_id)")
    changes = warehouse.frame("select flag_id, change from flag_changes")
    own = _own_columns(warehouse)
    flags = (
        with_ads(warehouse, flags)
        .join(ranks, on="ad_id")
        .join(changes, on="flag_id", how="left")
        .sort(
            *("severity", pl.col("ad_rank").min().over("flag_id"), "flag_id", "ad_rank", "field", "start_offset"),
            nulls_last=True,
        )
        .select(*BEFORE, *AFTER)
        .join(own, on="ad_id", maintain_order="left")
        .select(*BEFORE, *own.columns[1:], *AFTER)
    )
    rows = pl.concat([flags, warehouse.frame("from unmatched_reviews order by flag_id")], how="diagonal")
    if warehouse.is_simulated():
        rows = rows.with_columns(is_simulated=True)
    return rows if len(changes) else rows.drop("change")


def _own_columns(warehouse: Warehouse) -> pl.DataFrame:
    """ad_id and the file's other columns. One that has a name of ours gets "ad_" before it."""
    ads = warehouse.frame(
        """select * exclude (title, employer, text, n_words, row_number, other_columns)
        from ads semi join ad_flags using (ad_id)"""
    )
    own = [ads["ad_id"]]
    taken = {*BEFORE, *AFTER, *ads.columns}
    for column in ads.drop("ad_id"):
        name = column.name
        while name in BEFORE | AFTER or (name != column.name and name in taken):
            name = f"ad_{name}"
        taken.add(name)
        if column.count():
            own.append(without_contacts(column).alias(name))
    return pl.DataFrame(own)


def without_contacts(column: pl.Series) -> pl.Series:
    """Bare digits may be an id or a telephone number. The column's name says which."""
    if re.search(r"phone|mobile|whatsapp|contact|(\b|_)(tel|cell|fax)(\b|_)", column.name):
        column = column.cast(pl.String).str.replace_all(r"\d", MASK)
    return column.map_elements(_shown, pl.String) if column.dtype == pl.String else column


def _shown(value: str) -> str:
    """A bare code or a link keeps its digits."""
    shown = value if re.fullmatch(r"\w+|https?://[^\s@]+", value) else masked(value[: 2 * MAX_OWN_CHARACTERS])
    return shown if len(shown) <= MAX_OWN_CHARACTERS else shown[:MAX_OWN_CHARACTERS] + "…"
