"""Printing to a terminal. Users' text is never read as markup or as an escape."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from agelens.errors import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from agelens.report import layouts

PIPED_WIDTH = 130


def console(piped_width: int = PIPED_WIDTH) -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else piped_width)


def say(text: str = "", style: str = "") -> None:
    from rich.text import Text

    console().print(Text(printable(text), style), soft_wrap=not sys.stdout.isatty())


def table_of(header: Sequence[str], rows: Iterable[Sequence[str]], is_numeric: Sequence[bool]) -> "Table":
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for name, is_number in zip(header, is_numeric, strict=True):
        table.add_column(Text(printable(name)), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table


def as_json(value: object) -> str:
    """ASCII JSON of a frame or of plain values, which no terminal takes for an escape."""
    return json.dumps(json.loads(value.write_json()) if hasattr(value, "write_json") else value)


def print_table(table: "layouts.Table") -> None:
    say(table.title, "bold")
    for panel in table.panels:
        header = ["\n".join(lines) for lines in panel.header]
        console().print(table_of(header, panel.rows, [place > 0 for place in range(len(header))]))
    say(table.note, "dim")
