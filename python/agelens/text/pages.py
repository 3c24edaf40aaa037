"""HTML: whole pages, fragments, and plain text with a tag or an entity in it.

A parser would swallow "<Company Name>" and read "&regional" as "®ional". So what is not a tag is escaped before the
parser sees it, and entities are read afterwards, by their whole names.
"""

import html
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from html.entities import html5
from typing import Any

import polars as pl
from selectolax.lexbor import LexborHTMLParser, LexborNode

from agelens.text.where import each, where

MAX_ESCAPINGS = 3
MAX_NESTED_TAGS = 2_000  # the parser's time grows with the square of the depth, so larger pages are flattened first
MAX_MICRODATA_TAGS = 10_000  # flattening would lose the attributes, so larger pages are read whole

_ENTITY = r"&(?:#[0-9]+;?|#[xX][0-9A-Fa-f]+;?|[A-Za-z][A-Za-z0-9]{1,31};|nbsp|amp |quot|lt |gt )"
_TAG_START = "<[A-Za-z/!?]"
SIGNS = f"{_TAG_START}|{_ENTITY}"

_BLOCK = (
    "p|li|div|ul|address|article|aside|blockquote|body|button|caption|center|col|colgroup|dd|details|dir|dl|dt|"
    "fieldset|figcaption|figure|footer|form|h1|h2|h3|h4|h5|h6|header|hr|html|img|input|legend|main|menu|nav|ol|option|"
    "pre|section|select|summary|table|tbody|td|textarea|tfoot|th|thead|tr"
)
_INLINE = (
    "br|b|span|strong|a|abbr|acronym|base|bdi|bdo|big|cite|code|del|dfn|em|font|head|i|ins|kbd|label|link|mark|meta|"
    "nobr|picture|q|s|samp|small|source|strike|sub|sup|time|tt|u|var|wbr"
)
_UNSEEN = "script|style|title|noscript|template|svg|iframe"
_BLOCKS, _KNOWN = set(_BLOCK.split("|")), {*f"{_BLOCK}|{_INLINE}|{_UNSEEN}".split("|")}
_NAME = r"[a-z][a-z0-9:-]*+"
_BARE_ATTRIBUTE = r"hidden|itemscope|nowrap|noshade|open|disabled|required|selected|(?:data-|aria-|v-|ng-|_)[\w-]++"
_TAG = "|".join(
    [
        rf"/{_NAME}\s*+>",
        r"(?:p|li|div|ul|ol|br|span|h[1-6]|t[dhr]|html)(?:\s[^<>]*+)?>",  # no phrase starts with these
        rf"""{_NAME}(?:\s++[\w:@.-]++)++\s*+=""",
        rf"(?!textarea)(?:{_BLOCK}|{_INLINE})(?:\s++(?:{_BARE_ATTRIBUTE}))*+\s*+>",
        rf"{_NAME}\s*+/>|[a-z]++:[a-z]++>",
        r"!--|!doctype|!\[(?:end)?if|\?xml",
    ]
)
_DOUBTFUL_TAG = re.compile(rf"<(?!{_TAG})(?=({_NAME})[\s>]|)", re.IGNORECASE)
_CLOSING_TAG = re.compile(rf"</({_NAME})")
_SEEN_TAG = re.compile(rf"""</?(?!(?:{_UNSEEN})\b)({_NAME})(?:=\s*+"[^"<]*+"|[^<>])*+>""", re.IGNORECASE)
# A parser knows CDATA and self-closed scripts only in XML.
_XML_ONLY = r"(?i)<!\[cdata\[|\]\]>|<(?:script|style|title|iframe|textarea)(?:\s[^<>]*)?/>"
_PARTING_TAG = rf"(?i)</?(?:{_BLOCK}|br)(?:\s[^<>]*)?/?>"
_PREFORMATTED = 'pre, textarea, [style*="white-space:pre"], [style*="white-space: pre"]'
# Unicode's own separators stand for the breaks that a reader sees, while the source's line breaks count as spaces.
_LINE, _PARAGRAPH = "\u2028", "\u2029"

_JSON_LD = re.compile(r"<script[^<>]*ld\+json[^<>]*+>(.*?)(?:</script|\Z)", re.IGNORECASE | re.DOTALL)
_AROUND_JSON = r"(?://|/\*)? ?(?:<!\[CDATA\[|\]\]>)(?: ?\*/)?|;\s*\Z"
_POSTING_TEXTS = ("responsibilities", "qualifications", "skills", "experienceRequirements", "educationRequirements")


def postings(texts: pl.Series) -> pl.DataFrame:
    """For each text, the title, employer and date of its schema.org JobPosting, or nulls."""
    places = texts.str.contains("JobPosting", literal=True).arg_true()
    found = [_posting(text) for text in texts[places]]
    columns = {"title": "title", "employer": "hiringOrganization", "date": "datePosted"}
    return pl.DataFrame(
        pl.repeat(None, len(texts), dtype=pl.String, eager=True)
        .scatter(places, pl.Series([_as_text(posting.get(key)) or None for posting in found], dtype=pl.String))
        .alias(name)
        for name, key in columns.items()
    )


def posting_or_page(texts: pl.Series) -> pl.Series:
    """A page's JobPosting holds the ad without the menus around it, and is often its only copy."""
    return where(texts, "JobPosting", each(_posting_text))


def without_html(texts: pl.Series) -> pl.Series:
    texts = where(texts, _TAG_START, _without_tags)
    for _ in range(MAX_ESCAPINGS):
        texts = where(texts, _ENTITY, lambda some: where(without_entities(some), _TAG_START, _without_tags))
    texts = texts.str.replace_all(rf"\s*(?:{_PARAGRAPH}|{_LINE}\s*{_LINE})\s*", "\n\n")
    return texts.str.replace_all(rf"\s*{_LINE}\s*", "\n")


