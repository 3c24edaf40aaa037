"""What a check says, in the terminal and on the page alike."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from agelens.audit.described import Ad, to_change
from agelens.build.direct import seed
from agelens.report.highlight import Piece, Span, pieces
from agelens.report.labels import KINDS, REQUIREMENTS, UNSCORED

NO_FLAGS = "The rules miss some wording, so read each ad yourself."
SEVERITIES = "Severity runs from 1, an age limit, to 5, coded wording."
SCORE_COLUMNS = ["Stereotype", "Percentile", "Score", "Follows the demand", "Closest phrases"]
AGREEMENT = (
    "A score measures likeness of words, and a high one is no reason to change an ad. “Follows the demand” says how "
    "well it tells the reference's ads that ask for the quality from the others, as an AUC where 0.5 is chance."
)


@dataclass(frozen=True)
class Remark:
    place: str
    says: str
    quote: str = ""
    note: str = ""
    advice: str | None = None


@dataclass(frozen=True)
class Said:
    """About one ad."""

    name: str
    problem: str | None
    text: str = ""
    spans: list[Span] = field(default_factory=list)  # of the text, to mark
    changes: list[Remark] = field(default_factory=list)
    asides: list[Remark] = field(default_factory=list)  # flags that call for no change
    asks: list[Remark] = field(default_factory=list)  # experience, then demands
    summary: str = ""  # of the asides and the asks
    scores: list[list[str]] = field(default_factory=list)
    basis: str = ""  # of the scores

    @property
    def marked(self) -> list[Piece]:
        return pieces(self.text, self.spans)


def headline(ads: list[Ad]) -> str:
    changes = [len(to_change(ad)) for ad in ads]
    n_unread = sum(bool(ad["unread_because"]) for ad in ads)
    n_read = sum(bool(n_changes or not ad["unread_because"]) for ad, n_changes in zip(ads, changes, strict=True))
    if not n_read:
        return "No ad was read."
    among = f"{sum(map(bool, changes)):,} of {n_read:,} ads" if any(changes) else f"{n_read:,} ads"
    found = f"{_count(sum(changes), 'thing')} to change{f' in {among}' if n_read > 1 else ''}."
    return f"{found} {_count(n_unread, 'ad')} could not be read." if n_unread else found


def gravest_first(ads: list[Ad]) -> list[Ad]:
    return sorted(ads, key=lambda ad: (not to_change(ad), [flag["severity"] for flag in to_change(ad)[:1]]))


def place(ad: Ad, found: dict[str, Any] | None = None) -> str:
    if ad["row"] is not None:
        return f"{ad['path']}, row {ad['row']}"
    return f"{ad['path']}:{found['line']}:{found['column']}" if found and found["line"] else ad["path"]


def said(ad: Ad) -> Said:
    name = " · ".join(filter(None, [place(ad), ad["title"], ad["employer"]]))
    if ad["text"] is None:
        return Said(name, ad["problem"])
    changes = to_change(ad)
    spans = [(flag["start_offset"], flag["end_offset"], flag["reason"]) for flag in changes if _in_text(flag)]
    return Said(
        name=name,
        problem=ad["problem"],
        text=ad["text"],
        spans=spans,
        changes=[_change(ad, flag) for flag in changes],
        asides=[_aside(ad, flag) for flag in ad["flags"] if not flag["counts_against"]],
        asks=[] if ad["problem"] else [_experience(ad), *(_demand(ad, found) for found in _demands(ad))],
        summary="" if ad["problem"] else _summary(ad),
        scores=_score_rows(ad.get("scores", [])),
        basis=_basis(ad) if "scores" in ad else "",
    )


def _in_text(flag: dict[str, Any]) -> bool:
    return flag["field"] == "text"


def _flagged(flag: dict[str, Any]) -> str:
    quote = f"“{_one_line(flag['quote'])}”{'' if _in_text(flag) else ' in the title'}"
    return f"{quote} is {KINDS[flag['kind']] if flag['rule'] in _built_in_rules() else 'against a house rule'}"


@cache
def _built_in_rules() -> set[str]:
    return set(seed("wording_rules")["rule"])


def _change(ad: Ad, flag: dict[str, Any]) -> Remark:
    return Remark(
        place(ad, flag),
        f"{_flagged(flag)}: severity {flag['severity']}, flag {flag['flag_id']}.",
        quote=_one_line(flag["sentence"]),
        note=" ".join(filter(None, [flag["reason"], flag["source"] and f"Source: {flag['source']}."])),
        advice=f"Instead: {flag['rewording']}" if flag["rewording"] else "",
    )


def _aside(ad: Ad, flag: dict[str, Any]) -> Remark:
    if flag["decision"] == "dismissed":
        return Remark(place(ad, flag), f"“{_one_line(flag['quote'])}” was dismissed in the review.")
    return Remark(
        place(ad, flag), f"{_flagged(flag)}.", note=" ".join(filter(None, [flag["reason"], flag["rewording"]]))
    )


def _experience(ad: Ad) -> Remark:
    found = ad["experience"]
    least, most = found["min_years"], found["max_years"]
    if least and most and least != most:
        asks = f"asks for {least:.3g} to {_years(most)}"
    elif (least or most) and found["requirement"] != "none":
        asks = f"asks for {_years(least)}" if least else f"asks for up to {_years(most)}"
    else:
        asks = REQUIREMENTS[found["requirement"]]
    says = f"Experience: the ad {asks}." + (" It sets a ceiling." if found["has_cap"] else "")
    return Remark(place(ad, found), says, _one_line(found["quote"]))


def _years(years: float) -> str:
    return _count(max(round(years * 12), 1), "month") if years < 1 else f"{years:.3g} year{'' if years == 1 else 's'}"


def _demand(ad: Ad, found: dict[str, Any]) -> Remark:
    tip = found["advice"] and f"Tip: {found['advice']}"
    return Remark(place(ad, found), f"Asks for {found['asks_for']}.", _one_line(found["quote"]), advice=tip)


def _demands(ad: Ad) -> list[dict[str, Any]]:
    """In the ad's order. The remark on experience says more than the demand for it would."""
    has_experience = ad["experience"]["requirement"] in ("low", "high", "unspecified")
    demands = [demand for demand in ad["demands"] if not (has_experience and demand["stereotype"] == "experienced")]
    return sorted(demands, key=lambda demand: demand["start_offset"] or 0)


