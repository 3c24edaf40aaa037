"""How closely the default table's ad scores follow those from Google News word2vec, on each half of the real ads."""

import argparse
import hashlib
import tempfile
from pathlib import Path

import polars as pl

import agelens
from measure import SHARED

SEED = "1"
HALVES = ["Choosing half", "Held-out half"]
SCORES = "select ad_id, stereotype, p95 from ad_scores where ngram_size = 3 and p95 is not null"


def half_of(text: str) -> str:
    """By text, so that a repeated ad cannot fall on both sides."""
    return HALVES[hashlib.sha256((SEED + text).encode()).digest()[0] % 2]


def scores(ads: Path, vectors: list[Path]) -> pl.DataFrame:
    with tempfile.TemporaryDirectory() as out:
        agelens.run(ads=ads, vectors=vectors, out=out, select="+ad_scores")
        return agelens.sql(SCORES, out=out).with_columns(pl.col("stereotype").cast(pl.String))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=SHARED, help="the folder that holds data/")
    data = parser.parse_args().shared.absolute() / "data"
    ads = data / "study" / "ads.parquet"
    halves = pl.read_parquet(ads).select("ad_id", half=pl.col("text").map_elements(half_of, pl.String))
    google = scores(ads, [data / "vectors" / "google_news_300.bin"])
    both = scores(ads, []).join(google, on=["ad_id", "stereotype"], suffix="_google").join(halves, on="ad_id")
    table = (
        both.group_by("stereotype", "half")
        .agg(r=pl.corr("p95", "p95_google"))
        .pivot("half", index="stereotype", values="r")
        .select("stereotype", *HALVES)
        .sort("stereotype")
    )
    summary = [("**Mean**", *table[HALVES].mean().row(0)), ("**Lowest**", *table[HALVES].min().row(0))]
    counts = [both.filter(half=half)["ad_id"].n_unique() for half in HALVES]
    print(f"| Stereotype | {HALVES[0]} ({counts[0]:,} ads) | {HALVES[1]} ({counts[1]:,} ads) |\n|---|--:|--:|")
    for name, choosing, held_out in table.rows() + summary:
        print(f"| {name} | {choosing:.3f} | {held_out:.3f} |")


if __name__ == "__main__":
    main()
