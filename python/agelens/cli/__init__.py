"""The command line. Each command imports what it needs when it runs."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agelens import __version__
from agelens.errors import BuildError, InputError, printable

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder of the warehouse and the results.")]
Vectors = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="A vector file; repeat it for more. The first is the baseline."),
]


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


@app.callback(invoke_without_command=True)
def _root(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    """Measure age-stereotyped language in job ads, and test whether it predicts discrimination in hiring."""
    if version:
        print(f"agelens {__version__}")
        raise typer.Exit


@app.command()
def run(
    study: Annotated[
        Path | None, typer.Argument(metavar="[STUDY.toml]", help="With no study or ads: the example.")
    ] = None,
    ads: Annotated[Path | None, typer.Option(metavar="PATH", help="A table of ads.")] = None,
    applications: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of applications.")] = None,
    vectors: Vectors = None,
    out: Out = Path("warehouse"),
    select: Annotated[
        str | None, typer.Option(metavar="SELECTOR", help="Build only these, such as +ad_scores.")
    ] = None,
) -> None:
    """Score the ads, fit the models and print the results."""
    from agelens import api
    from agelens.cli.summary import print_summary

    api.run(study, ads=ads, applications=applications, vectors=vectors or (), out=out, select=select)
    print_summary(out, with_report=not select)


@app.command()
def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a commented study.toml and the example's files."""
    from agelens import example

    study = example.init(folder)
    print(printable(f"Wrote {study}, with simulated ads and applications beside it.\nRun it with: agelens run {study}"))


@app.command()
def sql(
    query: Annotated[str | None, typer.Argument(help="With none, queries are read from standard input.")] = None,
    out: Out = Path("warehouse"),
    row_format: Annotated[RowFormat, typer.Option("--format")] = RowFormat.table,
) -> None:
    """Query the warehouse, read-only."""
    from agelens.cli.sql import answer

    answer(query, out, row_format)


def main() -> None:
    try:
        app()
    except (InputError, BuildError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
