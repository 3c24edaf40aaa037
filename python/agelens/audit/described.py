"""A check's results ad by ad, as plain values. The JSON is this, and the text and the page are made from it."""

from collections import defaultdict
from typing import Any

import polars as pl

from agelens.audit.check import Checked
from agelens.report.labels import NOT_LEGAL
from agelens.text.contacts import REACH, masked_within

Ad = dict[str, Any]
UNREAD = {
    "not_english": "It is not in English, and only English is read.",
    "no_words": "It is empty, or has no words. Give the text of the ad.",
}


def described(checked: Checked, with_similarity: bool) -> list[Ad]:
    """`checked` is of files. One that could not be read is an ad with no text."""
    flags, experience, demands = map(_by_ad, (checked.flags, checked.experience, checked.demands.filter("is_asked")))
    ads = checked.ads.to_dicts()
    for ad in ads:
        name, reason = ad["ad_id"], ad["unread_because"]
        ad |= {"flags": flags[name], "experience": None if reason else experience[name][0], "demands": demands[name]}
        ad["problem"] = reason and UNREAD[reason]
    if with_similarity:
        _add_scores(ads, checked)
    blank = dict.fromkeys([*checked.ads.columns, "experience"]) | {"flags": [], "demands": []}
    ads += [
        blank | {"path": path, "unread_because": "bad_file", "problem": problem}
        for path, problem in checked.unread_files.items()
    ]
    return [ad | {"notice": NOT_LEGAL} for ad in ads]


def to_change(ad: Ad) -> list[dict[str, Any]]:
    """The flags that stand, with the gravest first."""
    return sorted((flag for flag in ad["flags"] if flag["counts_against"]), key=lambda flag: flag["severity"])


def without_contacts(ad: Ad) -> Ad:
    """With e-mail addresses and telephone numbers hidden in all that is quoted from the text."""

    def hidden(key: str, value: Any) -> Any:
        if isinstance(value, list):
            return [hidden(key, item) for item in value]
        if isinstance(value, dict):
            return {name: hidden(name, item) for name, item in value.items()}
        if value and key in ("title", "employer", "quote", "sentence"):
            before, _, after = ad["text"].partition(value) if value in ad["text"] else ("", "", "")
            return masked_within(before[-REACH:], value, after[:REACH])
        return value

    return hidden("ad", ad)


def exit_status(ads: list[Ad], fail_on: int | None) -> int:
    if any(ad["unread_because"] for ad in ads):
        return 2
    flags = [flag for ad in ads for flag in to_change(ad)]
    return 3 if any(flag["severity"] <= fail_on if fail_on else flag["kind"] == "explicit" for flag in flags) else 0


def _add_scores(ads: list[Ad], checked: Checked) -> None:
    similarity = checked.similarity
    scores, coverage, norms = _by_ad(similarity.scores), _by_ad(similarity.coverage), similarity.reference
    quotes = similarity.phrases.select("ad_id", "stereotype", "quote", "start_offset", "end_offset", "similarity")
    phrases = quotes.rows_by_key(["ad_id", "stereotype"], named=True)
    for ad in ads:
        name = ad["ad_id"]
        ad["scores"] = [score | {"phrases": phrases.get((name, score["stereotype"]), [])} for score in scores[name]]
        ad["n_scored_trigrams"] = coverage[name][0]["n_scored_trigrams"]
        ad["unscored_because"] = coverage[name][0]["exclusion_reason"]
        ad["embedding"] = similarity.embedding
        ad["reference"] = norms and {"collection": norms.collection, "n_ads": norms.n_ads}


def _by_ad(rows: pl.DataFrame) -> dict[str, list[dict[str, Any]]]:
    return defaultdict(list, rows.drop("path", "row", strict=False).rows_by_key("ad_id", named=True))
