"""Excel and OpenDocument: the one visible sheet whose header names the most expected columns."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from agelens.errors import InputError, listed, quoted
from agelens.files import check_unpacked, whole
from agelens.load.layout import BATCH_ROWS, ROW, Request, name_columns, refuse_rounded_ids
from agelens.load.readers.headers import HEADER_WITHIN_ROWS, find_header, rows_of_data

EXACT_BELOW = 10**15
_MERGED_IN_OPEN_DOCUMENT = re.compile(rb'number-rows-spanned="(?!1")')


class Sheet(NamedTuple):
    rows: list[list[Any]]
    merged: list[tuple[tuple[int, int], tuple[int, int]]]  # the first and last cell, as row and column from 0


def read_workbook(path: Path, request: Request) -> Iterator[pl.DataFrame]:
    sheets = _sheets(path)
    headers = {name: find_header(sheet.rows[:HEADER_WITHIN_ROWS], request.expected) for name, sheet in sheets.items()}
    most = max((fit[0] for _, fit in headers.values()), default=0)
    best = [name for name, (_, fit) in headers.items() if fit[0] == most]
    if most and len(best) > 1:
        raise InputError(
            f"{path.name} has several sheets that could be the table: {listed(best)}. Keep one, or join them."
        )
    for name in best[:1]:
        yield from _table(sheets[name], headers[name][0], request).iter_slices(BATCH_ROWS)


def _sheets(path: Path) -> dict[str, Sheet]:
    import python_calamine as calamine

    data = whole(path)
    content = _open_document_content(data, path.name)
    if _MERGED_IN_OPEN_DOCUMENT.search(content):
        raise InputError(f"{path.name} has merged cells, which are read only from Excel's formats. Save it as .xlsx.")
    is_excel = not content
    sheets = {}
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == calamine.SheetVisibleEnum.Visible and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=is_excel)
                if rows := sheet.to_python(skip_empty_area=False):
                    sheets[about.name] = _filled_down(Sheet(rows, sheet.merged_cell_ranges if is_excel else []))
    except calamine.CalamineError as error:
        raise InputError(
            f"{path.name} is not a workbook that can be read ({error}). Save it again as .xlsx or CSV."
        ) from None
    return sheets


def _open_document_content(data: bytes, source: str) -> bytes:
    """Empty for any other workbook. The unpacked size of each is checked on the way."""
    # An .xls is no archive, and calamine reports a damaged one.
    with (
        suppress(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError),
        zipfile.ZipFile(io.BytesIO(data)) as parts,
    ):
        check_unpacked(sum(part.file_size for part in parts.infolist()), source)
        if "content.xml" in parts.namelist():
            return parts.read("content.xml")
    return b""


def _filled_down(sheet: Sheet) -> Sheet:
    """A cell that is merged over several rows is the value of each."""
    for (top, left), (bottom, _) in sheet.merged:
        for row in sheet.rows[top + 1 : bottom + 1]:
            row[left : left + 1] = sheet.rows[top][left : left + 1]
    return sheet


def _table(sheet: Sheet, header_place: int, request: Request) -> pl.DataFrame:
    header = sheet.rows[header_place]
    names = name_columns([_text(cell) for cell in header], request)
    rows = list(rows_of_data(header, enumerate(sheet.rows[header_place + 1 :], header_place + 2), request.source))
    numbers = pl.Series(ROW, [number for number, _ in rows], pl.Int64)
    used, ids = request.text_columns(names), request.sources("ad_id", names)
    for (top, left), (_, right) in sheet.merged:
        covered = [name for name in names[left + 1 : right + 1] if name in used]
        if covered and header_place < top < len(sheet.rows) and sheet.rows[top][left] != "":
            raise InputError(
                f"{request.source}, row {top + 1}: a merged cell runs from {quoted(names[left])} into "
                f"{quoted(covered[0])}. Unmerge it and give each column its value, or remove the row."
            )
    columns = []
    for place, name in enumerate(names):
        cells = [None if row[place] == "" else row[place] for _, row in rows]
        if name in ids:
            held = pl.Series(name, [cell if _is_number(cell) else None for cell in cells], pl.Float64)
            refuse_rounded_ids(held, numbers, EXACT_BELOW, "an Excel number, which keeps 15 digits", request.source)
        columns.append(_column(name, cells, is_text=name in used))
    return pl.DataFrame([*columns, numbers])


def _column(name: str, cells: Sequence[Any], is_text: bool) -> pl.Series:
    """A column has a type if all its cells have the same."""
    held = [cell for cell in cells if cell is not None]
    kinds = set(map(type, held))
    if held and not is_text:
        if kinds <= {int, float}:
            numbers = pl.Series(name, cells, pl.Float64)
            return (
                numbers.cast(pl.Int64) if all(cell % 1 == 0 and abs(cell) < EXACT_BELOW for cell in held) else numbers
            )
        if kinds == {date, datetime}:
            return pl.Series(name, [datetime.combine(cell, time()) if type(cell) is date else cell for cell in cells])
        if kinds in ({date}, {datetime}, {time}, {bool}):
            return pl.Series(name, cells)
    return pl.Series(name, [None if cell is None else _text(cell) for cell in cells], pl.String)


def _is_number(cell: Any) -> bool:
    return type(cell) in (int, float)


def _text(cell: Any) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"{cell:.15g}" if _is_number(cell) else str(cell)
