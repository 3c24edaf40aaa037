"""The report on an embedding: what each stereotype means in it, and how much of some ads it covers."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import polars as pl

from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError
from agelens.example import example_study
from agelens.load.ads import load_ads
from agelens.load.frames import Table, frames_as_files
from agelens.study import Study, read_study

# Coverage settles long before this many batches of 4,096 ads.
MAX_BATCHES = 5


@dataclass(frozen=True)
class Inspection:
    stereotypes: pl.DataFrame  # stereotype, phrase, sense_status, other_sense, nearest_words
    word_coverage: float | None
    commonest_unknown_words: list[str]


def inspect_vectors(vectors: str | Path | None = None, ads: "Table | None" = None) -> Inspection:
    """With no vectors it inspects the default table, and with no ads it uses the example's."""
    with frames_as_files({"ads": ads}) as given:
        study = read_study(example_study() if ads is None else None, given["ads"], None, [vectors] if vectors else [])
        return _inspect(study, vectors)


def _inspect(study: Study, vectors: str | Path | None) -> Inspection:
    with Direct(study, with_whole_vocabulary=True) as direct:
        direct.provide("load_ads", islice(load_ads(study, stop_words(), seed("usual_columns")), MAX_BATCHES))
        stereotypes = direct.frame("from {{ ref('stg_stereotypes') }} order by stereotype_id")
        # A stereotype that has no vector is reported here, and not refused.
        known = direct.frame("select unnest(known) from {{ ref('stg_embedding_sizes') }}").to_series().to_list()
        usable = stereotypes.filter(
            pl.col("words").list.set_difference(pl.lit(known, pl.List(pl.String))).list.len() == 0
        )
        direct.provide("load_stereotypes", usable)
        if usable.is_empty():
            raise InputError(
                f'{vectors} has no vector for any stereotype, such as "attractive". Is its corpus English, and large enough?'
            )
        senses = direct.frame("from {{ ref('stereotype_senses') }}")
        coverage = direct.frame("from {{ ref('int_word_coverage') }}").row(0, named=True)
    found = stereotypes.select("stereotype", "phrase").join(
        senses.drop("embedding"), "stereotype", "left", maintain_order="left"
    )
    found = found.with_columns(pl.col("sense_status").fill_null("missing"))
    return Inspection(found, coverage["word_coverage"], coverage["commonest_unknown_words"])
