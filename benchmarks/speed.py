"""Times agelens beside its peers in one run, and prints a Markdown table.

uv run python benchmarks/speed.py [GROUP ...] [--ads 13371] [--seed 1]
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import polars as pl

from measure import AGELENS, VECTORS, Cost, heading, make_ads, measure, peer, report

GENSIM_SAMPLE = 30


def score(ads: Path, out: Path, *options: str) -> Cost:
    return measure(AGELENS, "run", "--ads", ads, "--vectors", VECTORS, "--out", out, *options)


def scoring(ads: Path, folder: Path) -> None:
    """`run --select +ad_scores` beside both peers. The gensim loop is timed on a sample, less its start-up."""
    count = pl.scan_parquet(ads).select(pl.len()).collect().item()
    ours = score(ads, folder / "scoring", "--select", "+ad_scores")
    report(f"Score {count:,} ads", ours, "NumPy", peer(ads))
    times = []
    for size in (1, GENSIM_SAMPLE + 1):
        pl.read_parquet(ads, n_rows=size).write_parquet(folder / "sample.parquet")
        times.append(peer(folder / "sample.parquet", "gensim").seconds)
    report(f"Score {count:,} ads", ours, "gensim loop, scaled", Cost((times[1] - times[0]) * count / GENSIM_SAMPLE))


def plain_dbt(ads: Path, folder: Path) -> None:
    (folder / "study.toml").write_text(f"ads = '{ads}'\n[vectors]\ngoogle_news = '{VECTORS}'\n")
    environment = {"AGELENS_WAREHOUSE": str(folder / "agelens.duckdb"), "AGELENS_SHARDS": str(folder / "shards")}
    command = [Path(sys.executable).with_name("dbt"), "build", "--vars", f"{{study: {folder / 'study.toml'}}}"]
    paths = ["--target-path", folder / "target", "--log-path", folder]
    report(
        "`dbt build`, every test",
        measure(*command, *paths, env=os.environ | environment, cwd=Path(__file__).parents[1]),
    )


GROUPS: dict[str, Callable[[Path, Path], None]] = {"scoring": scoring, "dbt": plain_dbt}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--ads", type=int, default=13_371)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # dbt parses the project once per installation, which is not part of any job.
        score(make_ads(5, options.seed, folder), folder / "first_use", "--select", "+ads")
        heading()
        for group in options.groups or GROUPS:
            GROUPS[group](make_ads(options.ads, options.seed, folder), folder)


if __name__ == "__main__":
    main()
