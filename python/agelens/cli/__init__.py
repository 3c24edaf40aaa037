"""The command line. Each command imports what it needs when it runs."""

import atexit
import gc
import io
import signal
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agelens import __version__
from agelens.cli import planning
from agelens.cli.options import Ads, OneVectorFile, Out, Seed
from agelens.errors import BuildError, InputError, printable

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

Vectors = Annotated[
    list[Path] | None,
    typer.Option(metavar="PATH", help="A vector file; repeat it for more. The first is the baseline."),
]


class RowFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


class AdFormat(StrEnum):
    text = "text"
    json = "json"
    html = "html"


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
    ads: Ads = None,
    applications: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of applications.")] = None,
    vectors: Vectors = None,
    out: Out = Path("warehouse"),
    select: Annotated[
        str | None, typer.Option(metavar="SELECTOR", help="Build only these, such as +ad_scores.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the shards on this Dask cluster.")
    ] = None,
) -> None:
    """Score the ads, fit the models and print the results."""
    from agelens import api
    from agelens.cli.summary import print_summary

    # dbt would wait for its model to finish. A run is safe to kill at any moment, so Ctrl-C does just that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    api.run(
        study, ads=ads, applications=applications, vectors=vectors or (), out=out, select=select, scheduler=scheduler
    )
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


@app.command()
def check(
    file: Annotated[
        str, typer.Argument(metavar="[FILE|-]", help="One ad, as text or HTML; - for standard input.")
    ] = "-",
    ad_format: Annotated[AdFormat, typer.Option("--format")] = AdFormat.text,
    vectors: OneVectorFile = None,
    reference: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Compare with the ads of this earlier run.")
    ] = None,
) -> None:
    """Check one ad's wording. Exits with 3 if it has explicit age wording."""
    from agelens.cli.check import print_check

    raise typer.Exit(3 if print_check(file, ad_format, vectors, reference) else 0)


@app.command()
def train(
    corpus: Annotated[Path, typer.Argument(help="A Wikipedia XML dump, WikiExtractor's output, or plain text.")],
    out: Annotated[Path, typer.Option(metavar="FILE.bin", help="Where to write the vectors.")],
    start_page: Annotated[list[str] | None, typer.Option(metavar="TITLE", help="Use only pages near this one.")] = None,
    paper_pages: Annotated[bool, typer.Option("--paper-pages", help="Start from the paper's eleven pages.")] = False,
    depth: Annotated[int, typer.Option(min=0, help="How many links to follow from the start pages.")] = 2,
    dimensions: int = 200,
    window: int = 10,
    min_count: int = 10,
    epochs: int = 5,
    seed: Seed = 1,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Threads; all cores by default. 1 repeats exactly.")
    ] = None,
    work: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keeps the cleaned corpus; your cache by default.")
    ] = None,
    ads: Ads = None,
) -> None:
    """Train word2vec with the paper's settings, and report on it."""
    from agelens.cli.terminal import say
    from agelens.paths import training_record
    from agelens.study import read_study
    from agelens.training import word2vec

    if ads:
        read_study(None, ads)  # a wrong path is better found now than after the training
    pages = [*(word2vec.PAPER_PAGES if paper_pages else ()), *(start_page or ())]
    settings = word2vec.Settings(dimensions, window, min_count, epochs, seed)
    vocabulary = word2vec.train(
        corpus, out, start_pages=pages, depth=depth, settings=settings, workers=workers, work=work
    )
    say(f"Wrote {len(vocabulary):,} words to {out}. {training_record(out)} records the corpus and the settings.")
    try:
        inspect(out, ads)
    except InputError as error:
        say(str(error))


@app.command()
def inspect(
    vectors: Annotated[Path | None, typer.Argument(help="A vector file; the default table if none.")] = None,
    ads: Ads = None,
) -> None:
    """Show what each stereotype means in an embedding, and how much of some ads it covers."""
    from agelens.cli.inspection import print_inspection
    from agelens.training.inspect import inspect_vectors

    print_inspection(inspect_vectors(vectors, ads), ads)


app.add_typer(planning.app)


def main() -> None:
    # At its usual pace, the collector's passes over newly imported modules would be a tenth of a short job.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe gets UTF-8 whatever the locale, and a terminal never fails on a character that it lacks.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        app()
    except (InputError, BuildError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
