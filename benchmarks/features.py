"""Speed of single features. Those that are models are timed by dbt, in one build."""

import json
import re
from pathlib import Path

import polars as pl

import agelens
from make_demand_model import LABELS
from measure import AGELENS, SHARED, Cost, measure, report
from scale import count_of, dbt_build, write_study
from studies import CONTROLS, make_applications

SELECTED = "+ads +ad_demands +verdicts +gaps +int_reposts +ad_flags +ad_ngrams +ngram_similarities"
# Each feature's models, by a pattern in their names.
MODELS = {
    "Demands": "demand",
    "The verdict and gaps": "verdict|gaps",
    "Reposts": "reposts",
    "Flags": "flag",
    "`store_ngrams`": "^ad_ngrams$|^ngram_similarities$",
}


def features(ads: Path, folder: Path) -> None:
    models(ads, folder)
    learning(folder)


def models(ads: Path, folder: Path) -> None:
    applications = make_applications(ads, folder)
    study = write_study(ads, folder, applications=applications, controls=CONTROLS, store_ngrams=True)
    build = dbt_build(study, "--select", SELECTED, "--exclude-resource-types", "test unit_test")
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    seconds = {result["unique_id"].split(".")[-1]: result["execution_time"] for result in results}
    report(f"One `dbt build` of the next {len(MODELS)} features on {count_of(ads):,} ads, without tests", build)
    for feature, pattern in MODELS.items():
        report(f"{feature}: the models alone", Cost(sum(seconds[name] for name in seconds if re.search(pattern, name))))
    report(f"with its n-grams the warehouse takes {(folder / 'agelens.duckdb').stat().st_size / 1e6:,.0f} MB")


def learning(folder: Path) -> None:
    """On the built-in model's written sentences."""
    labels = pl.read_csv(LABELS / "written_*.csv")
    labels.write_csv(file := folder / "labels.csv")
    report(f"`learn` on {len(labels):,} sentences", measure(AGELENS, "learn", file, "--out", folder / "model.csv"))


def monthly_audit(ads: Path, folder: Path) -> None:
    """Real ads, of which the default embedding knows far more words than the benchmark's vectors do."""
    boards = pl.read_parquet(SHARED / "data" / "ads" / "boards.parquet").sample(fraction=1, shuffle=True, seed=0)
    first = boards.head(min(count_of(ads), len(boards) * 9 // 10))
    command, out = [AGELENS, "run", "--ads", folder / "real.parquet", "--out", folder / "real"], folder / "real"
    first.write_parquet(folder / "real.parquet")
    report(f"An audit of {len(first):,} real ads on the default embedding", measure(*command))
    boards.slice(len(first) // 10, len(first)).write_parquet(folder / "real.parquet")
    report("A month later, a tenth of them replaced, with `--since`", measure(*command, "--since", out))
    review = agelens.sql("select distinct flag_id, 'dismissed' as decision from ad_flags order by 1 limit 100", out=out)
    review.write_csv(folder / "review.csv")
    report("Then with a review file", measure(*command, "--review", folder / "review.csv"))
