"""The command line, with one module for each command.

All of them are imported at start-up, so each imports the heavy libraries only inside its functions.
"""

import atexit
import gc
import io
import sys
from typing import Annotated

import typer

from agelens import __version__
from agelens.cli import check, deterrence, init, inspect, learn, power, register, run, simulate, sql, train
from agelens.errors import BuildError, InputError, printable

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(run.run)
app.command()(init.init)
app.command()(sql.sql)
app.command()(check.check)
app.command()(learn.learn)
app.command()(train.train)
app.command()(inspect.inspect)
app.command()(simulate.simulate)
app.command()(power.power)
app.command()(deterrence.deterrence)
app.command()(register.register)


@app.callback(invoke_without_command=True)
def _root(version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False) -> None:
    """Find age-stereotyped language in job ads, and test whether it predicts discrimination in hiring.

    Start with `agelens check ad.txt` for a draft, `agelens run --ads ads.csv` for an audit, or `agelens init DIR`
    for a study.
    """
    if version:
        print(f"agelens {__version__}")
        raise typer.Exit


def main() -> None:
    # At its usual pace, the collector's passes over newly imported modules would be a tenth of a short job.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A file or a pipe gets UTF-8 whatever the locale, and a terminal never fails on a character that it lacks.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")
    try:
        app()
    except (InputError, BuildError) as error:
        print(printable(str(error)), file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
