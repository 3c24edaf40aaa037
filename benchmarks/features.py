"""Speed of single features. Those that are models are timed by dbt, in one build."""

import json
import re
from pathlib import Path

import polars as pl

from make_demand_model import HELD_OUT_BOARD, LABELS
from measure import AGELENS, SHARED, Cost, measure, report
from scale import SCORES, count_of, dbt_build, score, with_more, write_study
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
    since(ads, folder)
    learning(folder)
    real_ads(count_of(ads), folder)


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


def since(ads: Path, earlier: Path) -> None:
    options = ["--since", earlier, "--select", "+flag_changes"]
    report("Flags with `--since`, on 1% more ads", score(with_more(ads), earlier / "later", *options))


def learning(folder: Path) -> None:
    """On the built-in model's written sentences."""
    labels = pl.read_csv(LABELS / "written_*.csv")
    labels.write_csv(file := folder / "labels.csv")
    report(f"`learn` on {len(labels):,} sentences", measure(AGELENS, "learn", file, "--out", folder / "model.csv"))


def real_ads(most: int, folder: Path) -> None:
    """The default embedding knows far more of their words than the benchmark's vectors do."""
    boards = pl.scan_parquet(SHARED / "data" / "ads" / "boards.parquet").filter(pl.col("source") != HELD_OUT_BOARD)
    boards.head(most).sink_parquet(ads := folder / "real.parquet")
    command = [AGELENS, "run", "--ads", ads, "--out", folder / "real"]
    report(f"Scoring {count_of(ads):,} real ads on the default embedding", measure(*command, *SCORES))
    report("Then demands, flags, tests and the report", measure(*command))
