"""Ads that are files of their own: plain text or HTML."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl

from agelens import progress
from agelens.errors import InputError, listed
from agelens.files import is_litter, open_file
from agelens.load.delimited import encoding_of
from agelens.load.layout import ROW, batched
from agelens.paths import WAREHOUSE_FILE

SUFFIXES = (".txt", ".html", ".htm")
MAX_DOCUMENT_BYTES = 4_000_000
_NOT_TEXT = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"PAR1")
_SHARD = re.compile(r".*/shards/.+/[0-9a-f]{32}\.parquet")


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
    """Each file is an ad, and its name is the ad_id."""
    files, first = ad_files(folder), 1
    with progress.step(f"Reading {folder.name}", len(files)) as advance:
        for some in batched(((file.stem.strip(), read_document(file)) for file in files), lambda ad: len(ad[1])):
            frame = pl.DataFrame(some, ["ad_id", "text"], orient="row")
            yield frame.with_columns(pl.int_range(first, first + len(some)).alias(ROW))
            first += len(some)
            advance(len(some))


def ad_files(folder: Path) -> list[Path]:
    """The ads in a folder and its subfolders. A file of another kind would be a lost ad, so it stops the run."""
    files = sorted(_users_files(folder))
    if broken := [file.name for file in files if not file.exists()]:
        raise InputError(f"{folder.name} holds {listed(broken, 3)}, a link that leads nowhere. Mend or remove it.")
    if others := [file.name for file in files if file.suffix.lower() not in SUFFIXES or not file.is_file()]:
        raise InputError(
            f"{folder.name} holds {listed(others, 3)}, and ads must be .txt or .html. Convert or move these."
        )
    if not files:
        raise InputError(f"The folder {folder.name} has no ads. Put one .txt or .html file in it for each.")
    return files


def _users_files(top: Path) -> Iterator[Path]:
    """Links are followed, but each folder is read once, and a link back to a folder above `top` is a loop."""
    seen = set(top.resolve().parents)
    ours: set[Path] = set()
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        if (real := folder.resolve()) in seen:
            continue
        seen.add(real)
        ours |= _outputs_in(folder)
        try:
            entries = sorted(folder.iterdir(), reverse=True)
        except PermissionError:
            raise InputError(f"{folder} cannot be read: permission denied.") from None
        for entry in entries:
            if is_litter(entry.relative_to(folder)) or entry in ours:
                continue
            if entry.is_dir():
                waiting.append(entry)
            elif not _SHARD.fullmatch("/" + entry.as_posix()):
                yield entry


def _outputs_in(folder: Path) -> set[Path]:
    """What `agelens run` wrote, if this was its --out."""
    manifest = folder / ".outputs.json"
    ours = {folder / WAREHOUSE_FILE, folder / f"{WAREHOUSE_FILE}.wal"}
    with suppress(OSError, ValueError, LookupError, TypeError):  # none, or another program's
        ours |= {folder / name for name in json.loads(manifest.read_bytes())["files"]}
    return ours
