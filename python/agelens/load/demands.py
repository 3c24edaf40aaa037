"""The demand model: the built-in weights, and those of the study's own file."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from agelens.errors import InputError, listed, quoted
from agelens.load.layout import ROW
from agelens.load.tables import read_table
from agelens.load.values import refuse_any
from agelens.study import MAX_STEREOTYPES, RESERVED_NAMES

WEIGHT_COLUMNS = ["stereotype", "cue", "place", "word", "weight"]
NO_CUE = "no_cue"
PLACES = (NO_CUE, "cue", "word", "previous", "next", "near", "before", "after", "earlier", "around")
MAX_WEIGHT = 1000


def load_demand_weights(path: Path | None, built_in: pl.DataFrame, stereotypes: Iterable[str] = ()) -> pl.DataFrame:
    """A quality in the study's file takes the place of the built-in one of its name.

    Case does not part two names, so a quality that is one of the study's `stereotypes` is spelled as that is.
    """
    own = _read_model(path) if path else built_in.clear()
    own = own.with_columns(pl.col("stereotype").replace({name.lower(): name for name in stereotypes}))
    kept = built_in.join(own, on="stereotype", how="anti")
    return pl.concat([kept.with_columns(is_own=False), own.with_columns(is_own=True)], how="vertical_relaxed")


def _read_model(path: Path) -> pl.DataFrame:
    advice = "A demand model is the file that `agelens learn` writes."
    model = pl.concat(read_table(path, WEIGHT_COLUMNS, WEIGHT_COLUMNS, advice=advice))
    # Tokens are in lower case, and Excel saves the word "true" as TRUE.
    model = model.with_columns(pl.col(WEIGHT_COLUMNS[:-1]).str.to_lowercase())
    names, weights = model["stereotype"], model["weight"].str.replace(",", ".").cast(pl.Float64, strict=False)
    is_repeat = ~model.select(pl.struct(WEIGHT_COLUMNS[:-1]).is_first_distinct()).to_series()
    for name, is_wrong, advice in [
        ("stereotype", names.is_null() | names.is_in(list(RESERVED_NAMES)), "Give the quality a name of its own."),
        ("place", ~model["place"].is_in(PLACES).fill_null(False), f"Use {listed(PLACES, len(PLACES))}."),
        ("weight", ~(weights.abs() <= MAX_WEIGHT).fill_null(False), f"Use a number within {MAX_WEIGHT} of 0."),
        ("place", is_repeat, "An earlier row has the same stereotype, cue, place and word. Remove one."),
    ]:
        refuse_any(model, is_wrong, name, path.name, advice)
    if names.n_unique() > MAX_STEREOTYPES:
        raise InputError(f"{path.name} has {names.n_unique()} qualities. The limit is {MAX_STEREOTYPES}.")
    for name in sorted(set(names) - set(model.filter(place=NO_CUE)["stereotype"])):
        raise InputError(f"{path.name} has no {NO_CUE} row for {quoted(name)}. Restore it, or learn the model again.")
    return model.with_columns(weight=weights).drop(ROW).select(WEIGHT_COLUMNS)
