"""Printing to a terminal. Users' text is never read as markup or as an escape."""

import sys
from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agelens.errors import printable

PIPED_WIDTH = 120


def console(piped_width: int = PIPED_WIDTH) -> Console:
    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else piped_width)


def say(text: str = "", style: str = "") -> None:
    console().print(Text(printable(text), style), soft_wrap=not sys.stdout.isatty())


def table_of(header: Sequence[str], rows: Iterable[Sequence[str]], is_numeric: Sequence[bool]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for name, is_number in zip(header, is_numeric, strict=True):
        table.add_column(Text(printable(name)), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
