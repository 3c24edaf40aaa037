"""Speed of loading the same ads as plain text, as Markdown and as HTML."""

import html
import re
import textwrap
import time
from pathlib import Path

import polars as pl

from agelens.build.direct import stop_words
from agelens.load.ads import prepare_ads, read_ads
from agelens.load.usual import NO_USUAL_COLUMNS
from measure import Cost, report


def as_markdown(text: str) -> str:
    """As JobSpy writes it: escaped, with a list item for each sentence and its first word in bold."""
    escaped = re.sub(r"[-+*_#&]|\.(?! )", r"\\\g<0>", text)
    return "\n".join(f"* **{first}** {rest}" for first, rest in sentences(escaped))


def as_html(text: str) -> str:
    items = "".join(f"<li><b>{html.escape(first)}</b> {html.escape(rest)}</li>" for first, rest in sentences(text))
    page = f'<html><head><script async>track()</script></head><body><ul class="ad">{items}</ul></body></html>'
    return textwrap.fill(page, 80, break_long_words=False, break_on_hyphens=False)


def sentences(text: str) -> list[tuple[str, str]]:
    """Each sentence's first word, and the rest of it."""
    return [sentence.partition(" ")[::2] for sentence in re.split(r"(?<=\.) ", text)]


def load_cost(ads: Path) -> float:
    """CPU seconds to read, clean and cut the ads. dbt's start and the storing are left out."""
    started = time.process_time()
    list(prepare_ads(read_ads(ads, {}, needs_ids=False, usual=NO_USUAL_COLUMNS), ads.name, stop_words()))
    return time.process_time() - started


def loading(ads: Path, folder: Path) -> None:
    plain, marked_up = pl.read_parquet(ads), folder / "marked_up.parquet"
    for name, convert in (("plain text", str), ("Markdown", as_markdown), ("HTML", as_html)):
        plain.with_columns(text=pl.Series(map(convert, plain["text"]))).write_parquet(marked_up)
        report(f"Load {len(plain):,} ads as {name} (CPU)", Cost(load_cost(marked_up)))