def _summary(ad: Ad) -> str:
    asked = "; ".join(demand["asks_for"] for demand in _demands(ad))
    asides = [_aside(ad, flag).says for flag in ad["flags"] if not flag["counts_against"]]
    return " ".join([*asides, _experience(ad).says, *([f"It asks for {asked}."] if asked else [])])


def _score_rows(scores: list[dict[str, Any]]) -> list[list[str]]:
    return [
        [
            score["phrase"],
            "–" if score["percentile"] is None else f"{score['percentile']:.0f}",
            f"{score['p95']:.2f}",
            score["agreement"] + ("" if score["auc"] is None else f" ({score['auc']:.2f})"),
            "; ".join(f"“{_one_line(phrase['quote'])}”" for phrase in score["phrases"][:2]),
        ]
        for score in sorted(scores, key=lambda score: -(score["percentile"] or 0))
        if score["p95"] is not None
    ]


def _basis(ad: Ad) -> str:
    embedding = f"Embedding: {ad['embedding']}."
    if ad["unscored_because"]:
        return f"No scores: {UNSCORED[ad['unscored_because']]}."
    if reference := ad["reference"]:
        return f"Percentiles are among {reference['n_ads']:,} ads: {reference['collection']}. {embedding} {AGREEMENT}"
    return (
        f"{embedding} For percentiles, and to learn how well each score follows the demand of its name, give "
        "--reference a run that used the same vectors."
    )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _one_line(quote: str | None) -> str:
    return " ".join((quote or "").split())
