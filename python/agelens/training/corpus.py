"""The cleaned corpus, kept on disk in parts: an interrupted run goes on from its last part, and a later one starts here."""

import os
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import duckdb
import polars as pl

from agelens import digest, progress
from agelens.build.bare import OFFLINE, literal_paths
from agelens.errors import InputError, listed, suggestion
from agelens.paths import PACKAGE, written_whole
from agelens.text.clean import clean_prose
from agelens.text.fold import word_lines
from agelens.training import wikitext
from agelens.training.sources import Batch, read_corpus

MAX_WORKERS = 8
MAX_REDIRECTS = 5
# Training goes a file at a time, which gives its progress. Each file costs a pass over the vocabulary.
MIN_FILE_BYTES = 16_000_000
MAX_FILES = 100


@dataclass(frozen=True)
class Selection:
    files: list[Path]  # one paragraph to a line
    n_words: list[int]
    counts: pl.DataFrame  # word and n
    titles: list[str] | None  # of a narrow corpus


def clean_corpus(corpus: Path, corpus_digest: str, work: Path) -> Path:
    """A folder of Parquet parts with title, redirect, links and words."""
    code = [
        *(PACKAGE / "text").glob("*.py"),
        *(PACKAGE / "training" / f"{name}.py" for name in ("corpus", "sources", "wikitext")),
    ]
    folder = work / digest.of_value([corpus_digest, digest.of_files(code, PACKAGE)])[:16]
    if not (folder / "complete").exists():
        folder.mkdir(parents=True, exist_ok=True)
        n_workers = min(MAX_WORKERS, os.cpu_count() or 1)
        with ThreadPoolExecutor(n_workers) as pool:
            running: deque[Future] = deque()
            for number, batch in enumerate(read_corpus(corpus)):
                if not (part := folder / f"{number:07}.parquet").exists():
                    running.append(pool.submit(_clean_part, batch, part))
                while len(running) > n_workers:
                    running.popleft().result()
            for job in running:
                job.result()
        (folder / "complete").touch()
    return folder


def _clean_part(batch: Batch, path: Path) -> None:
    pages = batch.pages
    if batch.namespaces is None:
        lines = word_lines("\n".join(clean_prose(pages["text"])))
        cleaned = pages.head(1).with_columns(links=pl.lit(None, pl.List(pl.String)), words=pl.lit(lines))
    else:
        texts = clean_prose(wikitext.prose(pages["text"], batch.namespaces))
        cleaned = pages.with_columns(
            title=wikitext.titles(pages["title"]),
            redirect=wikitext.titles(pages["redirect"]),
            links=wikitext.links(pages["text"]),
            words=pl.Series([word_lines(text) for text in texts], dtype=pl.String),
        )
    with written_whole(path) as scratch:
        cleaned.drop("text").write_parquet(scratch, compression_level=1)


def pages_within(folder: Path, start_pages: list[str], depth: int) -> list[str]:
    """The articles that at most `depth` links lead to. A redirect is followed at no cost."""
    starts = wikitext.titles(pl.Series(start_pages)).to_list()
    with _connect(folder) as connection:
        connection.execute("create table articles as select title from pages where redirect is null")
        connection.execute(
            """create table names as
            with recursive redirects as materialized (select title, redirect from pages where redirect is not null),
            known as (
                select title as name, title as article, 0 as hops from articles
                union all
                select redirects.title, known.article, known.hops + 1
                from known join redirects on redirects.redirect = known.name where known.hops < ?
            )
            select name, article from known""",
            [MAX_REDIRECTS],
        )
        found = dict(
            connection.execute("select name, article from names where name in (select unnest(?))", [starts]).fetchall()
        )
        if missing := [title for title in starts if title not in found]:
            near = connection.execute(
                "select name from names order by jaro_winkler_similarity(lower(name), lower(?)) desc limit 5",
                missing[:1],
            ).fetchall()
            hint = suggestion(missing[0], [name for (name,) in near])
            raise InputError(
                f"The dump has no article {listed(missing, 20)}.{hint} Give each --start-page as it is titled."
            )
        connection.execute(
            "create table reached as select distinct unnest(?) as title, 0 as depth", [list(found.values())]
        )
        for step in range(depth):
            connection.execute(
                """insert into reached
                select distinct names.article, $step + 1
                from (select unnest(links) as name from pages where title in (select title from reached where depth = $step))
                join names using (name)
                where names.article not in (select title from reached)""",
                {"step": step},
            )
        return [title for (title,) in connection.execute("select title from reached order by title").fetchall()]


def select_text(folder: Path, titles: list[str] | None) -> Selection:
    """Plain files of all the pages or of some, as gensim's threads read them, with their word counts."""
    chosen = folder / ("all" if titles is None else digest.of_value(titles)[:16])
    if not (chosen / "counts.parquet").exists():
        chosen.mkdir(exist_ok=True)
        _write_text(sorted(folder.glob("*.parquet")), chosen, titles)
    files, sizes = (
        sorted(chosen.glob("*.txt")),
        pl.read_parquet(chosen / "sizes.parquet", glob=False)["n_words"].to_list(),
    )
    return Selection(files, sizes, pl.read_parquet(chosen / "counts.parquet", glob=False), titles)


def _write_text(parts: list[Path], chosen: Path, titles: list[str] | None) -> None:
    limit = max(MIN_FILE_BYTES, 3 * sum(part.stat().st_size for part in parts) // MAX_FILES)
    counts, pending = pl.DataFrame(schema={"word": pl.String, "n": pl.Int64}), []
    sizes, written = [0], 0
    with progress.step("Counting words", len(parts)) as advance:
        for part in parts:
            pages = pl.read_parquet(part, columns=["title", "words"], glob=False)
            texts = pages["words"] if titles is None else pages.filter(pl.col("title").is_in(titles))["words"]
            if written >= limit:
                sizes, written = [*sizes, 0], 0
            with (chosen / f"{len(sizes):04}.txt").open("ab" if written else "wb") as file:
                written += file.write("".join(texts).encode())
            words = texts.str.replace_all("\n", " ", literal=True).str.split(" ").explode().drop_nulls().alias("word")
            pending.append(words.filter(words != "").value_counts(name="n").cast({"n": pl.Int64}))
            sizes[-1] += int(pending[-1]["n"].sum())
            if part == parts[-1] or sum(map(len, pending)) > len(counts):
                counts, pending = pl.concat([counts, *pending]).group_by("word").sum(), []
            advance(1)
    pl.DataFrame({"n_words": sizes}).write_parquet(chosen / "sizes.parquet")
    with written_whole(chosen / "counts.parquet") as scratch:
        counts.sort("n", "word", descending=[True, False]).write_parquet(scratch)


def _connect(folder: Path) -> duckdb.DuckDBPyConnection:
    connection = duckdb.connect(config=OFFLINE | {"memory_limit": "2GB", "temp_directory": str(folder / "spill")})
    connection.read_parquet(literal_paths(sorted(folder.glob("*.parquet"))), hive_partitioning=False).create_view(
        "pages"
    )
    return connection
