"""Speed of scoring and of whole runs, on any number of ads."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import polars as pl

import agelens
from agelens.paths import PROJECT
from measure import AGELENS, VECTORS, Cost, make_ads, measure, peer, report, timed

GENSIM_SAMPLE = 30
SCORES = ("--select", "+ad_scores")
EVERY_TRIGRAM = """select ngram, similarity from ngram_similarities
    where stereotype = 'technology' and ngram_size = 3 order by similarity desc limit 20"""


def score(ads: Path, out: Path, *options: object) -> Cost:
    return measure(AGELENS, "run", "--ads", ads, "--vectors", VECTORS, "--out", out, *options)


def count_of(ads: Path) -> int:
    return pl.scan_parquet(ads).select(pl.len()).collect().item()


def scoring(ads: Path, folder: Path) -> None:
    """`run --select +ad_scores`: cold, unchanged, and with 1% more ads."""
    out, scorer = folder / "scoring", peer(ads)
    report(f"Score {count_of(ads):,} ads", score(ads, out, *SCORES), "NumPy", scorer)
    report("Score again, unchanged", score(ads, out, *SCORES), "NumPy", scorer)
    report("Score again, 1% more ads", score(with_more(ads), out, *SCORES), "NumPy", scorer)
    report("Score again, 1% more at the start", score(with_more(ads, True), out, *SCORES), "NumPy", scorer)
    shutil.rmtree(out)


def gensim_loop(ads: Path, folder: Path) -> None:
    """The loop is timed on a sample, less its start-up, and scaled."""
    times = []
    for size in (1, GENSIM_SAMPLE + 1):
        sample = folder / f"sample_{size}.parquet"
        pl.read_parquet(ads, n_rows=size).write_parquet(sample)
        times.append(peer(sample, "gensim").seconds)
    scaled = Cost((times[1] - times[0]) * count_of(ads) / GENSIM_SAMPLE)
    report(f"Score {count_of(ads):,} ads", score(ads, folder / "loop", *SCORES), "gensim loop", scaled)


def whole_run(ads: Path, folder: Path) -> None:
    """With flags, tests and the report; then each query of analyses/, from Python."""
    out, scorer = folder / "whole", peer(ads)
    report(f"Whole run on {count_of(ads):,} ads", score(ads, out), "NumPy", scorer)
    report_sizes(out)
    report("Whole run again, unchanged", score(ads, out), "NumPy", scorer)
    queries = {file.name: file.read_text() for file in sorted((PROJECT / "analyses").glob("*.sql"))}
    for name, query in (queries | {"ngram_similarities": EVERY_TRIGRAM}).items():
        report(f"`{name}`", timed(partial(agelens.sql, query, out=out)), "NumPy", scorer)
    report("Whole run again, 1% more ads", score(with_more(ads), out), "NumPy", scorer)
    report("Whole run again, 1% more at the start", score(with_more(ads, True), out), "NumPy", scorer)
    shutil.rmtree(out)


def without_peer(ads: Path, folder: Path) -> None:
    """For numbers of ads at which the peer would take too long."""
    report(f"A whole run on {count_of(ads):,} ads", score(ads, folder / "alone"))
    report_sizes(folder / "alone")


def on_dask(ads: Path, folder: Path) -> None:
    """Scoring on a scheduler and two workers of this machine, whose memory is not counted."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with ExitStack() as stack:
        for role in (["scheduler", "--port", port], *[["worker", address, "--nthreads", "1", "--no-nanny"]] * 2):
            command = [AGELENS.with_name("dask"), *role, *local]
            process = stack.enter_context(subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
        cost = score(ads, folder / "dask", *SCORES, "--scheduler", address)
    report(f"Score {count_of(ads):,} ads on Dask", cost, "NumPy", peer(ads))


def report_sizes(out: Path) -> None:
    warehouse, page = ((out / name).stat().st_size / 1e6 for name in ("agelens.duckdb", "report.html"))
    shards = sum(file.stat().st_size for file in (out / "shards").rglob("*.parquet")) / 1e6
    report(f"warehouse {warehouse:,.0f} MB, shards {shards:,.0f} MB, page {page:.1f} MB")


def with_more(ads: Path, are_first: bool = False) -> Path:
    """The same ads, and one in a hundred more: at the end of the file, or other ones at its start."""
    new = pl.scan_parquet(make_ads(count_of(ads) // 100, 98 if are_first else 99, ads.parent))
    parts = [pl.scan_parquet(ads), new.with_columns(ad_id="new " + pl.col("ad_id"))]
    pl.concat(reversed(parts) if are_first else parts).sink_parquet(ads.with_name("more.parquet"))
    return ads.with_name("more.parquet")


def write_study(ads: Path, folder: Path, **settings: object) -> Path:
    """A study file on the benchmark's vectors. The settings' values are written the same in JSON and in TOML."""
    lines = [
        f"{name} = {json.dumps(value, default=str)}" for name, value in {"ads": ads.absolute(), **settings}.items()
    ]
    (study := folder / "study.toml").write_text("\n".join([*lines, "[vectors]", f"google_news = '{VECTORS}'"]))
    return study


def dbt_build(study: Path, *options: object) -> Cost:
    """Plain dbt, with its warehouse and its target folder beside the study."""
    folder = study.parent
    environment = {"AGELENS_WAREHOUSE": str(folder / "agelens.duckdb"), "AGELENS_SHARDS": str(folder / "shards")}
    command = [Path(sys.executable).with_name("dbt"), "build", "--vars", f"{{study: {study}}}", *options]
    paths = ["--target-path", folder / "target", "--log-path", folder]
    return measure(*command, *paths, env=environment, cwd=PROJECT)


def plain_dbt(ads: Path, folder: Path) -> None:
    report("`dbt build`, every test", dbt_build(write_study(ads, folder)))
