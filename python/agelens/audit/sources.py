"""The ads in the files and folders that `check` is given. A file that cannot be read does not stop the others."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from agelens.build.direct import seed
from agelens.errors import InputError
from agelens.load import documents
from agelens.load.ads import LABELS, MAX_AD_CHARACTERS, read_ads, refuse_unusable, with_postings
from agelens.load.layout import ROW

STANDARD_INPUT = Path("-")
TABLES = {
    ".csv", ".tsv", ".parquet", ".xlsx", ".xls", ".ods", ".json", ".jsonl", ".ndjson", ".xml", ".rss", ".atom",
    ".dta", ".sav", ".zsav", ".por", ".sas7bdat", ".xpt", ".zip",
}  # fmt: skip
NEVER_ADS = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".ico", ".css", ".js"}
_SCHEMA = pl.Schema({**dict.fromkeys(["path", "ad_id", *LABELS, "text"], pl.String()), "row": pl.Int64()})


@dataclass(frozen=True)
class Sources:
    ads: pl.DataFrame  # path, ad_id, labels, the text as it stands in the file, and the row if that is a table
    unread: dict[str, str]  # by path: why the file could not be read


def read_sources(paths: Iterable[Path], passed_over: Collection[Path] = ()) -> Sources:
    """`passed_over` are files that may lie in a folder of ads, such as the review."""
    tables, texts, unread = [], [], {}
    for file, is_named in _files(paths, {path.resolve() for path in passed_over}).items():
        name = "<stdin>" if file == STANDARD_INPUT else str(file)
        try:
            if _is_table(file):
                tables.append(_table(file).with_columns(path=pl.lit(name)))
            else:
                texts.append((name, file.stem.strip(), _document(file, is_named)))
        except InputError as error:
            unread[name] = str(error)
    alone = with_postings(pl.DataFrame(texts, dict.fromkeys(["path", "ad_id", "text"], pl.String), orient="row"))
    ads = pl.concat([_SCHEMA.to_frame(), alone, *tables], how="diagonal_relaxed").select(_SCHEMA.names())
    return Sources(_with_unique_ids(ads).with_row_index(ROW, 1), unread)


def _files(paths: Iterable[Path], passed_over: set[Path]) -> dict[Path, bool]:
    """Each file once, and whether the user named it."""
    found: dict[Path, tuple[Path, bool]] = {}
    for path in paths:
        if path != STANDARD_INPUT and path.is_dir():
            for file in _folder(path, passed_over):
                found.setdefault(file.resolve(), (file, False))
        elif path == STANDARD_INPUT or path.is_file():
            found[path.resolve()] = (path, True)
        else:
            raise InputError(f"{path} is not a file or a folder. Correct its name.")
    return dict(found.values())


def _folder(folder: Path, passed_over: set[Path]) -> list[Path]:
    files = [file for file in documents.users_files(folder) if file.suffix.lower() not in NEVER_ADS]
    if not (files := sorted(file for file in files if file.resolve() not in passed_over)):
        raise InputError(f"The folder {folder} has no ads. Put a .txt, .md, .html or .docx file in it for each.")
    return files


def _is_table(file: Path) -> bool:
    suffixes = [suffix.lower() for suffix in file.suffixes[-2:]]
    return file.is_file() and file.suffix.lower() not in documents.SUFFIXES and not TABLES.isdisjoint(suffixes)


def _document(file: Path, is_named: bool) -> str:
    if file == STANDARD_INPUT:
        text = documents.document_text(sys.stdin.buffer.read(documents.MAX_DOCUMENT_BYTES + 1), "Standard input")
    elif is_named or (file.is_file() and file.suffix.lower() in documents.SUFFIXES):
        text = documents.read_document(file)
    else:
        raise InputError(f"{file.name} is not a .txt, .md, .html or .docx file, or a table. Convert or move it.")
    if len(text) > MAX_AD_CHARACTERS:
        raise InputError(f"An ad may have at most {MAX_AD_CHARACTERS:,} characters. Shorten this one.")
    return text


def _table(file: Path) -> pl.DataFrame:
    ads = pl.concat(_batches(file), how="diagonal_relaxed")
    if "ad_id" not in ads.columns:
        ads = ads.with_columns(ad_id=pl.int_range(1, len(ads) + 1).cast(pl.String))
    refuse_unusable(ads, file.name)
    return ads.rename({ROW: "row"})


def _batches(table: Path) -> Iterator[pl.DataFrame]:
    for batch in read_ads(table, {}, needs_ids=False, usual=seed("usual_columns")):
        yield batch.select(name for name in (ROW, "ad_id", *LABELS, "text") if name in batch.columns)


def _with_unique_ids(ads: pl.DataFrame) -> pl.DataFrame:
    """An ad has the id that `run` would give it. Where two have the same, each is known by its place instead.

    Flags take their ids from the ad's own, so that a review holds whichever files are checked together.
    """
    counts = Counter(ads["ad_id"])
    ids = [
        own if counts[own] == 1 else path if row is None else f"{path}, row {row}"
        for own, path, row in ads.select("ad_id", "path", "row").iter_rows()
    ]
    return ads.with_columns(pl.col("ad_id").alias("__own_id"), ad_id=pl.Series(ids, dtype=pl.String))
