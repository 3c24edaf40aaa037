"""Ads that are files of their own: plain text or HTML."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from agelens import progress
from agelens.errors import InputError, listed
from agelens.files import is_litter, open_file
from agelens.load.delimited import encoding_of
from agelens.load.layout import BATCH_ROWS, ROW

SUFFIXES = (".txt", ".html", ".htm")
MAX_DOCUMENT_BYTES = 4_000_000
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PAR1")


def document_text(data: bytes, source: str) -> str:
    if len(data) > MAX_DOCUMENT_BYTES:
        raise InputError(f"{source} has more than {MAX_DOCUMENT_BYTES:,} bytes, the limit for one ad. Shorten it.")
    if data.startswith(_NOT_TEXT):
        raise InputError(f"{source} is a PDF, Office or other binary document. Save the ad as plain text or HTML.")
    return data.decode(encoding_of(data, source)) if data else ""


def read_document(path: Path) -> str:
    if not path.stat().st_size:
        return ""
    with open_file(path) as opened:
        return document_text(opened.stream.read(MAX_DOCUMENT_BYTES + 1), path.name)


def read_folder(folder: Path) -> Iterator[pl.DataFrame]:
    """Each file is an ad, and its name is the ad_id. A file of another kind would be a lost ad, so it stops the run."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and not is_litter(file.relative_to(folder)))
    if others := [file.name for file in files if file.suffix.lower() not in SUFFIXES]:
        raise InputError(
            f"{folder.name} holds {listed(others, 3)}, and ads must be .txt or .html. Convert or move these."
        )
    if not files:
        raise InputError(f"The folder {folder.name} has no ads. Put one .txt or .html file in it for each.")
    with progress.step(f"Reading {folder.name}", len(files)) as advance:
        for first in range(0, len(files), BATCH_ROWS):
            some = files[first : first + BATCH_ROWS]
            frame = pl.DataFrame(
                {"ad_id": [file.stem.strip() for file in some], "text": [read_document(file) for file in some]}
            )
            yield frame.with_columns(pl.int_range(first + 1, first + len(some) + 1).alias(ROW))
            advance(len(some))
