"""How closely the default table's ad scores follow those from Google News word2vec, on the ads of five boards."""

import tempfile

import polars as pl

import agelens
from measure import SHARED, VECTORS

SCORES = "select ad_id, stereotype, p95 from baseline_scores"


def scores(vectors: list) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as out:
        ads = SHARED / "data" / "ads" / "boards.parquet"
        agelens.run(ads=ads, vectors=vectors, ngram_sizes=[3], out=out, select="+baseline_scores")
        return agelens.sql(SCORES, out=out)


if __name__ == "__main__":
    both = scores([]).join(scores([VECTORS]), on=["ad_id", "stereotype"])
    found = both.group_by("stereotype").agg(correlation=pl.corr("p95", "p95_right")).sort("correlation")
    with pl.Config(tbl_rows=20, float_precision=2):
        print(found, found.select("correlation").mean(), sep="\n")
