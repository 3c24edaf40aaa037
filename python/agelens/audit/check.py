"""Scores, flags and experience for ads in hand, by the build's own SQL and without dbt."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from agelens import digest
from agelens.audit.norms import Norms
from agelens.build.direct import Direct, seed, stop_words
from agelens.errors import InputError
from agelens.load.ads import FRAME, prepare_ads, read_ads
from agelens.load.frames import Frame, as_polars, is_frame
from agelens.load.layout import BATCH_ROWS, ROW
from agelens.load.study import describe_vectors
from agelens.study import Study, name_vectors
from agelens.vectors import default
from agelens.warehouse import Warehouse

PHRASE_BATCH_ADS = 500


@dataclass(frozen=True)
class Checked:
    ads: pl.DataFrame  # ad_id, the text that offsets count, and why an ad has no score
    flags: pl.DataFrame  # as ad_flags
    experience: pl.DataFrame  # as ad_experience
    scores: pl.DataFrame  # for each ad and stereotype: p95, and its percentile in the reference
    phrases: pl.DataFrame  # as top_phrases
    embedding: str
    reference: Norms | None


def check(
    ads: "str | Iterable[str] | Frame", *, vectors: str | Path | None = None, reference: str | Path | None = None
) -> Checked:
    """`ads` is one text, several, or a pandas or Polars frame with the columns of a table of ads.

    Percentiles are among the built-in norms, or among the ads of the run in the folder `reference`, whose stereotypes
    and vectors are then used. With `vectors` and no reference there are none: embeddings are never compared.
    """
    batches = _batches(ads)
    file = Path(vectors) if vectors else None
    if file and not file.is_file():
        raise InputError(f"The vector file {file} does not exist.")

    with Direct(Study(vectors={} if reference else name_vectors([file] if file else []))) as direct:
        direct.provide("load_ads", prepare_ads(batches, FRAME, stop_words()))
        if not reference:
            return _results(direct, None if file else Norms.built_in())
        with Warehouse(Path(reference)) as warehouse:
            return _results(direct, _use_reference(direct, warehouse, Path(reference), file))


def _batches(ads: Any) -> Iterator[pl.DataFrame]:
    if hasattr(ads, "to_frame"):  # a column of either library
        ads = ads.to_frame("text")
    if is_frame(ads):
        # With its number, an empty row is kept, so the results are in step with the frame.
        frame = as_polars(ads).with_row_index("place in the frame")
        return read_ads(frame, {}, needs_ids=False, usual=seed("usual_columns"))
    texts = list(ads) if isinstance(ads, Iterable) and not isinstance(ads, str | Mapping) else [ads]
    if not texts or not all(isinstance(text, str | None) for text in texts):
        raise InputError("There are no ads to check. Give a text, a list of texts, or a frame with a text column.")
    return pl.DataFrame({"text": texts}, {"text": pl.String}).with_row_index(ROW, 1).iter_slices(BATCH_ROWS)


def _use_reference(direct: Direct, warehouse: Warehouse, folder: Path, file: Path | None) -> Norms:
    """Gives the session that run's stereotypes and vectors."""
    if not warehouse.has("ad_scores"):
        raise InputError(f"The run in {folder} has no scores. Build it again, selecting at least +ad_scores.")
    embeddings = warehouse.frame("from internal.load_embeddings order by embedding_id")
    if file:
        embeddings = embeddings.filter(sha256=describe_vectors(name_vectors([file]))[0]["sha256"])
        if embeddings.is_empty():
            raise InputError(
                f"The run in {folder} did not use {file.name}, and scores of different embeddings cannot be compared. "
                "Leave out --vectors to use that run's own."
            )
    used = embeddings.row(0, named=True)
    is_default = used["source"] == default.REPOSITORY
    if is_default and used["sha256"] != digest.of_value(default.RECIPE):
        raise InputError(f"The run in {folder} used an earlier default embedding. Run it again with this version.")
    stereotypes = warehouse.frame("from internal.load_stereotypes order by stereotype_id")
    direct.provide("load_stereotypes", stereotypes)
    if not is_default:
        words = direct.frame("select token from {{ ref('stg_vocabulary') }}")["token"].append(
            stereotypes["words"].explode()
        )
        stored = "from internal.load_file_vectors where embedding = ? and word in (select unnest(?::varchar[]))"
        direct.provide("load_file_vectors", warehouse.frame(stored, used["embedding"], words.to_list()))
        direct.provide("load_default_vectors", warehouse.frame("from internal.load_default_vectors limit 0"))
        direct.provide("load_embeddings", embeddings.head(1).with_columns(embedding_id=1, is_baseline=True))
    collection = f"the run in {folder}" + (" (SIMULATED DATA)" if warehouse.is_simulated() else "")
    return Norms.of(warehouse, used["embedding"], collection)


def _results(direct: Direct, norms: Norms | None) -> Checked:
    ads = direct.frame(
        """select ad_id, text, n_scored_trigrams, exclusion_reason
        from {{ ref('stg_ads') }} join {{ ref('ad_coverage') }} using (ad_id) order by row_number"""
    )
    scores = direct.frame(
        """select ad_id, stereotype, phrase, p95
        from {{ ref('stg_ads') }} cross join {{ ref('stg_stereotypes') }}
        left join {{ ref('int_text_statistics') }} using (text_key, stereotype_id) order by row_number, stereotype_id"""
    )
    percentiles = [norms and norms.percentile(*row) for row in scores.select("stereotype", "p95").iter_rows()]
    phrases = [
        direct.frame(
            "from {{ ref('top_phrases') }}(?) order by ad_id, stereotype, phrase_rank", some["ad_id"].to_list()
        )
        for some in ads.iter_slices(PHRASE_BATCH_ADS)
    ]
    return Checked(
        ads=ads,
        flags=direct.frame("from {{ ref('ad_flags') }} order by ad_id, start_offset, rule"),
        experience=direct.frame("from {{ ref('ad_experience') }} order by ad_id"),
        scores=scores.with_columns(percentile=pl.Series(percentiles, dtype=pl.Float64)),
        phrases=pl.concat(phrases),
        embedding=direct.frame("select embedding from {{ ref('stg_embeddings') }}").item(),
        reference=norms,
    )
