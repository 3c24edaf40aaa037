"""The first ads and employers to read, with the passages that put them there."""

from typing import Any

import polars as pl

from agelens.report.findings import flag_counts
from agelens.report.highlight import excerpt
from agelens.warehouse import Warehouse

RANKED_ROWS = 12
MAX_MARKS = 5


def what_to_read(warehouse: Warehouse) -> dict[str, Any]:
    ads = warehouse.frame(
        """select ad_rankings.* exclude (title, employer), phrase
        from ad_rankings left join stereotypes on top_stereotype = stereotype
        where is_first_copy and (n_explicit + n_coded > 0 or has_cap or wording_score > 0) order by ad_rank limit ?""",
        RANKED_ROWS,
    )
    ids, chosen = ads["ad_id"].to_list(), "ad_id in (select unnest($1::varchar[]))"
    spans = warehouse.frame(
        f"""select ad_id, start_offset, end_offset, kind as label, reason, rewording
        from ad_flags where counts_against and field = 'text' and {chosen}
        union all
        select ad_id, start_offset, end_offset, 'experience ceiling', null, null from ad_experience where has_cap and {chosen}
        order by ad_id, start_offset""",
        ids,
    )
    phrases = warehouse.frame("from top_phrases($1::varchar[], 2)", ids)
    shown = []
    for ad in ads.join(ads_named(warehouse, ads["ad_id"]), on="ad_id", maintain_order="left").iter_rows(named=True):
        own = spans.filter(ad_id=ad["ad_id"]).head(MAX_MARKS)
        closest = phrases.filter(pl.col("ad_id") == ad["ad_id"], pl.col("stereotype").eq_missing(ad["top_stereotype"]))
        marks = own.select("start_offset", "end_offset", "label").rows() or [
            (*span, f"close to “{ad['phrase']}”") for span in closest.select("start_offset", "end_offset").iter_rows()
        ]
        advice = own.select("reason", "rewording").drop_nulls().unique(maintain_order=True).to_dicts()
        shown.append(ad | {"pieces": excerpt(ad["text"], marks), "advice": advice})
    return {
        "ads": shown,
        "employers": warehouse.frame("from employer_rankings order by employer_rank limit ?", RANKED_ROWS).to_dicts(),
        "flags": flag_counts(warehouse),
        "experience": warehouse.frame(
            "select requirement, n_ads from report_experience order by n_ads desc, requirement"
        ).rows(),
    }


def ads_named(warehouse: Warehouse, ids: pl.Series) -> pl.DataFrame:
    return warehouse.frame(
        "select ad_id, title, employer, text from ads where ad_id in (select unnest(?::varchar[]))", ids.to_list()
    )
