"""Times agelens beside its peers, and prints a Markdown table.

uv run python benchmarks/speed.py [GROUP ...] [--ads 13371] [--seed 1] [--runs 3]
"""

import argparse
import tempfile
from functools import partial
from pathlib import Path

import audit_page
import features
import markup
import scale
import studies
import training
from measure import heading, make_ads, print_medians
from scale import score

GROUPS = {
    "headline": studies.headline,
    "features": features.features,
    "audit": features.monthly_audit,
    "scoring": scale.scoring,
    "load": markup.loading,
    "gensim": scale.gensim_loop,
    "run": scale.whole_run,
    "dbt": scale.plain_dbt,
    "dask": scale.on_dask,
    "probits": studies.probits,
    "study": studies.full_study,
    "page": audit_page.searching,
    "check": studies.checking,
    "first_use": studies.first_use,
    "power": studies.planning,
    "train": training.training,
    "vectors": training.large_vectors,
    "alone": scale.without_peer,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default")
    parser.add_argument("--ads", type=int, default=13_371)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of so many")
    parser.add_argument("--ads-folder", type=Path, help="keeps the generated ads for another run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # dbt parses the project once per installation, which is not part of any job.
        score(make_ads(5, options.seed, folder), folder / "first_use", "--select", "+ads")
        ads = make_ads(options.ads, options.seed, options.ads_folder or folder)
        heading(options.runs)
        for group in options.groups or GROUPS:
            print_medians(partial(GROUPS[group], ads), options.runs)


if __name__ == "__main__":
    main()
