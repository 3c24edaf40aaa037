"""The header of a CSV file or a sheet: where it is, and which later rows are headers too."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from agelens.errors import InputError, listed
from agelens.study import column_name

HEADER_WITHIN_ROWS = 50
MAX_NAME_CHARACTERS = 200

Row = tuple[int, list[Any]]  # its number as a spreadsheet shows it, and its cells


def find_header(rows: Sequence[Sequence[Any]], expected: Collection[str]) -> tuple[int, tuple[int, int]]:
    """The first row that names the most expected columns, and how well it fits.

    If none names any, it is the first full row of the commonest length, so that a message can list the columns.
    """
    named = [len({_name(cell) for cell in row} & set(expected)) for row in rows]
    lengths = Counter(len(row) for row in rows if len(row) > 1)
    if any(named):
        best = named.index(max(named))
        # Rows under an earlier header are data, although a later header names more.
        place = next((place for place in range(best - 1) if named[place] >= max(2, named[best] / 2)), best)
        return place, (named[place], len(rows[place]))
    length, count = lengths.most_common(1)[0] if lengths else (1, 0)
    filled = [sum(map(bool, row)) * (len(row) == length) for row in rows] or [0]
    return filled.index(max(filled)), (0, count)


def rows_of_data(header: Sequence[Any], rows: Iterator[Row], source: str) -> Iterator[Row]:
    """The rows below a header, without further headers, and with their cells in the first header's order."""
    names, spellings = _names(header), set(header) - {""}
    known = set(names) - {""}
    order: list[int] = []
    for number, row in _without_questions(names, rows):
        # Most rows are told from a header without tidying each cell.
        if row and (_name(row[0]) in known or not spellings.isdisjoint(row)):
            found = _names(row)
            if sorted(found) == sorted(names) and (found == names or len(set(names)) == len(names)):
                order = [] if found == names else [found.index(name) for name in names]
                continue
            if len(known.intersection(found)) > max(1, len(known) / 2):
                raise InputError(
                    f"{source}, row {number} is a second header, with other columns than the first: "
                    f"{listed(sorted(known.symmetric_difference(found) - {''}) or found)}. "
                    "Give both parts the same columns, under one header."
                )
        if order and len(row) >= len(order):
            row = [row[place] for place in order] + row[len(order) :]
        yield number, row


def _without_questions(names: list[str], rows: Iterator[Row]) -> Iterator[Row]:
    """Under its header, Qualtrics writes a row of questions and, in CSV, a row of ImportIds."""
    first = list(islice(rows, 2))
    n_headers = 0
    for place, (_, row) in enumerate(first, 1):
        has_import_ids = any(str(cell).startswith('{"ImportId"') for cell in row)
        labels = set(zip(names, _names(row), strict=False))
        if has_import_ids or labels & {("startdate", "start_date"), ("responseid", "response_id")}:
            n_headers = place
    return chain(first[n_headers:], rows)


def _name(cell: Any) -> str:
    """After a byte-order mark in the middle of a file, a CSV parser leaves a name's quotes in place."""
    return column_name(str(cell)[:MAX_NAME_CHARACTERS]).strip('"')


def _names(row: Sequence[Any]) -> list[str]:
    names = [_name(cell) for cell in row]
    while names and not names[-1]:
        names.pop()
    return names
