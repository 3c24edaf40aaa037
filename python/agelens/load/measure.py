"""The measure that the verdict, `simulate` and `power` rest on."""

import polars as pl

from agelens.errors import InputError
from agelens.load.plan import read_plan
from agelens.study import Study


def measure_of(study: Study, stereotypes: pl.DataFrame, qualities: pl.DataFrame) -> str:
    """Demands, unless the study says otherwise, a stereotype has no demand model, or the plan is older than they are."""
    if study.wording:
        return "wording"
    if study.measure == "demands" and qualities.is_empty():
        raise InputError(
            'measure is "demands", but none of the stereotypes has a demand model. '
            'Name one from `agelens learn` in demands, or set measure = "similarity".'
        )
    if study.measure:
        return study.measure
    if study.plan and read_plan(study.plan)["format_version"] == 1:
        return "similarity"
    return "demands" if set(stereotypes["stereotype"]) <= set(qualities["stereotype"]) else "similarity"


def load_verdict_options(study: Study, stereotypes: pl.DataFrame, qualities: pl.DataFrame) -> pl.DataFrame:
    return pl.DataFrame({"measure": measure_of(study, stereotypes, qualities), "length_control": study.length_control})
