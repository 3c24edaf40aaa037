"""The samples of applications and of pairs for Stata and R, with scripts that refit the main results."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path

import polars as pl

from agelens.report.spreadsheets import as_csv
from agelens.report.templates import render
from agelens.stats.cells import controls_of
from agelens.stats.verdict_sample import INDEX, Sample, controls_in
from agelens.warehouse import Warehouse

APPLICATION_COLUMNS = ["application_id", "ad_id", "arm", "is_reference", "weight", "gap_cluster", "cluster"]
PAIR_COLUMNS = ["ad_id", "cell", "callback", "reference_callback", "against_older", "against_younger"]
# Words that Stata or R keeps for itself, and names that the scripts use.
_RESERVED = (
    "ad break byte double else float for function if in int long next repeat using while with "
    "aggregate array boolean case catch class colvector complex const continue default delegate delete do eltypedef end "
    "enum explicit export external friend global goto inline local null pragma protected quad rowvector short typedef "
    "typename virtual is_simulated cell_n arm_n cluster_n"
)
Variables = dict[str, list[str]]


def write_replication(warehouse: Warehouse, folder: Path) -> None:
    applications, pairs = _write_applications(warehouse, folder), _write_pairs(warehouse, folder)
    for script in ("refit.R", "refit.do") if applications else ():
        text = render(script, applications=applications, pairs=pairs, is_simulated=warehouse.is_simulated())
        (folder / script).write_text(text, encoding="utf-8")


def _write_pairs(warehouse: Warehouse, folder: Path) -> Variables | None:
    sample = warehouse.frame(
        """from estimation_sample where spec = 'baseline' and has_regressors and has_controls
        order by application_id, reference_application_id"""
    )
    if sample.is_empty():
        return None
    scores = warehouse.frame("from stereotypes order by stereotype_id")["stereotype"].to_list()
    named = {"scores": sample.select(scores), **_by_kind(sample.select(controls_of(sample)))}
    return _write(sample.select(PAIR_COLUMNS), named, folder / "estimation_sample", warehouse.is_simulated())


def _write_applications(warehouse: Warehouse, folder: Path) -> Variables | None:
    models = warehouse.frame("select distinct model from gaps order by model != 'raw', model")["model"].to_list()
    if not models:
        return None
    sample = warehouse.frame("from internal.int_sample where arm is not null order by application_id")
    controls = sample["controls"].struct.unnest().drop("has_controls")
    named = {"outcomes": sample["outcomes"].struct.unnest(), **_by_kind(controls.select(sorted(controls.columns)))}
    fixed = sample.select(APPLICATION_COLUMNS).cast({"is_reference": pl.Int8})
    if warehouse.value("select exists (from verdicts where callbacks_per_100 is not null)"):
        marks, parts = _for_the_verdict(warehouse, sample["application_id"])
        fixed, named = fixed.hstack(marks), named | parts
    return _write(fixed, named, folder / "application_sample", warehouse.is_simulated()) | {"models": models}


def _for_the_verdict(warehouse: Warehouse, ids: pl.Series) -> tuple[pl.DataFrame, dict[str, pl.DataFrame]]:
    """Which of these applications the pooled verdict can use, and its measures, controls and traits for each."""
    sample = Sample.of(
        *(warehouse.frame(f"from internal.int_verdict_{name}") for name in ("sample", "values", "terms"))
    )
    rows = sample.rows.with_row_index("place").join(ids.to_frame(), on="application_id").sort("application_id")
    applications, fit = (
        sample.applications[rows["place"].to_numpy()],
        warehouse.row("from verdict_fits where cell = 'all'"),
    )
    is_used = rows["reason"].is_null()
    measures = pl.DataFrame(dict(zip(sample.terms, applications.measures.T, strict=False)), nan_to_null=True)
    index = (
        pl.DataFrame()
        if applications.index is None
        else pl.Series(INDEX, applications.index).set(~is_used, None).to_frame()
    )
    controls = controls_in(rows)[0].with_columns(pl.col(pl.String).replace("", "(unknown)"))
    prefixed = pl.all().name.prefix("verdict ")
    return pl.DataFrame({"in_verdict": is_used.cast(pl.Int8)}), {
        "measures": measures,
        "index": index,
        "steady": controls.select(name for name in fit["controls"] if name not in fit["traits"]).select(prefixed),
        "traits": controls.select(fit["traits"]).select(prefixed),
    }


def _by_kind(controls: pl.DataFrame) -> dict[str, pl.DataFrame]:
    return {"numbers": controls.select(pl.selectors.numeric()), "categories": controls.select(pl.selectors.string())}


def _write(fixed: pl.DataFrame, named: Mapping[str, pl.DataFrame], stem: Path, is_simulated: bool) -> Variables:
    """Writes a sample as CSV and for Stata. It returns the names that each part of `named` has there."""
    columns = [(part, column) for part, frame in named.items() for column in frame]
    names = _variable_names((column.name for _, column in columns), fixed.columns)
    renamed = {name: column for name, (_, column) in zip(names, columns, strict=True)}
    sample = fixed.with_columns(**renamed, is_simulated=pl.lit(int(is_simulated), pl.Int8))
    stem.with_suffix(".csv").write_text(as_csv(sample), encoding="utf-8")
    sample.with_columns(pl.col(pl.String).fill_null("")).to_pandas().to_stata(
        stem.with_suffix(".dta"),
        version=118,
        write_index=False,
        time_stamp=datetime(2000, 1, 1),  # so that two runs give the same bytes
        data_label="SIMULATED DATA" if is_simulated else "",
        variable_labels={name: column.name[:80] for name, column in renamed.items()},
    )
    variables: Variables = {part: [] for part in named}
    for name, (part, _) in zip(names, columns, strict=True):
        variables[part].append(name)
    return variables | {"texts": sample.select(pl.selectors.string()).columns}


def _variable_names(names: Iterable[str], fixed: list[str]) -> list[str]:
    """Names that both languages take. They are all of the user's text that reaches a script."""
    taken, chosen = {*fixed, *_RESERVED.split()}, []
    for number, name in enumerate(names, 1):
        plain = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")[:26]
        chosen.append(plain if plain[:1].isalpha() and plain not in taken else f"v{number}_{plain}")
        taken.add(chosen[-1])
    return chosen
