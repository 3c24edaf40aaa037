"""The measures that simulation and power start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError
from agelens.load.ads import prepare_ads, read_ads
from agelens.load.frames import Table, frames_as_files
from agelens.load.measure import measure_of
from agelens.stats.verdict_design import is_dummy
from agelens.stats.verdict_sample import by_ad
from agelens.study import Study, read_study
from agelens.vectors import default

MAX_ADS = 200_000  # they are held in memory, and no field experiment comes near it


@dataclass(frozen=True)
class Wording:
    ads: pl.DataFrame  # ad_id, employer and n_words of each ad that has a value for every term
    scores: pl.DataFrame  # one column per term, 0/1 or in SDs, in the same order
    phrases: list[str]
    n_unscored: int
    embedding: str | None
    measure: str
    is_in_index: list[bool]  # for each term

    @property
    def basis(self) -> str:
        return f"{self.measure}, with the embedding {self.embedding}" if self.embedding else self.measure

    @property
    def are_dummies(self) -> bool:
        return bool(is_dummy(self.scores.to_numpy()).all())


def planned_study(ads: str | Path, vectors: str | Path | None, measure: str | None = None) -> Study:
    """`ads` may be a study file, whose ads, columns, stereotypes and baseline embedding are then used."""
    files = [Path(vectors)] if vectors else []
    overrides = {"measure": measure, "wording": []} if measure else {}
    if Path(ads).suffix == ".toml":
        return read_study(Path(ads), vectors=files, is_before_fieldwork=True, overrides=overrides)
    return read_study(None, Path(ads), vectors=files, overrides=overrides)


def wording_of(ads: Table, vectors: str | Path | None, measure: str | None) -> Wording:
    with frames_as_files({"ads": ads}) as given:
        return score_wording(planned_study(given["ads"], vectors, measure))


def score_wording(study: Study) -> Wording:
    if not study.ads:
        raise InputError("This needs the ads' text, and the study has none. Name it in ads.")
    if study.wording:
        raise InputError(
            "The study tests its own wording, which cannot be planned for. Choose a --measure of the text."
        )
    with Direct(study) as direct:
        direct.provide("load_ads", _limited(study.ads, study))
        stereotypes, qualities = (
            direct.frame(f"from {direct.ref(name)}") for name in ("stg_stereotypes", "int_qualities")
        )
        measure = measure_of(study, stereotypes, qualities)
        terms = direct.frame("from {{ ref('int_measure_terms') }} where measure = ? order by term_order", measure)
        ads = direct.frame("select ad_id, employer, n_words from {{ ref('stg_ads') }} order by row_number")
        values = direct.frame(
            f"select ad_id, term, value from {direct.ref(f'int_{measure}_values')} where measure = ?", measure
        )
    scores = pl.DataFrame(by_ad(ads["ad_id"], values, terms["term"]), terms["term"].to_list(), orient="row")
    is_scored = np.isfinite(scores.to_numpy()).all(axis=1)
    if not is_scored.any():
        raise InputError(
            f"{study.ads.name} has too few ads that {measure} can be measured for. "
            "An ad must be in English, and similarity needs 20 trigrams of known words."
        )
    return Wording(
        ads.filter(is_scored),
        scores.filter(is_scored),
        terms["label"].to_list(),
        int((~is_scored).sum()),
        next(iter(study.vectors), default.NAME) if measure == "similarity" else None,
        measure,
        (terms["predicted_sign"] == "positive").to_list(),
    )


def _limited(ads: Path, study: Study) -> Iterator[pa.Table]:
    n_read = 0
    batches = read_ads(ads, study.ad_columns, needs_ids=False, usual=seed("usual_columns"))
    for batch in prepare_ads(batches, ads.name, stop_words()):
        if (n_read := n_read + len(batch)) > MAX_ADS:
            raise InputError(f"{ads.name} has more than {MAX_ADS:,} ads, the limit for planning. Use a random sample.")
        yield batch
