"""`agelens sql`: one query, a script, or a prompt."""

import contextlib
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agelens.cli.options import Out
from agelens.cli.terminal import as_json, console, say, table_of
from agelens.errors import InputError

if TYPE_CHECKING:
    import duckdb
    import polars as pl

    from agelens.warehouse import Warehouse

TABLE_ROWS = 1000


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def sql(
    query: Annotated[str | None, typer.Argument(help="With none, queries are read from standard input.")] = None,
    out: Out = Path("warehouse"),
    row_format: Annotated[RowFormat, typer.Option("--format")] = RowFormat.table,
) -> None:
    """Query the warehouse, read-only."""
    from agelens.warehouse import Warehouse

    with Warehouse(out) as warehouse:
        if warehouse.is_simulated():
            print("This warehouse holds SIMULATED data.", file=sys.stderr)
        if query is None and sys.stdin.isatty():
            _prompt(warehouse, row_format)
        else:
            _print(warehouse, sys.stdin.read() if query is None else query, row_format)


def _prompt(warehouse: "Warehouse", row_format: str) -> None:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() its history and editing)
    say("End each query with a semicolon. `show tables;` lists the tables, and Ctrl-D leaves.")
    query = ""
    with contextlib.suppress(EOFError):
        while True:
            query += input("    ...> " if query.strip() else "agelens> ") + "\n"
            if query.rstrip().endswith(";"):
                try:
                    _print(warehouse, query, row_format)
                except InputError as error:
                    say(str(error), "red")
                query = ""


def _print(warehouse: "Warehouse", query: str, row_format: str) -> None:
    import polars as pl

    from agelens.report.spreadsheets import as_csv
    from agelens.warehouse import users_query

    if not query.strip():
        raise InputError('The query is empty. Try: agelens sql "show tables"')
    with users_query():
        result = warehouse.connection.sql(query)
        if result is None:
            return
        if row_format == "table":
            _print_table(result)
            return
        frame = pl.DataFrame(result.to_arrow_table()) if row_format == "json" else _as_text(result)
    print(as_json(frame) + "\n" if row_format == "json" else as_csv(frame), end="")


def _as_text(result: "duckdb.DuckDBPyRelation") -> "pl.DataFrame":
    """Numbers as they are, and everything else as DuckDB writes it."""
    import polars as pl

    columns = [f"#{at}" if _is_number(kind) else f"#{at}::varchar" for at, kind in enumerate(result.types, 1)]
    table = result.project(", ".join(columns)).to_arrow_table()
    names = [name if name not in result.columns[:at] else f"{name}_{at}" for at, name in enumerate(result.columns)]
    return pl.DataFrame(table.rename_columns(names))


def _is_number(kind: object) -> bool:
    return bool(re.fullmatch(r"\w*INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d, ]+\)", str(kind)))


def _print_table(result: "duckdb.DuckDBPyRelation") -> None:
    frame = _as_text(result.limit(TABLE_ROWS + 1))
    rows = (
        ["NULL" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value) for value in row]
        for row in frame.head(TABLE_ROWS).iter_rows()
    )
    console(piped_width=1000).print(table_of(frame.columns, rows, [kind.is_numeric() for kind in frame.dtypes]))
    if len(frame) > TABLE_ROWS:
        say(f"Only the first {TABLE_ROWS:,} rows are shown. --format csv gives them all.")
