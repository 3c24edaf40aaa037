"""Writes the built-in norms of `agelens check`. Run it whenever the default embedding or the demand model changes.

uv run python benchmarks/make_norms.py
"""

import json
import tempfile
from dataclasses import asdict
from pathlib import Path

import polars as pl

import agelens
from agelens.audit.norms import BUILT_IN, Norms
from agelens.vectors.default import NAME
from agelens.warehouse import Warehouse
from measure import SHARED


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        ads = pl.read_parquet(SHARED / "data" / "study" / "ads.parquet")
        ads.filter(pl.col("ad_id").str.contains("^(nyc|la)-")).write_parquet(folder / "ads.parquet")
        agelens.run(ads=folder / "ads.parquet", out=folder, select="+measure_agreement")
        with Warehouse(folder) as warehouse:
            norms = Norms.of(warehouse, NAME, "city government jobs in New York and Los Angeles")
    BUILT_IN.write_text(json.dumps(asdict(norms)).replace('], "', '],\n"') + "\n")


if __name__ == "__main__":
    main()
