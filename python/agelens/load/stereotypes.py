"""The stereotypes: the paper's, or the study's own."""

from collections.abc import Collection
from pathlib import Path

import polars as pl

from agelens.errors import InputError
from agelens.load.layout import ROW
from agelens.load.tables import read_table
from agelens.load.values import refuse_any
from agelens.study import MAX_STEREOTYPES, RESERVED_NAMES
from agelens.text.fold import words_of_each

HEADER = "Its header must have stereotype and phrase."
SIGNS = {"+": "positive", "-": "negative"} | {sign: sign for sign in ("positive", "negative", "either")}


def load_stereotypes(path: Path | None, defaults: pl.DataFrame, stop_words: Collection[str]) -> pl.DataFrame:
    if path:
        frame = pl.concat(read_table(path, defaults.columns, ["stereotype", "phrase"], advice=HEADER))
    else:
        frame = defaults.with_row_index(ROW, 2)
    source = path.name if path else "default_stereotypes.csv"
    if len(frame) > MAX_STEREOTYPES:
        raise InputError(f"{source} has {len(frame)} stereotypes. The limit is {MAX_STEREOTYPES}.")
    frame = frame.with_columns(
        pl.lit(None, pl.String).alias(name) for name in defaults.columns if name not in frame.columns
    )
    keys = frame["stereotype"].str.to_lowercase()
    is_taken = keys.is_null() | ~keys.is_first_distinct() | keys.is_in(list(RESERVED_NAMES))
    refuse_any(frame, is_taken, "stereotype", source, "Give each stereotype a name of its own.")

    all_words = pl.Series(words_of_each(frame["phrase"].fill_null("")), dtype=pl.List(pl.String))
    scored = all_words.list.filter(~pl.element().is_in(list(stop_words)))
    refuse_any(frame, scored.list.len() == 0, "phrase", source, "It needs a word that is not a stop word.")
    signs = frame["predicted_sign"].fill_null("either").str.to_lowercase().replace_strict(SIGNS, default=None)
    refuse_any(frame, signs.is_null(), "predicted_sign", source, "Use positive, negative or either.")
    return frame.select(
        stereotype_id=pl.int_range(1, len(frame) + 1, dtype=pl.Int16),
        stereotype="stereotype",
        phrase="phrase",
        domain=pl.col("domain").fill_null("other"),
        predicted_sign=signs,
        words=scored,
        all_words=all_words,
    )
