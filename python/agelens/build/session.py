"""A Direct session loaded as the Python models would load it: ads, stereotypes and one embedding."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyarrow as pa

from agelens.build.direct import Direct, seed
from agelens.load.stereotypes import load_stereotypes
from agelens.load.study import describe_vectors
from agelens.load.vectors import describe_embeddings, load_default_vectors, load_file_vectors, unknown_words
from agelens.study import BASELINE_SIZE, name_vectors
from agelens.warehouse import Warehouse


@dataclass(frozen=True)
class Stored:
    """An embedding of an earlier run's warehouse."""

    warehouse: Warehouse
    description: dict[str, str]  # name, file and sha256

    def rows(self, words: pl.Series) -> pl.DataFrame:
        return self.warehouse.frame(
            "from internal.load_file_vectors where embedding = ? and word in (select unnest(?::varchar[]))",
            self.description["name"],
            words.to_list(),
        )


def stop_words() -> list[str]:
    return seed("stop_words")["word"].to_list()


def stereotypes_from(path: Path | None) -> pl.DataFrame:
    return load_stereotypes(path, seed("default_stereotypes"), stop_words())


@contextmanager
def session(
    ads: Iterable[pa.Table], vectors: Path | Stored | None, stereotypes: pl.DataFrame, skips_missing: bool = False
) -> Iterator[Direct]:
    """It scores trigrams only. With `skips_missing`, a stereotype that has no vector is left out, not refused."""
    files = name_vectors([vectors] if isinstance(vectors, Path) else [])
    with Direct() as direct:
        direct.provide(
            "load_study", pl.DataFrame({"input": ["ngram_sizes"], "settings": [json.dumps([BASELINE_SIZE])]})
        )
        direct.provide("load_ads", iter(ads))
        direct.provide("load_stereotypes", stereotypes)
        words = direct.frame("select token from {{ ref('stg_vocabulary') }} where is_word")["token"]
        words = words.append(stereotypes["words"].explode())
        direct.provide(
            "load_file_vectors", vectors.rows(words) if isinstance(vectors, Stored) else load_file_vectors(files)
        )
        direct.provide(
            "load_default_vectors", load_default_vectors(words, is_needed=not vectors, is_whole=skips_missing)
        )
        sizes = direct.frame("from {{ ref('stg_embedding_sizes') }}")
        if skips_missing:
            known = sizes["known"].explode().to_list()
            stereotypes = stereotypes.filter(
                pl.Series([not unknown_words(words, known) for words in stereotypes["words"]])
            )
            direct.provide("load_stereotypes", stereotypes)
        described = [vectors.description] if isinstance(vectors, Stored) else describe_vectors(files)
        direct.provide("load_embeddings", describe_embeddings(described, sizes, stereotypes))
        yield direct
