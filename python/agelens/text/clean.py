"""Readable text from what job boards and scrapers export. This module sets the order of the repairs."""

import polars as pl

from agelens.text import leftovers, markdown, pages
from agelens.text.fold import NEEDS_COMPOSING, compose
from agelens.text.where import where

_NEEDS_DECODING = "|".join([pages.SIGNS, leftovers.SIGNS, NEEDS_COMPOSING])
_NEEDS_REPAIR = "|".join([_NEEDS_DECODING, markdown.SIGNS, leftovers.RUN_TOGETHER])  # one scan passes a clean text


def clean_text(texts: pl.Series) -> pl.Series:
    """The text that is scored, and that offsets count."""
    return where(texts.fill_null(""), _NEEDS_REPAIR, _repaired).str.strip_chars()


def clean_prose(texts: pl.Series) -> pl.Series:
    """A corpus is not a scraped ad: its "*" and "#" are not Markdown, and its line breaks count even among tags."""
    return where(texts.fill_null(""), _NEEDS_DECODING, lambda some: _decoded(pages.with_visible_breaks(some)))


def clean_label(labels: pl.Series) -> pl.Series:
    """A title or a name: repaired, and otherwise as typed."""
    labels = leftovers.without_stray_characters(pages.without_entities(leftovers.without_escapes(labels)))
    return labels.str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars().replace("", None)


def _repaired(texts: pl.Series) -> pl.Series:
    return leftovers.with_lost_breaks(markdown.without_markdown(where(texts, _NEEDS_DECODING, _decoded)))


def _decoded(texts: pl.Series) -> pl.Series:
    texts = pages.posting_or_page(texts)
    # The escapes inside a script are the script's own.
    texts = where(texts, ~texts.str.contains("(?i)</script"), leftovers.without_escapes)
    texts = where(texts, pages.SIGNS, lambda some: leftovers.without_escapes(pages.without_html(some)))
    return compose(leftovers.without_stray_characters(texts))
