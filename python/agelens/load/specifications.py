"""Which rows of seeds/specifications.csv a study can fit."""

import polars as pl

from agelens.study import Study


def load_specifications(
    seed: pl.DataFrame, study: Study, stereotypes: pl.DataFrame, qualities: pl.DataFrame
) -> pl.DataFrame:
    return seed.filter(
        pl.col("ngram_size").is_null() | pl.col("ngram_size").is_in(study.ngram_sizes),
        pl.col("experience_terms").is_null() | ("experienced" in stereotypes["stereotype"]),
        (pl.col("embedding") == "baseline") | (len(study.vectors) > 1),
        (pl.col("statistic") != "demands") | (len(qualities) > 0),
    )
