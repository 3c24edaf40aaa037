"""The baseline's estimation sample for Stata and R, with scripts that refit Table 4."""

import re
from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import polars as pl

from agelens.report.spreadsheets import as_csv
from agelens.report.templates import render
from agelens.stats.cells import controls_of
from agelens.warehouse import Warehouse

FIXED = ["ad_id", "cell", "callback", "reference_callback", "against_older", "against_younger"]
# Words that Stata or R keeps for itself, and names that the scripts use.
_RESERVED = (
    "ad break byte double else float for function if in int long next repeat using while with "
    "aggregate array boolean case catch class colvector complex const continue default delegate delete do eltypedef end "
    "enum explicit export external friend global goto inline local null pragma protected quad rowvector short typedef "
    "typename virtual is_simulated"
)


def write_replication(warehouse: Warehouse, folder: Path) -> None:
    sample = warehouse.frame(
        """from estimation_sample where spec = 'baseline' and has_regressors and has_controls
        order by application_id, reference_application_id"""
    )
    if sample.is_empty():
        return
    scores, controls = (
        warehouse.frame("from stereotypes order by stereotype_id")["stereotype"].to_list(),
        controls_of(sample),
    )
    names = dict(zip([*scores, *controls], _variable_names([*scores, *controls]), strict=True))
    sample = pl.DataFrame([*sample.select(FIXED), *(sample[old].alias(new) for old, new in names.items())])
    sample = sample.with_columns(is_simulated=pl.lit(int(warehouse.is_simulated()), pl.Int8))
    categories = [names[name] for name in controls if sample[names[name]].dtype == pl.String]

    (folder / "estimation_sample.csv").write_text(as_csv(sample), encoding="utf-8")
    sample.to_pandas().to_stata(
        folder / "estimation_sample.dta",
        version=118,
        write_index=False,
        time_stamp=datetime(2000, 1, 1),  # so that two runs give the same bytes
        data_label="SIMULATED DATA" if warehouse.is_simulated() else "",
        variable_labels={new: old[:80] for old, new in names.items()},
    )
    variables = {
        "scores": [names[name] for name in scores],
        "numbers": [names[name] for name in controls if names[name] not in categories],
        "categories": categories,
        "is_simulated": warehouse.is_simulated(),
    }
    for script in ("refit.R", "refit.do"):
        (folder / script).write_text(render(script, **variables), encoding="utf-8")


def _variable_names(names: Iterable[str]) -> list[str]:
    """Names that both languages take. They are all of the user's text that reaches a script."""
    taken, chosen = {*FIXED, *_RESERVED.split()}, []
    for number, name in enumerate(names, 1):
        plain = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")[:26]
        chosen.append(plain if plain[:1].isalpha() and plain not in taken else f"v{number}_{plain}")
        taken.add(chosen[-1])
    return chosen
