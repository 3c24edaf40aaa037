"""Stata, SPSS and SAS files, whose numbers may stand for labels."""

import io
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from agelens.errors import InputError
from agelens.files import whole
from agelens.load.layout import BATCH_ROWS, ROW, Request, as_text, numbered, refuse_rounded_ids
from agelens.load.values import CALLBACKS

YOUNGEST_AGE = 14  # an age column whose codes are all lower holds classes
_NO_ANSWER = re.compile(r"missing|unknown|refused|no answer|do(n.?t| not) know|not (applicable|stated)|n/?a", re.I)


def _read(program: str, function: str, path: Path, request: Request) -> Iterator[pl.DataFrame]:
    import pyreadstat

    try:
        frame, meta = getattr(pyreadstat, function)(io.BytesIO(whole(path)), output_format="polars")
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as error:
        raise InputError(f"{path.name} is not {program} file that can be read ({error}). Save it again.") from None
    frame = frame.cast({name: pl.Float32 for name, kind in meta.readstat_variable_types.items() if kind == "float"})
    [table] = numbered([frame], request)
    names = table.drop(ROW).columns
    for name, stored in zip(names, meta.column_names, strict=True):
        if labels := meta.variable_value_labels.get(stored):
            table = table.with_columns(_labelled(table[name], labels, names, request))
        # SAS can cut a double short, and 11 of its bits are not digits.
        n_bytes = meta.variable_storage_width[stored]
        is_cut_short = program == "a SAS" and table[name].dtype.is_float() and 2 <= n_bytes < 8
        if is_cut_short and name in request.sources("ad_id", names):
            held_as = f"a SAS number of {n_bytes} bytes"
            refuse_rounded_ids(table[name], table[ROW], 2 ** (8 * n_bytes - 11), held_as, request.source)
    yield from table.iter_slices(BATCH_ROWS)


read_stata = partial(_read, "a Stata", "read_dta")
read_spss = partial(_read, "an SPSS", "read_sav")
read_spss_portable = partial(_read, "an SPSS", "read_por")
read_sas = partial(_read, "a SAS", "read_sas7bdat")
read_sas_transport = partial(_read, "a SAS", "read_xport")


def _labelled(codes: pl.Series, labels: Mapping[Any, str], names: list[str], request: Request) -> pl.Series:
    """Labels stand for their codes, unless the codes are quantities."""
    if not codes.dtype.is_numeric():
        return codes.replace(labels) if codes.dtype == pl.String else codes
    # Stata's .a to .z may have labels too, but are missing.
    labels = {code: label for code, label in labels.items() if not isinstance(code, str)}
    no_answers = [code for code, label in labels.items() if _NO_ANSWER.fullmatch(label.strip())]
    answers = {code: label for code, label in labels.items() if code not in no_answers}
    quantities = codes.set(codes.cast(pl.Float64).is_in(list(map(float, no_answers))).fill_null(False), None)
    if codes.name in request.sources("callback", names):
        codes = quantities
        is_quantity = not all(label.lower() in CALLBACKS for label in answers.values())
    elif codes.name in request.sources("age", names):
        is_encoded = all(label.strip().isdigit() for label in answers.values())  # as after Stata's `encode`
        is_quantity = not (answers and is_encoded) and (quantities >= YOUNGEST_AGE).any()
    else:
        is_quantity = _marks_only_ends(set(quantities.drop_nulls().drop_nans()), set(answers))
    if is_quantity:
        return quantities
    texts = {str(code).removesuffix(".0"): label for code, label in labels.items()}
    return as_text(codes.to_frame()).to_series().replace(texts)


def _marks_only_ends(values: set[float], labelled: set[float]) -> bool:
    """As with 0 "none" and 10 "ten or more": most values have no label, and no label stands among them."""
    bare, marked = values - labelled, values & labelled
    if not bare or len(bare) < len(marked):
        return False
    lowest, highest = min(bare), max(bare)
    return not any(lowest < value < highest for value in marked)
