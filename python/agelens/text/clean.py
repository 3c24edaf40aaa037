"""Readable text from what job boards export: no escaping, markup or mojibake.

Each repair sees only the texts that a vectorised pattern picks out. Tags are matched by name rather than by an HTML
parser, which would swallow "<Company Name>", "<jobs@example.com>" and everything after a stray "<script>".
"""

import html
import re
from collections.abc import Callable
from html.entities import html5

import polars as pl

from agelens.text.fold import NEEDS_COMPOSING, compose

MAX_ESCAPINGS = 3

_BLOCK = (
    "address|article|aside|blockquote|body|button|caption|center|col|colgroup|dd|details|dir|div|dl|dt|fieldset|"
    "figcaption|figure|footer|form|h[1-6]|head|header|hr|html|iframe|img|input|legend|li|main|menu|nav|ol|option|p|pre|"
    "section|select|summary|table|tbody|td|textarea|tfoot|th|thead|title|tr|ul"
)
_INLINE = (
    "a|abbr|acronym|b|base|bdi|bdo|big|cite|code|del|dfn|em|font|i|ins|kbd|label|link|mark|meta|nobr|picture|q|s|samp|"
    "small|source|span|strike|strong|sub|sup|time|tt|u|var|wbr|[a-z][a-z0-9]*:[a-z][a-z0-9]*"
)
_NAME = r"[a-z_:@][a-z0-9_:.-]*"
_VALUED = rf"""{_NAME}\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]*)"""
# Bare words count as attributes only beside a real one, so that "<a minimum of two years>" stays text.
_ATTRIBUTES = (
    rf"(?:(?:\s+{_NAME})*\s+{_VALUED}(?:[\s;]*(?:{_VALUED}|{_NAME}))*|\s+(?:hidden|itemscope|nowrap|noshade))?"
)
_UNSEEN = "|".join(
    rf"<{name}{_ATTRIBUTES}\s*>.*?</{name}\s*>" for name in ("script", "style", "head", "noscript", "template", "svg")
)
_HIDDEN = rf"(?is)<!--.*?-->|<!doctype[^<>]*>|<\?xml[^<>]*>|<!\[cdata\[|\]\]>|<!\[(?:end)?if[^<>]*>|{_UNSEEN}"
_BLOCK_TAG = rf"(?i)\s*</?(?:{_BLOCK}){_ATTRIBUTES}\s*/?>\s*"
_LINE_BREAK = rf"(?i)\s*</?br{_ATTRIBUTES}\s*/?>\s*"
# Any other tag is markup if it closes, or carries an attribute.
_INLINE_TAG = rf"(?i)</?(?:{_INLINE}){_ATTRIBUTES}\s*/?>|</{_NAME}\s*>|<{_NAME}\s+{_VALUED}{_ATTRIBUTES}\s*/?>"
_SHOUTED = re.compile("&[A-Z]{4,8};")
_ESCAPED = "&[#A-Za-z]"
# A UTF-8 lead byte read as Windows-1252, then what a continuation byte becomes there.
_MOJIBAKE = "[Â-ô][\u0080-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]|[ÂÃ] "


def clean_text(texts: pl.Series) -> pl.Series:
    """The text that is scored, and that offsets count."""
    texts = _where(texts.fill_null(""), "<[A-Za-z/!?]|" + _ESCAPED, _without_markup)
    texts = _where(
        texts, f"{_MOJIBAKE}|{NEEDS_COMPOSING}", lambda some: compose(_where(some, _MOJIBAKE, _without_mojibake))
    )
    texts = _where(texts, r"[\r\x00]", lambda some: some.str.replace_many(["\r\n", "\x00"], ["\n", " "]))
    return _where(texts, r"\r", lambda some: some.str.replace_all("\r", "\n", literal=True)).str.strip_chars()


def clean_label(labels: pl.Series) -> pl.Series:
    """A title or a name: repaired, and otherwise as typed."""
    labels = _where(_where(labels, _ESCAPED + "[A-Za-z0-9]*;", _unescaped), _MOJIBAKE, _without_mojibake)
    return labels.str.normalize("NFC").str.replace_all(r"\s+", " ").str.strip_chars().replace("", None)


def _where(texts: pl.Series, pattern: str, repair: Callable[[pl.Series], pl.Series]) -> pl.Series:
    places = texts.str.contains(pattern).arg_true()
    return texts if places.is_empty() else texts.clone().scatter(places, repair(texts[places]))


def _without_markup(texts: pl.Series) -> pl.Series:
    texts = _where(texts, "<", _without_tags)
    for _ in range(MAX_ESCAPINGS):
        texts = _where(texts, _ESCAPED, lambda some: _where(_unescaped(some), "<", _without_tags))
    return texts


def _without_tags(texts: pl.Series) -> pl.Series:
    return (
        texts.str.replace_all(_HIDDEN, "")
        .str.replace_all(_BLOCK_TAG, "\n\n")
        .str.replace_all(_LINE_BREAK, "\n")
        .str.replace_all(_INLINE_TAG, "")
        .str.replace_all(r"\n{3,}", "\n\n")
    )


def _unescaped(texts: pl.Series) -> pl.Series:
    # Python refuses to read a number thousands of digits long, and none that long names a character.
    texts = texts.str.replace_all(r"&#[0-9]{16,};?", " ")
    return pl.Series([html.unescape(_SHOUTED.sub(_quietly, text)) for text in texts], dtype=pl.String)


def _quietly(entity: re.Match[str]) -> str:
    """An ad that was put in capitals has &NBSP; and &RSQUO;."""
    return entity[0].lower() if entity[0][1:].lower() in html5 else entity[0]


def _without_mojibake(texts: pl.Series) -> pl.Series:
    import ftfy

    return pl.Series([ftfy.fix_encoding(text) for text in texts], dtype=pl.String)
