"""The scores that simulation and power start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import polars as pl
import pyarrow as pa

from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError
from agelens.load.ads import prepare_ads, read_ads
from agelens.load.frames import Table, frames_as_files
from agelens.study import Study, read_study

MAX_ADS = 200_000  # they are held in memory, and no field experiment comes near it


@dataclass(frozen=True)
class Wording:
    ads: pl.DataFrame  # ad_id and employer of each ad that has every score
    scores: pl.DataFrame  # one standardised column per stereotype, in the same order
    phrases: list[str]
    n_unscored: int
    embedding: str


def planned_study(ads: str | Path, vectors: str | Path | None) -> Study:
    """`ads` may be a study file, whose ads, columns, stereotypes and baseline embedding are then used."""
    files = [Path(vectors)] if vectors else []
    if Path(ads).suffix == ".toml":
        return read_study(Path(ads), vectors=files, is_before_fieldwork=True)
    return read_study(None, Path(ads), vectors=files)


def wording_of(ads: Table, vectors: str | Path | None) -> Wording:
    with frames_as_files({"ads": ads}) as given:
        return score_wording(planned_study(given["ads"], vectors))


def score_wording(study: Study) -> Wording:
    if not study.ads:
        raise InputError("This needs the ads' text, and the study has none. Name it in ads.")
    with Direct(study) as direct:
        direct.provide("load_ads", _limited(study.ads, study))
        stereotypes = direct.frame("from {{ ref('stg_stereotypes') }} order by stereotype_id")
        ads = direct.frame("select ad_id, employer from {{ ref('stg_ads') }} order by row_number")
        found = direct.frame(
            """select ad_id, list(p95_z order by stereotype_id) as scores, any_value(embedding) as embedding
            from {{ ref('baseline_scores') }} join {{ ref('stg_stereotypes') }} using (stereotype)
            group by ad_id having count(p95_z) = count(*)"""
        )
    if found.is_empty():
        raise InputError(
            f"{study.ads.name} has too few ads with scores that differ. An ad needs 20 trigrams of known words."
        )
    scored = ads.join(found, on="ad_id", maintain_order="left")
    scores = pl.DataFrame(
        scored["scores"].list.to_array(len(stereotypes)).to_numpy(), stereotypes["stereotype"].to_list(), orient="row"
    )
    return Wording(
        scored.select(ads.columns),
        scores,
        stereotypes["phrase"].to_list(),
        len(ads) - len(scored),
        found["embedding"][0],
    )


def _limited(ads: Path, study: Study) -> Iterator[pa.Table]:
    n_read = 0
    batches = read_ads(ads, study.ad_columns, needs_ids=False, usual=seed("usual_columns"))
    for batch in prepare_ads(batches, ads.name, stop_words()):
        if (n_read := n_read + len(batch)) > MAX_ADS:
            raise InputError(f"{ads.name} has more than {MAX_ADS:,} ads, the limit for planning. Use a random sample.")
        yield batch
