"""The ads table: cleaned, cut into tokens, and checked for ids that are used twice."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import numpy as np
import polars as pl
import pyarrow as pa

from agelens.errors import InputError, quoted
from agelens.load import ids
from agelens.load.documents import read_folder
from agelens.load.file_columns import FILE_COLUMNS, FILE_COLUMNS_TYPE, with_file_columns
from agelens.load.layout import ROW
from agelens.load.tables import mapped_mark, read_table
from agelens.load.usual import NO_USUAL_COLUMNS, usual_mapping
from agelens.load.values import refuse_any, unless_missing, unless_none
from agelens.study import AD_COLUMNS, Study
from agelens.text.clean import clean_label, clean_text
from agelens.text.language import is_english
from agelens.text.pages import postings
from agelens.text.tokens import Tokeniser

MAX_AD_CHARACTERS = 1_000_000
TOKENISE_BYTES = 4_000_000  # arrays of this size stay in the processor's cache
LABELS = ("title", "employer", "occupation")
FRAME = "The ads"
TITLE_TOKENS = "title_tokens"
WITHOUT_TYPES = {".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".xml"}  # as they are read

Cleaned = tuple[pa.Table, list[list[str]]]  # a batch of ads, and its texts in parts for the tokeniser


def load_ads(study: Study, stop_words: Iterable[str], usual: pl.DataFrame = NO_USUAL_COLUMNS) -> Iterator[pa.Table]:
    if not study.ads:
        return no_ads()
    batches = read_ads(study.ads, study.ad_columns, bool(study.applications), usual)
    return prepare_ads(batches, study.ads.name, stop_words)


def no_ads() -> Iterator[pa.Table]:
    """The columns, and no row."""
    return (ads.slice(0, 0) for ads in prepare_ads([pl.DataFrame({ROW: [1], "text": [""]})], FRAME, []))


def read_ads(
    table: Path | pl.DataFrame, columns: Mapping[str, list[str]], needs_ids: bool, usual: pl.DataFrame
) -> Iterator[pl.DataFrame]:
    """`columns` is the study's [columns], and `usual` the seed of names to try where that is silent."""
    required = ["text", *(name for name in ("title", "employer") if name in columns)]
    if needs_ids or "ad_id" in columns:
        required.append("ad_id")
    taken: dict[str, list[str]] = {}

    def mapping(header: list[str]) -> dict[str, list[str]]:
        taken.clear()
        taken.update(usual_mapping(header, columns, required, usual, table.name if isinstance(table, Path) else FRAME))
        return {**columns, **taken}

    if isinstance(table, Path) and table.is_dir():
        batches, is_all_text = read_folder(table), True
    else:
        hints = {*usual["file_column"], *(source for sources in columns.values() for source in sources)}
        wanted = {*AD_COLUMNS, *columns}
        batches = read_table(table, wanted, required, mapping, hints=hints, keeps_types=True, frame_name=FRAME)
        is_all_text = isinstance(table, Path) and any(suffix.lower() in WITHOUT_TYPES for suffix in table.suffixes)
    for batch in filter(len, batches):
        # The marks say which of the study's own mappings were used.
        yield with_file_columns(with_postings(batch.drop(map(mapped_mark, taken), strict=False)), taken, is_all_text)


def with_postings(batch: pl.DataFrame) -> pl.DataFrame:
    """A page's JobPosting gives the title, employer and date, where the table has no such column."""
    found = postings(batch["text"])
    return batch.with_columns(column for column in found if column.count() and column.name not in batch.columns)


def prepare_ads(batches: Iterable[pl.DataFrame], source: str, stop_words: Iterable[str]) -> Iterator[pa.Table]:
    """Every row read, with its tokens. A row that repeats an earlier ad is kept and marked, to be counted."""
    tokenise, seen = Tokeniser(stop_words), _Seen(source)
    for ads, parts in _one_ahead(_cleaned(batch, seen, source) for batch in batches):
        tokens = pa.Table.from_batches(map(tokenise, parts))
        titles = tokenise([title or "" for title in ads["title"].to_pylist()]).to_struct_array()
        yield pa.table([*ads.columns, *tokens.columns, titles], [*ads.column_names, *tokens.column_names, TITLE_TOKENS])


