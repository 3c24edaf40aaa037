"""Sentences labelled with the qualities that they ask for."""

from pathlib import Path

import polars as pl

from agelens.errors import InputError
from agelens.load.layout import ROW
from agelens.load.tables import read_table
from agelens.load.values import known, refuse_any
from agelens.study import MAX_STEREOTYPES, RESERVED_NAMES

MAX_SENTENCES = 500_000


def read_labels(labels: Path | pl.DataFrame) -> tuple[pl.DataFrame, str]:
    """Each sentence's text, its list of qualities and its ad, and what to call the table in a message."""
    source = labels.name if isinstance(labels, Path) else "The labels"
    batches, n_rows = [], 0
    for batch in read_table(labels, ["ad_id", "text", "stereotypes"], ["text", "stereotypes"]):
        if (n_rows := n_rows + len(batch)) > MAX_SENTENCES:
            raise InputError(f"{source} has more than {MAX_SENTENCES:,} sentences, which is the limit.")
        batches.append(batch)
    frame = pl.concat(batches, how="diagonal")
    refuse_any(frame, frame["text"].is_null(), "text", source, "Give each row its sentence, or remove the row.")
    names = known(frame["stereotypes"]).fill_null("").str.to_lowercase().str.extract_all(r"[^\s,;|]+")
    is_taken = names.list.eval(pl.element().is_in(list(RESERVED_NAMES))).list.any()
    refuse_any(frame, is_taken, "stereotypes", source, "agelens uses that name for a column. Choose another.")
    if (count := names.explode().drop_nulls().n_unique()) > MAX_STEREOTYPES:
        raise InputError(
            f"{source} names {count} qualities, and the limit is {MAX_STEREOTYPES}. Write each as one word."
        )
    own_ad = pl.format("row {}", ROW)
    ads = pl.coalesce("ad_id", own_ad) if "ad_id" in frame.columns else own_ad
    return frame.select("text", stereotypes=names, ad_id=ads), source
