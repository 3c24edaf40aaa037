"""The first ads and employers to read, with the passages that put them there."""

from typing import Any

import polars as pl

from agelens.report.audit_counts import audit_in_words
from agelens.report.findings import flag_counts
from agelens.report.highlight import excerpt
from agelens.report.quotes import with_masked_words
from agelens.warehouse import Warehouse

RANKED_ROWS = 12
MAX_MARKS = 5


def what_to_read(warehouse: Warehouse) -> dict[str, Any]:
    ads = warehouse.frame(
        """select ad_rankings.* exclude (title, employer), phrase
        from ad_rankings left join stereotypes on top_stereotype = stereotype
        where n_new_explicit + n_new_coded > 0
            or (is_first_copy and repost_of is null and (severity is not null or n_demands > 0 or wording_score > 0))
        order by ad_rank limit ?""",
        RANKED_ROWS,
    )
    ids, chosen = ads["ad_id"].to_list(), "ad_id in (select unnest($1::varchar[]))"
    spans = warehouse.frame(
        f"""select ad_id, field, start_offset, end_offset, 'severity ' || severity as label, reason, rewording
        from ad_flags where counts_against and {chosen} order by ad_id, severity, field, start_offset, rule""",
        ids,
    )
    phrases = warehouse.frame("from top_phrases($1::varchar[], 2)", ids)
    shown = []
    for ad in ads.join(ads_named(warehouse, ads["ad_id"]), on="ad_id", maintain_order="left").iter_rows(named=True):
        own = spans.filter(ad_id=ad["ad_id"]).head(MAX_MARKS)
        closest = phrases.filter(pl.col("ad_id") == ad["ad_id"], pl.col("stereotype").eq_missing(ad["top_stereotype"]))
        marks = {
            field: own.filter(field=field).select("start_offset", "end_offset", "label").rows()
            for field in ("title", "text")
        }
        if own.is_empty():
            closest = closest.select("start_offset", "end_offset")
            marks["text"] = [(*span, f"close to “{ad['phrase']}”") for span in closest.iter_rows()]
        passages = [excerpt(ad[field], spans) for field, spans in marks.items() if spans]
        advice = own.select("reason", "rewording").drop_nulls().unique(maintain_order=True).to_dicts()
        shown.append(ad | {"passages": passages, "advice": advice})
    employers = warehouse.frame("from employer_rankings order by employer_rank limit ?", RANKED_ROWS)
    return {
        "ads": shown,
        "employers": with_masked_words(employers).to_dicts(),
        "counts": audit_in_words(warehouse),
        "flags": flag_counts(warehouse),
        "experience": warehouse.frame(
            "select requirement, n_ads from report_experience order by n_ads desc, requirement"
        ).rows(),
    }


def ads_named(warehouse: Warehouse, ids: pl.Series) -> pl.DataFrame:
    ads = warehouse.frame(
        "select ad_id, title, employer, text from ads where ad_id in (select unnest(?::varchar[]))", ids.to_list()
    )
    return with_masked_words(ads)