class _Seen:
    """The ids and the texts of the rows so far."""

    def __init__(self, source: str) -> None:
        self.n_rows = 0
        self._source = source
        self._ids: dict[str, tuple[int, int]] = {}
        self._texts: dict[int, int] = {}  # titles too

    def marked(self, ads: pl.DataFrame) -> pl.DataFrame:
        self.n_rows += len(ads)
        is_repeat, is_first_text = [], []
        content = pl.struct("text_key", *LABELS).hash().alias("content")
        for ad_id, row, text_key, hashed in ads.select("ad_id", "row_number", "text_key", content).iter_rows():
            first_row, first_hashed = self._ids.setdefault(ad_id, (row, hashed))
            if hashed != first_hashed:
                cut = f"Its digits after the {ids.EXCEL_DIGITS}th are zeros, as Excel leaves them. {ids.RESTORE}"
                advice = cut if ids.may_be_cut(ad_id) else "Remove one row, or give each its own id."
                raise InputError(
                    f"{self._source}, rows {first_row} and {row}: ad_id {quoted(ad_id)} appears twice, with a different "
                    f"text, title, employer or occupation. {advice}"
                )
            is_repeat.append(row != first_row)
            is_first_text.append(self._texts.setdefault(text_key, row) == row)
        titles = ads.select("title_key", "row_number").iter_rows()
        return ads.with_columns(
            is_repeat=pl.Series(is_repeat),
            is_first_text=pl.Series(is_first_text),
            is_first_title=pl.Series([self._texts.setdefault(key, row) == row for key, row in titles]),
        )


def _one_ahead(items: Iterator[Cleaned]) -> Iterator[Cleaned]:
    """Makes the next item on another core while the caller works on this one."""

    def following() -> Cleaned | None:
        return next(items, None)

    with ThreadPoolExecutor(1) as pool:
        coming = pool.submit(following)
        while item := coming.result():
            coming = pool.submit(following)
            yield item


def refuse_unusable(batch: pl.DataFrame, source: str) -> None:
    refuse_any(batch, batch["ad_id"].is_null(), "ad_id", source, "Give every ad an id.")
    ids.refuse_scientific(batch, source)
    advice = f"An ad may have at most {MAX_AD_CHARACTERS:,} characters. Shorten or remove this one."
    refuse_any(batch, batch["text"].str.len_chars() > MAX_AD_CHARACTERS, "text", source, advice)


def _cleaned(batch: pl.DataFrame, seen: _Seen, source: str) -> Cleaned:
    numbers = pl.int_range(seen.n_rows + 1, seen.n_rows + len(batch) + 1, eager=True)
    absent = {"ad_id": numbers.cast(pl.String)} | dict.fromkeys(LABELS, pl.lit(None, pl.String))
    absent[FILE_COLUMNS] = pl.lit(None, FILE_COLUMNS_TYPE)
    batch = batch.with_columns(**{name: value for name, value in absent.items() if name not in batch.columns})
    refuse_unusable(batch, source)

    texts = clean_text(batch["text"])
    ads = batch.select(
        "ad_id",
        *(unless_none(unless_missing(clean_label(batch[name]))) for name in LABELS),
        row_number=ROW,
        text=texts,
        text_key=text_keys(texts),
        is_english=is_english(texts),
        file_columns=FILE_COLUMNS,
    )
    # No text holds a NUL, so no title shares its key with one.
    ads = ads.with_columns(title_key=text_keys("\0" + ads["title"].fill_null("")))
    others = _as_map(pl.DataFrame(map(unless_missing, batch.drop(ROW, FILE_COLUMNS, *AD_COLUMNS))), len(batch))
    return seen.marked(ads).to_arrow().append_column("other_columns", others), list(_parts(texts))


def ad_columns(ads: duckdb.DuckDBPyRelation, names: list[str]) -> pl.DataFrame:
    """From the loaded ads: ad_id, and those of the named columns that their file had."""
    others = ads.limit(1).select("map_keys(other_columns)").fetchall()[0][0]
    columns = {name: duckdb.ColumnExpression(name) for name in ("ad_id", *LABELS) if name in ("ad_id", *names)}
    for name in set(names) & set(others):
        column, key = duckdb.ColumnExpression("other_columns"), duckdb.ConstantExpression(name)
        columns[name] = duckdb.FunctionExpression("map_extract_value", column, key)
    frame = ads.select(*(column.alias(name) for name, column in columns.items())).pl()
    return frame.drop(name for name in LABELS if name in frame.columns and not frame[name].count())


def _parts(texts: pl.Series) -> Iterator[list[str]]:
    part = texts.str.len_bytes().cast(pl.Int64).cum_sum().to_numpy() // TOKENISE_BYTES
    for places in np.split(np.arange(len(texts)), np.flatnonzero(np.diff(part)) + 1):
        yield texts[places[0] : places[-1] + 1].to_list()


def text_keys(texts: pl.Series) -> pl.Series:
    """64 bits of each text's SHA-256. Ads with the same text are scored once, under this key."""
    digests = b"".join(hashlib.sha256(text).digest()[:8] for text in texts.cast(pl.Binary).to_list())
    return pl.Series(np.frombuffer(digests, "<i8"))


def _as_map(columns: pl.DataFrame, n_rows: int) -> pa.Array:
    """By way of Polars, as in the tokeniser."""
    offsets = pl.Series(np.arange(n_rows + 1) * columns.width, dtype=pl.Int32)
    keys = pl.Series(columns.columns * n_rows, dtype=pl.String)
    values = columns.select(pl.concat_list(pl.all()).explode()).to_series() if columns.width else keys
    return pa.MapArray.from_arrays(offsets.to_arrow(), *(part.to_arrow().cast(pa.string()) for part in (keys, values)))
