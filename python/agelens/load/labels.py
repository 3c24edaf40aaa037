"""Sentences labelled with the qualities that they ask for."""

from pathlib import Path

import polars as pl

from agelens.errors import InputError
from agelens.load.frames import Table, as_polars
from agelens.load.layout import ROW
from agelens.load.tables import read_table
from agelens.load.values import known, refuse_any
from agelens.study import MAX_STEREOTYPES, RESERVED_NAMES

MAX_SENTENCES = 500_000


def read_labels(table: Table) -> tuple[pl.DataFrame, str]:
    """Each sentence with its qualities and its ad, which is its row if it names none; and the table's name."""
    labels = Path(table) if isinstance(table, str | Path) else as_polars(table)
    source = labels.name if isinstance(labels, Path) else "The frame"
    batches, n_rows = [], 0
    wanted, advice = ["ad_id", "text", "stereotypes"], "Its header must be ad_id,text,stereotypes."
    for batch in read_table(labels, wanted, wanted[1:], frame_name=source, advice=advice):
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
    ads = pl.col("ad_id") if "ad_id" in frame.columns else pl.lit(None, pl.String)
    ad_or_row = ads.fill_null(pl.format("row {}", ROW))
    return frame.select("text", stereotypes=names, ad_id=ad_or_row, has_ad=ads.is_not_null()), source
