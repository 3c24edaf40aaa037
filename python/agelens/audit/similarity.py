"""The paper's scores for ads in hand. Nothing else in a check needs word vectors."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from agelens import digest
from agelens.audit.norms import Norms
from agelens.build.direct import Direct
from agelens.errors import InputError
from agelens.load.study import describe_vectors
from agelens.study import name_vectors
from agelens.vectors import default
from agelens.warehouse import Warehouse

PHRASE_BATCH_ADS = 500


@dataclass(frozen=True)
class Similarity:
    scores: pl.DataFrame  # for each ad and stereotype: p95, its percentile, and how well it follows the demand
    phrases: pl.DataFrame  # as top_phrases
    coverage: pl.DataFrame  # as ad_coverage
    embedding: str
    reference: Norms | None


def score(direct: Direct, norms: Norms | None) -> Similarity:
    scores = direct.frame(
        """select ad_id, stereotype, phrase, p95
        from {{ ref('stg_ads') }} cross join {{ ref('stg_stereotypes') }}
        left join {{ ref('int_text_statistics') }} using (text_key, stereotype_id) order by row_number, stereotype_id"""
    )
    agreement = norms.agreement if norms else {}
    among = [
        (norms and norms.percentile(stereotype, p95), *agreement.get(stereotype, ("unknown", None)))
        for stereotype, p95 in scores.select("stereotype", "p95").iter_rows()
    ]
    schema = {"percentile": pl.Float64, "agreement": pl.String, "auc": pl.Float64}
    coverage = direct.frame("from {{ ref('ad_coverage') }} order by ad_id")
    phrases = [
        direct.frame(
            "from {{ ref('top_phrases') }}(?) order by ad_id, stereotype, phrase_rank", some["ad_id"].to_list()
        )
        for some in list(coverage.iter_slices(PHRASE_BATCH_ADS)) or [coverage]
    ]
    return Similarity(
        scores=scores.hstack(pl.DataFrame(among, schema, orient="row")),
        phrases=pl.concat(phrases),
        coverage=coverage,
        embedding=direct.frame("select embedding from {{ ref('stg_embeddings') }}").item(),
        reference=norms,
    )


def use_reference(direct: Direct, folder: Path, file: Path | None) -> Norms:
    """Gives the session that run's stereotypes, vectors and demand model."""
    with Warehouse(folder) as warehouse:
        return _use(direct, warehouse, folder, file)


def _use(direct: Direct, warehouse: Warehouse, folder: Path, file: Path | None) -> Norms:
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
    if warehouse.has("ad_demands"):
        direct.provide("load_demand_weights", warehouse.frame("from internal.load_demand_weights"))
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
