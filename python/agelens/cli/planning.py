"""What `simulate`, `power` and `deterrence` share in their output."""

from pathlib import Path
from typing import TYPE_CHECKING

from agelens.cli.terminal import say

if TYPE_CHECKING:
    import polars as pl

    from agelens.planning.wording import Wording


def print_basis(wording: "Wording") -> None:
    left_out = f" {wording.n_unscored:,} more have no score and are left out." if wording.n_unscored else ""
    say(f"Scored {len(wording.ads):,} ads on {wording.basis}.{left_out}")


def write_results(out: Path, name: str, svg: str, **tables: "pl.DataFrame") -> None:
    from agelens.build.outputs import write_files
    from agelens.report.drawing import files_of
    from agelens.report.spreadsheets import as_csv

    files = {f"{table}.csv": as_csv(frame).encode() for table, frame in tables.items()} | files_of(name, svg)
    write_files(out, files)
    say()
    say(f"Wrote {', '.join(files)} to {out}.")
