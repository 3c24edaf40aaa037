"""A check as a page or a table, to pass on."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from agelens.audit import words
from agelens.audit.described import Ad
from agelens.report.labels import NOT_LEGAL
from agelens.report.spreadsheets import as_csv
from agelens.report.templates import render

COLUMNS = [
    "path", "row", "line", "column", "ad_id", "title", "employer", "finding", "name", "kind", "severity", "field",
    "quote", "sentence", "reason", "source", "advice", "flag_id", "decision", "note",
]  # fmt: skip
SCORE_COLUMNS = ["p95", "percentile", "agreement", "auc"]


def page(ads: list[Ad]) -> str:
    shown = [words.said(ad) for ad in words.gravest_first(ads)]
    return render("check.html", headline=words.headline(ads), ads=shown, words=words, notice=NOT_LEGAL)


def table(ads: list[Ad]) -> str:
    """One row per finding. Every ad has at least one, so none is missing from the table."""
    columns = COLUMNS + (SCORE_COLUMNS if any("scores" in ad for ad in ads) else [])
    rows = [ad | found for ad in words.gravest_first(ads) for found in _findings(ad)]
    return as_csv(pl.DataFrame({name: [row.get(name) for row in rows] for name in columns}))


def _findings(ad: Ad) -> Iterator[dict[str, Any]]:
    if ad["problem"]:
        yield {"finding": "unread", "name": ad["unread_because"], "reason": ad["problem"]}
    for flag in ad["flags"]:
        yield flag | {"finding": "flag", "name": flag["rule"], "advice": flag["rewording"]}
    if experience := ad["experience"]:
        yield experience | {"finding": "experience", "name": experience["requirement"]}
    for demand in ad["demands"]:
        yield demand | {"finding": "demand", "name": demand["stereotype"]}
    for score in ad.get("scores", []):
        yield score | {"finding": "score", "name": score["stereotype"]}