def with_visible_breaks(texts: pl.Series) -> pl.Series:
    """Line breaks that `without_html` keeps."""
    return where(texts, _TAG_START, lambda some: some.str.replace_all(r"\r?\n", _LINE))


def without_entities(texts: pl.Series) -> pl.Series:
    return where(texts, _ENTITY, each(lambda text: re.sub(_ENTITY, lambda entity: _character(entity[0]), text)))


@lru_cache(maxsize=4096)
def _character(entity: str) -> str:
    if entity.startswith("&#"):
        # Python refuses to read a number thousands of digits long, and none that long names a character.
        return html.unescape(entity) if len(entity) < 16 else " "
    if not entity.endswith(";"):
        return html.unescape(entity)
    # An ad that was put in capitals has &NBSP; and &RSQUO;.
    return html5.get(entity[1:]) or html5.get(entity[1:].lower(), entity)


def _without_tags(texts: pl.Series) -> pl.Series:
    texts = texts.str.replace_all(_XML_ONLY, "")
    n_parting = texts.str.count_matches(_PARTING_TAG)
    opens_with_tag = texts.str.contains(rf"(?i)^[\s\ufeff]*<(?:[!?]|(?:{_BLOCK}|{_UNSEEN}|head)[\s/>])")
    is_page = (n_parting >= 3) | ((n_parting > 0) & opens_with_tag)
    seen = each(_seen_text)(texts.str.replace_all("&", "&amp;", literal=True))
    return where(seen, is_page, lambda pages: pages.str.replace_all(r"[ \t\r\n\f]{2,}|[\t\r\n\f]", " "))


def _seen_text(source: str) -> str:
    source = _with_text_escaped(source)
    if source.count("<") > MAX_NESTED_TAGS:
        source = _SEEN_TAG.sub(_flattened, source)
    page = LexborHTMLParser(source)
    page.strip_tags(_UNSEEN.split("|"))
    for element in page.css(_PREFORMATTED):
        for node in list(element.traverse(include_text=True)):
            if "\n" in (text := node.text_content or ""):
                node.replace_with(text.replace("\n", _LINE))
    for element in page.css(_BLOCK.replace("|", ",") + ",br"):
        if element.tag == "br":
            element.insert_before(_LINE)
        elif element.tag != "html":
            element.insert_before(_PARAGRAPH)
            element.insert_after(_PARAGRAPH)
    return page.body.text() if page.body else ""


def _with_text_escaped(source: str) -> str:
    """A doubtful tag, such as <script> or <job-card>, is one only if it is closed. <a minimum of> never is."""
    if not _DOUBTFUL_TAG.search(source):
        return source
    closed = set(_CLOSING_TAG.findall(source.lower())) - (_KNOWN - {"textarea", *_UNSEEN.split("|")})
    return _DOUBTFUL_TAG.sub(lambda tag: "<" if (tag[1] or "").lower() in closed else "&lt;", source)


def _flattened(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    return _LINE if name == "br" else _PARAGRAPH if name in _BLOCKS else ""


def _posting_text(page: str) -> str:
    posting = _posting(page)
    description = _as_text(posting.get("description"))
    if not description:
        return page
    if description.endswith(("...", "…")) and len(_seen_text(page).split()) > len(description.split()):
        return page  # the description is only a teaser
    others = (_as_text(posting.get(key)) for key in _POSTING_TEXTS)
    return (2 * _PARAGRAPH).join([description, *(other for other in others if other not in description)])


def _posting(page: str) -> dict[str, Any]:
    """The first JobPosting on the page. A script that is not valid JSON has none."""
    for script in _JSON_LD.findall(page):
        try:
            return next(_postings_in(json.loads(re.sub(_AROUND_JSON, "", script), strict=False)))
        except (ValueError, RecursionError, StopIteration):
            continue
    return _microdata(page)


def _microdata(page: str) -> dict[str, Any]:
    """A JobPosting that is written in `itemprop` attributes. Its texts stay HTML, as they are in JSON."""
    if "itemtype" not in page or page.count("<") > MAX_MICRODATA_TAGS:
        return {}
    posting = LexborHTMLParser(_with_text_escaped(page)).css_first('[itemtype$="/JobPosting"]')
    if posting is None:
        return {}
    employer = posting.css_first('[itemprop="hiringOrganization"] [itemprop="name"]')
    found: dict[str, Any] = {"hiringOrganization": _label(employer)} if employer else {}
    for inner in reversed(posting.css("[itemscope]")):
        if inner != posting:
            inner.decompose()  # its description is not the job's
    for name in ("title", "hiringOrganization", "datePosted"):
        if element := posting.css_first(f'[itemprop="{name}"]'):
            found[name] = _label(element)
    for name in ("description", *_POSTING_TEXTS):
        parts = posting.css(f'[itemprop="{name}"]:not(meta, [itemtype])')
        found[name] = [f"<div>{part.html}</div>" for part in parts]
        for part in reversed(parts):
            part.decompose()  # the description may hold the other texts
    return found


def _label(element: LexborNode) -> str:
    return element.attributes.get("content") or element.attributes.get("datetime") or element.text()


def _postings_in(data: object) -> Iterator[dict[str, Any]]:
    if isinstance(data, dict) and "JobPosting" in str(data.get("@type")):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _postings_in(part)


def _as_text(value: object) -> str:
    """A property may be a text, a thing with a name, or a list of either."""
    if isinstance(value, dict):
        return _as_text(value.get("name") or value.get("description") or value.get("@value"))
    if isinstance(value, list):
        return (2 * _PARAGRAPH).join(filter(None, map(_as_text, value)))
    return value.strip().encode(errors="replace").decode() if isinstance(value, str) else ""
