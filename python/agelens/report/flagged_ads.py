"""The flagged ads as the page holds them: the gravest first, for as many as there is room."""

from collections.abc import Iterable, Iterator
from typing import Any

from markupsafe import Markup

from agelens.report.highlight import Piece, excerpt, pieces
from agelens.report.quotes import with_masked_words
from agelens.report.templates import render
from agelens.text.contacts import REACH, masked
from agelens.warehouse import Warehouse

Row = dict[str, Any]

MAX_ADS, MAX_MEGABYTES = 2_000, 6  # which leaves a study's figures room in a page of 10 MB
MAX_CHARACTERS, MAX_PASSAGES = 50_000, 100  # of one ad, so that none can fill the page
AROUND = 200  # characters on either side of a passage, which its excerpt is cut from


def flagged_ads(warehouse: Warehouse) -> Iterator[Row]:
    """Each with its text, and with its passages from the gravest."""
    ads = warehouse.frame("from report_flagged_ads order by ad_rank limit ?", MAX_ADS)
    ids, chosen = ads["ad_id"].to_list(), "ad_id in (select unnest(?::varchar[]))"
    texts = dict(warehouse.frame(f"select ad_id, text from ads where {chosen}", ids).iter_rows())
    passages = warehouse.frame(
        f"""from report_passages where {chosen}
        order by counts_against desc, severity nulls last, field desc, start_offset, rule""",
        ids,
    ).rows_by_key("ad_id", named=True)
    for ad in with_masked_words(ads).iter_rows(named=True):
        yield ad | {"text": texts[ad["ad_id"]], "passages": passages[ad["ad_id"]]}


def held(ads: Iterable[Row], qualities: dict[int, str], bytes_taken: int) -> list[Row]:
    """The ads that fit beside `bytes_taken` of other data, each with its `html`."""
    kept: list[Row] = []
    size = bytes_taken
    for ad in map(_marked, ads):
        html = render("audit_ad.html", ad=ad, qualities=qualities)
        size += len(html.encode())
        if kept and size > MAX_MEGABYTES * 1e6:
            break
        kept.append(ad | {"html": Markup(html)})
    return kept


def _marked(ad: Row) -> Row:
    """Adds the title and the text in pieces, and one flag for each flag_id."""
    passages = [each | {"name": each["rule"].replace("_", " ")} for each in ad["passages"][:MAX_PASSAGES]]
    fields = {field: ad[field] or "" for field in ("title", "text")}
    flags: dict[str, Row] = {}
    for passage in passages:
        if passage["flag_id"] not in flags:
            flags[passage["flag_id"]] = passage | {"excerpt": _excerpt(fields[passage["field"]], passage)}
    return ad | {
        "flags": list(flags.values()),
        "pieces": {
            field: _whole(text, [each for each in passages if each["field"] == field]) for field, text in fields.items()
        },
        "is_cut": len(ad["passages"]) > MAX_PASSAGES or max(map(len, fields.values())) > MAX_CHARACTERS,
    }


def _whole(text: str, passages: list[Row]) -> list[Piece]:
    if len(text) > MAX_CHARACTERS:
        text = masked(text[: MAX_CHARACTERS + REACH])[:MAX_CHARACTERS]
    spans = [(each["start_offset"], each["end_offset"], each["name"]) for each in passages]
    return pieces(text, [span for span in spans if span[1] <= len(text)])


def _excerpt(text: str, passage: Row) -> list[Piece]:
    start, end = passage["start_offset"], passage["end_offset"]
    first = max(0, start - AROUND)
    return excerpt(text[first : end + AROUND], [(start - first, end - first, passage["name"])])
