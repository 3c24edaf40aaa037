"""Speed of loading the same ads as plain text, as Markdown and as HTML."""

import html
import re
import shutil
import textwrap
from pathlib import Path

import polars as pl

from measure import report
from scale import count_of, score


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


def loading(ads: Path, folder: Path) -> None:
    """`run --select +ads`, which reads, cleans, cuts and stores them."""
    plain = pl.read_parquet(ads)
    for name, dress in (("plain text", str), ("Markdown", as_markdown), ("HTML", as_html)):
        dressed, out = folder / "dressed.parquet", folder / "loading"
        plain.with_columns(text=pl.Series(map(dress, plain["text"]))).write_parquet(dressed)
        report(f"Load {count_of(ads):,} ads as {name}", score(dressed, out, "--select", "+ads"))
        shutil.rmtree(out)
