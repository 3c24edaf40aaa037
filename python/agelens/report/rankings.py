"""The audit's part of the page: how many ads have age wording, which they are, whose, and what ads ask for."""

import json
from typing import Any

import polars as pl
from markupsafe import escape

from agelens.report import flagged_ads
from agelens.report.audit_counts import audit_in_words
from agelens.report.findings import flag_counts
from agelens.report.flagged_ads import Row
from agelens.report.labels import SEVERITIES
from agelens.report.quotes import with_masked_words
from agelens.text.contacts import masked
from agelens.warehouse import Warehouse

FIRST_ROWS = 10  # ads and employers that show at first
MAX_EMPLOYERS = 500
MAX_GONE = 50


def what_to_read(warehouse: Warehouse) -> dict[str, Any]:
    findings = dict(warehouse.frame("select finding, n_ads from report_severities").iter_rows())
    severities = {severity: findings.get(f"severity_{severity}", 0) for severity in SEVERITIES}
    demands = _demands(warehouse)
    qualities = {row["quality_order"]: row["asks_for"] for row in demands}
    review = json.dumps(warehouse.frame("from report_review order by flag_id").rows(), separators=(",", ":"))
    ads = flagged_ads.held(flagged_ads.flagged_ads(warehouse), qualities, len(escape(review)))
    n_flagged = sum(severities.values())
    return {
        "n_flagged": n_flagged,
        "severities": severities,
        "severity_names": SEVERITIES,
        "findings": findings,
        "flags": flag_counts(warehouse),
        "counts": audit_in_words(warehouse),
        "ads": ads,
        "first_rows": FIRST_ROWS,
        "n_held": sum(ad["severity"] is not None for ad in ads),
        "cap": {"ads": flagged_ads.MAX_ADS, "megabytes": flagged_ads.MAX_MEGABYTES},
        "review": review,
        "rules": sorted({flag["name"] for ad in ads for flag in ad["flags"] if flag["severity"]}),
        "employers": _employers(warehouse, {ad["employer_rank"] for ad in ads}),
        "changes": warehouse.row("select is_compared, n_gone from report_audit"),
        "gone": _gone(warehouse),
        "demands": demands,
        "experience": warehouse.frame(
            "select requirement, n_ads from report_experience order by n_ads desc, requirement"
        ).rows(),
    }


def ads_named(warehouse: Warehouse, ids: pl.Series) -> pl.DataFrame:
    ads = warehouse.frame(
        "select ad_id, title, employer, text from ads where ad_id in (select unnest(?::varchar[]))", ids.to_list()
    )
    return with_masked_words(ads)


def _employers(warehouse: Warehouse, ranks_held: set[int | None]) -> dict[str, Any]:
    """The table's rows, which share out all the ads, and the employers that the list can be narrowed to."""
    rows = warehouse.frame("from report_employers order by employer_rank")
    named = rows.drop_nulls("employer_rank")
    listed = named.filter(pl.col("n_flagged") > 0).head(MAX_EMPLOYERS)
    choices = named.filter(pl.col("employer_rank").is_in([*ranks_held, *listed["employer_rank"]]))
    return {
        "listed": with_masked_words(listed).to_dicts(),
        "after_first_rows": _totals(named.join(listed.head(FIRST_ROWS), on="employer_rank", how="anti")),
        "unlisted": _totals(named.join(listed, on="employer_rank", how="anti")),
        "unnamed": rows.filter(pl.col("employer_rank").is_null()).to_dicts(),
        "choices": with_masked_words(choices).to_dicts(),
    }


def _totals(employers: pl.DataFrame) -> Row:
    return employers.select(pl.sum("n_ads", "n_flagged"), n_employers=pl.len()).row(0, named=True)


def _gone(warehouse: Warehouse) -> list[Row]:
    gone = warehouse.frame(
        """from flag_changes where change = 'gone' and severity is not null and decision is distinct from 'dismissed'
        order by severity, flag_id limit ?""",
        MAX_GONE,
    )
    return [row | {"sentence": masked(row["sentence"] or "")} for row in with_masked_words(gone).to_dicts()]


def _demands(warehouse: Warehouse) -> list[Row]:
    """Each quality with its quotes, the most asked for first."""
    demands = warehouse.frame("from report_demands order by n_asking desc, quality_order").to_dicts()
    ids = [ad_id for row in demands for ad_id in row["quoted_ad_ids"]]
    ads = {ad["ad_id"]: ad for ad in ads_named(warehouse, pl.Series(ids, dtype=pl.String)).to_dicts()}
    spans = warehouse.frame(
        "select ad_id, stereotype, start_offset, end_offset from ad_demands where list_contains(?::varchar[], ad_id)",
        ids,
    ).rows_by_key(["ad_id", "stereotype"], unique=True)
    for row in demands:
        row["quotes"] = [
            ads[ad_id] | {"quote": ads[ad_id]["text"][slice(*spans[ad_id, row["stereotype"]])]}
            for ad_id in row["quoted_ad_ids"]
        ]
    return demands
