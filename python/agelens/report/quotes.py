"""The ads' words as they are exported: with e-mail addresses and telephone numbers masked."""

import polars as pl

from agelens.text.contacts import MASK, MAY_HOLD_ONE, REACH, masked, masked_within
from agelens.warehouse import Warehouse

WORDS_OF_ADS = ("title", "employer", "text")
BATCH_ADS = 20_000


def exported(warehouse: Warehouse, relation: str) -> pl.DataFrame:
    """Any of our relations but flag_changes, in a fixed order."""
    columns = warehouse.frame(f"from {relation} limit 0").columns
    if relation == "table_a1":
        return _trigrams(warehouse)
    if {"ad_id", "quote", "start_offset"} <= set(columns):
        return _quoted(warehouse, relation, columns)
    return with_masked_words(warehouse.frame(f"from {relation} order by all"))


def exported_changes(warehouse: Warehouse, flags: pl.DataFrame) -> pl.DataFrame:
    """`flags` is ad_flags as exported. Flags that are gone were masked when they were taken from their run."""
    changes, key = with_masked_words(warehouse.frame("from flag_changes order by all")), ["flag_id", "ad_id"]
    return changes.update(flags.select(*key, "quote", "sentence").unique(key, keep="first"), on=key)


def with_ads(warehouse: Warehouse, flags: pl.DataFrame) -> pl.DataFrame:
    """Adds each ad's title and employer."""
    ads = warehouse.frame("select ad_id, title, employer from internal.stg_ads semi join ad_flags using (ad_id)")
    return flags.join(with_masked_words(ads), on="ad_id", maintain_order="left")


def masked_column(values: pl.Series) -> pl.Series:
    places = values.str.contains(MAY_HOLD_ONE).arg_true()
    return values.clone().scatter(places, pl.Series([masked(value) for value in values[places]], dtype=pl.String))


def with_masked_words(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.with_columns(
        masked_column(frame[name]) for name in WORDS_OF_ADS if frame.schema.get(name) == pl.String
    )


def _quoted(warehouse: Warehouse, relation: str, columns: list[str]) -> pl.DataFrame:
    """A quote or a sentence may end inside a contact, as at the dot of "ann.lee@", so each is masked in its place."""
    parts = [name for name in ("quote", "sentence") if name in columns]
    rows = warehouse.frame(f"from {relation} order by all")
    near = _near_contacts(warehouse, relation, rows, parts)
    for name in parts:
        hidden = [_masked_in_place(*row) for row in near.select(name, "around", "lead").iter_rows()]
        rows = rows.with_columns(rows[name].scatter(near["place"], pl.Series(hidden, dtype=pl.String)))
    return with_masked_words(rows)


def _near_contacts(warehouse: Warehouse, relation: str, rows: pl.DataFrame, parts: list[str]) -> pl.DataFrame:
    """The rows that may stand near a contact, with the text around them. The ads are read a batch at a time."""
    field = pl.col("field") if "field" in rows.columns else pl.lit("text")
    quoted = rows.select("ad_id", "start_offset", *parts, field=field).with_row_index("place").drop_nulls()
    length, start = pl.col(parts[-1]).str.len_chars().cast(pl.Int64) + REACH, pl.col("start_offset")
    lead = pl.min_horizontal(start, length)
    source = pl.when(field="title").then("title").otherwise("text")

    def found_in(ads: pl.DataFrame) -> pl.DataFrame:
        around = quoted.join(ads, on="ad_id").select(
            "place", *parts, lead=lead, around=source.str.slice(start - lead, lead + length)
        )
        # Polars' slices point into the texts, which a copy lets go of.
        return around.filter(pl.col("around").str.contains(MAY_HOLD_ONE)).with_columns(pl.col("around") + "")

    ads = warehouse.connection.sql(
        f"select ad_id, title, text from internal.stg_ads semi join {relation} using (ad_id)"
    )
    empty = ads.limit(0).pl()
    return pl.concat([found_in(empty), *(found_in(pl.DataFrame(batch)) for batch in ads.to_arrow_reader(BATCH_ADS))])


def _masked_in_place(part: str, around: str, latest_start: int) -> str:
    start = around.rfind(part, 0, latest_start + len(part))
    return masked_within(around[:start], part, around[start + len(part) :]) if start >= 0 else masked(part)


def _trigrams(warehouse: Warehouse) -> pl.DataFrame:
    """A trigram has lost the marks that show an address, so it is hidden if its place in the ad is."""
    rows = warehouse.frame(
        "select table_a1.*, ads.text from table_a1 join internal.stg_ads as ads using (ad_id) order by all"
    )
    place = pl.col("start_offset"), pl.col("end_offset") - pl.col("start_offset")
    is_clear = pl.lit(masked_column(rows["text"])).str.slice(*place) == pl.col("text").str.slice(*place)
    return rows.with_columns(ngram=pl.when(is_clear).then("ngram").otherwise(pl.lit(MASK * 3))).drop("text")
