"""Markdown, as JobSpy writes it by default. A text is rendered only if it has a sure sign of being Markdown."""

import polars as pl
import pyromark

from agelens.text.where import each, where

_MARKS = r"[\\*_#\]]"  # every sign has one of these, and they are quick to look for
SIGNS = "|".join(
    [
        r"\*\*[^\s*](?:[^*\n]*\n)?[^*\n]*\*\*",  # bold
        r"(?:^|[\s(])\*[^\s*](?:[^*\n]*[^\s*])?\*(?:$|[\s.,;:!?)])",  # emphasis
        r"(?:^|[\s(])_{1,2}[^\s_](?:[^_\n]*[^\s_])?_{1,2}(?:$|[\s.,;:!?)])",
        r"""\\[-+.*_#&!|<>=~()\[\]"]""",  # an escape
        r"\]\((?:[a-z]+:|www\.|[/#.]|[^\s()]+[./][a-z]|\))",  # a link
        r"(?m:^)\[[^\]\n]+\]: +https?:",
        r"(?m:^)(?:#{2,6} |# [A-Z])",  # a heading, unlike "# of openings"
    ]
)
# What an ad means literally, though Markdown would not.
_BEFORE = [
    (r"\\{2,}([[:punct:]])", r"\${1}"),  # JobSpy's CSV doubles each backslash
    (r"\n[ \t]+", "\n"),  # an indented line is not code
    (r"\\?([<&~`])", r"\${1}"),
    (r"\n>( ?[0-9=])", "\n\\>${1}"),  # ">2 years"
    (r"([0-9])\*([0-9])", r"${1}\*${2}"),
]
# The renderer writes only its own tags, and escapes every other "<".
_AFTER = [
    (r"\n(\p{Ll})", " ${1}"),  # a wrapped line
    (r"<br />\s?", "\n"),
    (r"</?(?:a|em|strong|img)(?: [^>]*)?>|\*{2,}", ""),  # scrapers write "**Age:**18", which is not valid bold
    (r"\s*(?:<[^>]*>\s*)+", "\n\n"),
]
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&amp;": "&"}


def without_markdown(texts: pl.Series) -> pl.Series:
    return where(texts, _MARKS, lambda some: where(some, SIGNS, _rendered))


def _rendered(texts: pl.Series) -> pl.Series:
    render = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES).html
    rendered = each(render)(_replaced("\n" + texts, _BEFORE))
    return _replaced(rendered, _AFTER).str.replace_many(_ENTITIES)


def _replaced(texts: pl.Series, replacements: list[tuple[str, str]]) -> pl.Series:
    for pattern, replacement in replacements:
        texts = texts.str.replace_all(pattern, replacement)
    return texts
