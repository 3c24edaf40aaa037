"""Prose and links from MediaWiki markup, a batch of pages at a time."""

import html
from collections.abc import Collection

import polars as pl

MAX_NESTING = 12
_UNPARSED = r"(?is)<!--.*?-->|<nowiki>.*?</nowiki>"
_NOT_PROSE = r"(?is)<ref[^<>]*/>|" + "|".join(
    rf"<{tag}\b[^<>]*>.*?</{tag}\s*>"
    for tag in (
        "ref",
        "math",
        "chem",
        "gallery",
        "imagemap",
        "timeline",
        "score",
        "source",
        "syntaxhighlight",
        "pre",
        "table",
    )
)
# Two-character brackets become single marks, so that the innermost pair is a simple pattern.
_OPEN, _CLOSE = "\x01", "\x02"


def prose(pages: pl.Series, namespaces: Collection[str]) -> pl.Series:
    """Running text, without templates, tables, notes, files, categories or headings."""
    text = pages.str.replace_all(_UNPARSED, "").str.replace_all(_NOT_PROSE, "")
    text = _without_nested(text.str.replace_many(["{{", "}}"], [_OPEN, _CLOSE]))
    text = text.str.replace_all(r"(?m)^[\s:]*\{\|", _OPEN).str.replace_all(r"(?m)^\s*\|\}", _CLOSE)
    text = _without_nested(text).str.replace_many(["[[", "]]"], [_OPEN, _CLOSE])

    # A namespace, or the code of another language's Wikipedia.
    names = "|".join(pl.escape_regex(name) for name in {*namespaces, "File", "Image", "Category"})
    elsewhere = rf"{_OPEN}\s*(?:(?i:{names})|[a-z]{{2,3}}(?:-[a-z]+)*|simple)\s*:[^{_OPEN}{_CLOSE}]*{_CLOSE}"
    for _ in range(3):  # a caption may hold links
        text = text.str.replace_all(elsewhere, "")
        text = text.str.replace_all(rf"{_OPEN}[^{_OPEN}{_CLOSE}|]*\|([^{_OPEN}{_CLOSE}]*){_CLOSE}", "${1}")
        text = text.str.replace_all(rf"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}", "${1}")
    return text.str.replace_all(r"(?m)(?:https?:)?//[^\s\]]+|^=.*=\s*$|__[A-Z]+__|'{2,}", "")


def _without_nested(text: pl.Series) -> pl.Series:
    for _ in range(MAX_NESTING):
        shorter = text.str.replace_all(f"{_OPEN}[^{_OPEN}{_CLOSE}]*{_CLOSE}", "")
        if shorter.str.len_bytes().sum() == text.str.len_bytes().sum():
            break
        text = shorter
    return text.str.replace_many([_OPEN, _CLOSE], [" ", " "])


def links(pages: pl.Series) -> pl.Series:
    """The distinct titles that each page links to, in templates and notes too."""
    found = pages.str.replace_all(_UNPARSED, "").str.extract_all(r"\[\[[^\[\]{}|\n]+(?:\||\]\])")
    targets = pl.DataFrame({"target": found}).with_row_index().explode("target").drop_nulls()
    targets = targets.with_columns(target=titles(targets["target"].str.strip_chars("[]|")))
    by_page = targets.group_by("index").agg(pl.col("target").unique())
    return pl.DataFrame({"index": range(len(pages))}, {"index": pl.UInt32}).join(
        by_page, "index", "left", maintain_order="left"
    )["target"]


def titles(targets: pl.Series) -> pl.Series:
    """As MediaWiki reads a link: no section, underscores as spaces, and a capital first letter."""
    escaped = targets.str.contains("&", literal=True).arg_true()
    if len(escaped):
        targets = targets.clone().scatter(escaped, [html.unescape(target) for target in targets[escaped]])
    targets = (
        targets.str.replace(r"#.*", "")
        .str.replace_all(r"[\s_]+", " ")
        .str.strip_chars_start(" :")
        .str.strip_chars_end()
    )
    return targets.str.head(1).str.to_uppercase() + targets.str.slice(1)
