"""A reference collection: the percentiles of its ads' scores on one embedding, and how well those follow demands."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from agelens.errors import InputError
from agelens.warehouse import Warehouse

BUILT_IN = Path(__file__).with_name("norms.json")
MIN_ADS = 20
LEVELS = [level / 100 for level in range(101)]


@dataclass(frozen=True)
class Norms:
    collection: str
    n_ads: int
    sha256: str  # of the embedding
    percentiles: dict[str, list[float]]  # by stereotype: the scores at 0, 1, ... 100
    agreement: dict[str, tuple[str, float]]  # by stereotype: good, fair or poor, and the AUC, where these are known

    @classmethod
    def built_in(cls) -> Self:
        return cls(**json.loads(BUILT_IN.read_bytes()))

    @classmethod
    def of(cls, warehouse: Warehouse, embedding: str, collection: str) -> Self:
        found = warehouse.frame(
            f"""select stereotype, count(p95) as n, quantile_cont(p95::double, {LEVELS}) as percentiles
            from ad_scores where embedding = ? and ngram_size = 3 group by stereotype order by stereotype""",
            embedding,
        )
        if (n_ads := found["n"][0] if len(found) else 0) < MIN_ADS:
            raise InputError(f"A reference needs at least {MIN_ADS} scored ads, and {collection} has {n_ads}.")
        sha256 = warehouse.value("select sha256 from internal.load_embeddings where embedding = ?", embedding)
        rounded = {name: [round(score, 6) for score in scores] for name, _, scores in found.iter_rows()}
        return cls(collection, n_ads, sha256, rounded, _agreement(warehouse, embedding))

    def percentile(self, stereotype: str, score: float | None) -> float | None:
        """Where many ads share a score, the middle of their range."""
        if score is None:
            return None
        scores, first, counts = np.unique(self.percentiles[stereotype], return_index=True, return_counts=True)
        return round(float(np.interp(score, scores, first + (counts - 1) / 2, left=0, right=100)), 1)


def _agreement(warehouse: Warehouse, embedding: str) -> dict[str, tuple[str, float]]:
    if not warehouse.has("measure_agreement"):
        return {}
    known = warehouse.frame(
        """select stereotype, agreement, auc from measure_agreement
        where embedding = ? and agreement != 'unknown' order by stereotype""",
        embedding,
    )
    return {stereotype: (agreement, round(auc, 3)) for stereotype, agreement, auc in known.iter_rows()}
