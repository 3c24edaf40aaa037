"""The ads' words as they are exported: with e-mail addresses and telephone numbers masked."""

import polars as pl

from agelens.text.contacts import MASK, MAY_HOLD_ONE, REACH, masked, masked_within
from agelens.warehouse import Warehouse

WORDS_OF_ADS = ("title", "employer", "text")


def exported(warehouse: Warehouse, relation: str) -> pl.DataFrame:
    """Any of our relations, in a fixed order."""
    columns = warehouse.frame(f"from {relation} limit 0").columns
    if relation == "flag_changes":
        return _changes(warehouse)
    if relation == "table_a1":
        return _trigrams(warehouse)
    if {"ad_id", "quote", "start_offset"} <= set(columns):
        return _quoted(warehouse, relation, columns)
    return with_masked_words(warehouse.frame(f"from {relation} order by all"))


def flags_with_ads(warehouse: Warehouse) -> pl.DataFrame:
    """ad_flags, with each ad's title and employer."""
    ads = warehouse.frame("select ad_id, title, employer from internal.stg_ads semi join ad_flags using (ad_id)")
    return exported(warehouse, "ad_flags").join(with_masked_words(ads), on="ad_id", maintain_order="left")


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
    source = "if(field = 'title', ads.title, ads.text)" if "field" in columns else "ads.text"
    rows = warehouse.frame(
        f"""select
            quoted.*,
            least(start_offset, length({parts[-1]}) + {REACH}) as lead,
            substring({source}, start_offset - lead + 1, lead + length({parts[-1]}) + {REACH}) as around
        from {relation} as quoted join internal.stg_ads as ads using (ad_id) order by all"""
    )
    places = rows["around"].str.contains(MAY_HOLD_ONE).arg_true()
    for name in parts:
        hidden = [_masked_in_place(*row) for row in rows[places].select(name, "around", "lead").iter_rows()]
        rows = rows.with_columns(rows[name].scatter(places, pl.Series(hidden, dtype=pl.String)))
    return with_masked_words(rows.select(columns))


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


def _changes(warehouse: Warehouse) -> pl.DataFrame:
    """Flags that are gone were masked when they were taken from their run."""
    changes = with_masked_words(warehouse.frame("from flag_changes order by all"))
    if changes.is_empty():
        return changes
    key = ["flag_id", "ad_id"]
    current = exported(warehouse, "ad_flags").select(*key, "quote", "sentence").unique(key, keep="first")
    return changes.update(current, on=key)
