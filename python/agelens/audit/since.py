"""`--since`: an earlier run's flags, taken before this run can replace them."""

from pathlib import Path

import polars as pl

from agelens.errors import InputError
from agelens.load.earlier_flags import COLUMNS
from agelens.paths import WAREHOUSE_FILE
from agelens.report.quotes import exported, with_ads
from agelens.warehouse import Warehouse


def flags_of_run(folder: Path) -> pl.DataFrame:
    folder = folder.expanduser()
    if not (folder / WAREHOUSE_FILE).is_file():
        raise InputError(
            f"--since names {folder}, which holds no {WAREHOUSE_FILE}. Name the --out folder of an earlier run, "
            "or leave --since out of the first run."
        )
    again = "Run the earlier ads again with this version, into a folder of their own, and name that folder."
    with Warehouse(folder) as warehouse:
        if not warehouse.has("ad_flags"):
            raise InputError(f"--since names {folder}, whose run did not build ad_flags. {again}")
        if "flag_id" not in warehouse.frame("from ad_flags limit 0").columns:
            raise InputError(f"--since names {folder}, which agelens 0.1.0 built. Its flags have no ids. {again}")
        return with_ads(warehouse, exported(warehouse, "ad_flags")).select(COLUMNS).sort(COLUMNS)
