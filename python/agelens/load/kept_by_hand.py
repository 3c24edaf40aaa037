"""A small table that people keep by hand, in a spreadsheet or in git."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import polars as pl

from agelens.errors import InputError, listed, quoted
from agelens.load.layout import ROW
from agelens.load.tables import read_table


def read_kept(path: Path, spellings: Mapping[str, Sequence[str]], advice: str, *needs: Sequence[str]) -> pl.DataFrame:
    """A text column for each name in `spellings`, from the first of its spellings that the table has.

    Of each group of names in `needs`, the table must have one. `advice` says what its header should be.
    """
    known = [spelling for name, others in spellings.items() for spelling in (name, *others)]
    batches = list(read_table(path, known, [], is_kept_by_hand=True)) if path.stat().st_size else []
    if not batches:
        return pl.DataFrame(schema=dict.fromkeys(spellings, pl.String) | {ROW: pl.Int64})
    table = pl.concat(batches)
    header = table.drop(ROW).columns
    for row in table.filter(pl.col(header[0]).str.contains("^(<{7}|={7}|>{7})"))[ROW][:1]:
        raise InputError(
            f"{path.name}, row {row}: git has left a merge conflict. Keep the right rows, without its marks."
        )
    found = {name: next((each for each in (name, *others) if each in header), "") for name, others in spellings.items()}
    for names in needs:
        if not any(found[name] for name in names):
            raise InputError(f"{path.name} has no column {quoted(names[0])}, only {listed(header)}. {advice}")
    return table.select(ROW, **{name: column or pl.lit(None, pl.String) for name, column in found.items()})
