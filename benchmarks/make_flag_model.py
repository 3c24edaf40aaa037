"""Makes seeds/wording_weights.csv from labels/flags/ and the labelled ads in ../shared.

Run it after a change to the labels, or to the seeds of patterns, terms or classes:  uv run python benchmarks/make_flag_model.py
"""

import polars as pl

from agelens.build.direct import Direct, stop_words
from agelens.load.ads import prepare_ads
from agelens.load.layout import ROW
from agelens.paths import PROJECT
from agelens.training import cues
from measure import SHARED

LABELS = PROJECT / "labels" / "flags"
SCALES = {
    **dict.fromkeys(["cue", "word"], 3.0),
    "inside": 1.4,
    **dict.fromkeys(["previous", "next", "before", "after"], 1.0),
    **dict.fromkeys(["earlier", "later", "clause_before", "clause_after"], 0.7),
    "around": 0.5,
}
GROUP_SCALE = 1.3  # a class or a pair says more than a word, so its weight may grow further
MIN_WEIGHT, MAX_WEIGHTS = 0.04, 10_000
# The verdicts that answer each question with yes, and with no.
QUESTIONS = {
    "is_about_hire": (["sought", "only", "refused"], ["other"]),
    "is_refused": (["refused"], ["sought", "only"]),
    "is_only": (["only"], ["sought"]),
}
FEATURES = """
    with candidates as materialized ({{ wording_candidates() }}),
    fields as (
        select ad_id, unnest(['title', 'text']) as field, unnest([title_key, text_key]) as text_key
        from {{ ref('stg_ads') }}
    )
    select ad_id, field, start_offset, end_offset, candidates.cue as stem, features.*
    from ({{ wording_features('candidates') }}) as features
    inner join candidates using (candidate_id)
    inner join fields using (text_key)
"""


def ads_and_labels() -> tuple[pl.DataFrame, pl.DataFrame]:
    """A written sentence is an ad of its own. Its label covers all of it, unless it names some words."""
    shared, written = pl.read_csv(LABELS / "shared.csv"), pl.read_csv(LABELS / "written.csv")
    files = [SHARED / "data" / "ads" / "boards.parquet", SHARED / "data" / "study" / "ads.parquet"]
    ads = pl.concat(pl.read_parquet(file, columns=["ad_id", "title", "text"]) for file in files)
    words = pl.coalesce("words", "text")
    start = pl.col("text").str.find(words, literal=True).cast(pl.Int64)
    written = written.with_columns(
        ad_id=pl.format("written {}", pl.row_index()),
        field=pl.lit("text"),
        start=start,
        end=start + words.str.len_chars(),
    )
    ads = pl.concat([ads.join(shared, on="ad_id", how="semi"), written.select("ad_id", "text")], how="diagonal")
    return ads, pl.concat([shared, written.select(shared.columns)])


def labelled_features(ads: pl.DataFrame, labels: pl.DataFrame) -> pl.DataFrame:
    """The features of each candidate that a label overlaps."""
    with Direct() as direct:
        direct.provide("load_ads", prepare_ads([ads.with_row_index(ROW, 1)], "labels", stop_words()))
        features = direct.frame(FEATURES)
    overlaps = (pl.col("start_offset") < pl.col("end")) & (pl.col("end_offset") > pl.col("start"))
    labelled = features.join(labels, on=["ad_id", "field"]).filter(overlaps)
    return labelled.with_columns(
        passage=pl.struct("ad_id", "field", "start_offset", "start").rank("dense") - 1, position=0
    )


def weights_of(features: pl.DataFrame) -> pl.DataFrame:
    is_group = pl.col("word").str.contains("[A-Z ]").fill_null(False)
    scale = pl.col("place").replace_strict(SCALES) * pl.when(is_group).then(GROUP_SCALE).otherwise(1)
    found = cues.Occurrences.of(features, scale)
    verdicts = features.select("passage", "verdict").unique().sort("passage")["verdict"]
    can_be_only = found.cues.is_in(found.cues.filter(verdicts == "only").implode()).to_numpy()
    parts = []
    for question, (yes, no) in QUESTIONS.items():
        is_used = verdicts.is_in(yes + no).to_numpy() & (can_be_only | (question != "is_only"))
        is_yes = verdicts.is_in(yes).to_numpy()
        fitted = cues.fit(found, found.cues.unique().to_list(), is_yes, is_used, MIN_WEIGHT, MAX_WEIGHTS)
        parts.append(fitted.weights(found).with_columns(pl.col("weight").round(2), question=pl.lit(question)))
    table = pl.concat(parts).pivot("question", values="weight")
    return table.sort("cue", "place", "is_about_hire", "word", descending=[False, False, True, False], nulls_last=True)


if __name__ == "__main__":
    weights_of(labelled_features(*ads_and_labels())).write_csv(PROJECT / "seeds" / "wording_weights.csv")
