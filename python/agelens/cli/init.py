"""`agelens init`: a study file to start from."""

from pathlib import Path
from typing import Annotated

import typer

from agelens.errors import printable


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a commented study.toml and the example's files."""
    from agelens import example

    study = example.init(folder)
    print(printable(f"Wrote {study}, with simulated ads and applications beside it.\nRun it with: agelens run {study}"))
