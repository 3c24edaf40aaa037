"""Every kind of table, how it is recognised, and its reader."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

from agelens.files import open_file
from agelens.load import documents
from agelens.load.layout import Request
from agelens.load.readers import delimited, feeds, json_tables, labelled, parquet, workbooks

# A reader yields batches with tidy column names, the file's own types, and each row's number.
Reader = Callable[[Path, Request], Iterator[pl.DataFrame]]


class Kind(NamedTuple):
    starts: tuple[bytes, ...]
    suffixes: tuple[str, ...]
    read: Reader


KINDS = (
    Kind((b"PAR1",), (), parquet.read_parquet),
    Kind((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"), (), workbooks.read_workbook),
    Kind((b"<stata_dta>",), (".dta",), labelled.read_stata),
    Kind((b"$FL2", b"$FL3"), (".sav", ".zsav"), labelled.read_spss),
    Kind((), (".por",), labelled.read_spss_portable),
    Kind((bytes(12) + b"\xc2\xea\x81\x60",), (".sas7bdat",), labelled.read_sas),
    Kind((b"HEADER RECORD*******LIB",), (".xpt",), labelled.read_sas_transport),
    Kind((b'{"', b'[{"', b"{\n", b"[\n", b"{\r", b"[\r"), (".json", ".jsonl", ".ndjson"), json_tables.read_json),
    Kind((b"<?xml", b"<rss", b"<feed", b"<source>"), (".xml", ".rss", ".atom"), feeds.read_feed),
)


def reader_of(path: Path) -> Reader:
    """The first bytes count before the name, which is often wrong."""
    if documents.holds_ads(path):
        return documents.read_ads
    with open_file(path) as opened:
        start = opened.stream.read(1000).removeprefix(b"\xef\xbb\xbf").lstrip()
    documents.refuse_pdf(start, path.name)
    by_start = (kind.read for kind in KINDS if start.startswith(kind.starts))
    by_name = (kind.read for kind in KINDS if opened.suffix in kind.suffixes)
    return next(by_start, None) or next(by_name, delimited.read_delimited)
