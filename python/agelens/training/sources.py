"""A corpus as batches of raw pages, whatever its layout: an XML dump, WikiExtractor's output, or plain text."""

import io
import json
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import polars as pl

from agelens import progress
from agelens.errors import InputError
from agelens.files import is_litter, open_file
from agelens.load.encoding import encoding_of, sample_of

BATCH_CHARACTERS = 4_000_000
ENCODING_SAMPLE_BYTES = 4 << 20
_COLUMNS = dict.fromkeys(["title", "redirect", "text"], pl.String)


@dataclass(frozen=True)
class Batch:
    pages: pl.DataFrame  # title, redirect and text; outside a dump, only text is known
    namespaces: tuple[str, ...] | None = None  # a dump's, and so the sign that the text is wiki markup


def corpus_files(corpus: Path) -> list[Path]:
    if not corpus.exists():
        raise InputError(f"The corpus {corpus} does not exist.")
    if corpus.is_file():
        return [corpus]
    files = sorted(file for file in corpus.rglob("*") if file.is_file() and not is_litter(file.relative_to(corpus)))
    return [file for file in files if file.stat().st_size]


def is_dump(file: Path) -> bool:
    with open_file(file) as opened:
        return b"<mediawiki" in opened.stream.read(1000)


def read_corpus(corpus: Path) -> Iterator[Batch]:
    sizes = {file: file.stat().st_size for file in corpus_files(corpus)}
    done, total = 0, sum(sizes.values())
    with progress.reading(f"Cleaning {corpus.name}") as reach:
        for file, size in sizes.items():
            with open_file(file) as opened:
                for batch in _dump(opened.stream, file.name) if is_dump(file) else _text(opened.stream, file):
                    yield batch
                    reach((done + opened.share_read() * size) / total)
            done += size


def _dump(stream: IO[bytes], source: str) -> Iterator[Batch]:
    namespaces: list[str] = []
    rows, size = [], 0
    events = ET.iterparse(stream, events=("start", "end"))
    try:
        root = next(element for event, element in events if event == "start")
        for event, element in events:
            if event != "end":
                continue
            if element.tag.endswith("namespace") and element.text:
                namespaces.append(element.text)
            elif element.tag.rpartition("}")[2] == "page":
                if element.findtext("{*}ns") == "0":  # an article
                    redirect, revisions = element.find("{*}redirect"), element.findall("{*}revision/{*}text")
                    text = revisions[-1].text or "" if revisions else ""
                    rows.append(
                        (element.findtext("{*}title"), _target(redirect, text), text if redirect is None else "")
                    )
                    size += len(text) + 100
                root.clear()
                if size >= BATCH_CHARACTERS:
                    yield Batch(pl.DataFrame(rows, _COLUMNS, orient="row"), tuple(namespaces))
                    rows, size = [], 0
    except ET.ParseError as error:
        raise InputError(f"{source} is truncated or damaged ({error}). Download it again.") from None
    yield Batch(pl.DataFrame(rows, _COLUMNS, orient="row"), tuple(namespaces))


def _target(redirect: ET.Element | None, text: str) -> str | None:
    if redirect is None:
        return None
    # Older dumps mark a redirect without naming its target.
    return redirect.get("title") or next(iter(re.findall(r"\[\[([^\]|]+)", text)), "")


def _text(stream: IO[bytes], file: Path) -> Iterator[Batch]:
    with open_file(file) as again:
        encoding = encoding_of(sample_of(again.stream, ENCODING_SAMPLE_BYTES), file.name)
    reader = io.TextIOWrapper(stream, encoding, errors="replace")
    is_json = None
    while chunk := reader.read(BATCH_CHARACTERS):
        # To the end of the line; or, in a corpus that is one long line, of the word.
        chunk += reader.readline(BATCH_CHARACTERS)
        while chunk[-1].isalnum() and (more := reader.read(1)):
            chunk += more
        is_json = chunk.startswith('{"') if is_json is None else is_json
        if is_json:
            try:
                chunk = "\n".join(json.loads(line)["text"] for line in chunk.split("\n") if line.strip())
            except (ValueError, KeyError, TypeError):
                raise InputError(
                    f'{file.name} starts as JSON Lines, but not every line is an object with a "text".'
                ) from None
        lines = pl.Series("text", [chunk]).str.replace_all(r"(?m)^</?doc\b.*>$", "").str.split("\n").explode()
        yield Batch(
            lines.to_frame().select(title=pl.lit(None, pl.String), redirect=pl.lit(None, pl.String), text="text")
        )
    reader.detach()
