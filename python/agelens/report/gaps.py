"""The gaps between groups and the balance of the controls, in words and as tables."""

from collections.abc import Callable
from typing import Any

import polars as pl

from agelens.report.labels import AGES, SIMULATED, joined
from agelens.report.layouts import NO_NUMBER, Panel, Table, number, titled
from agelens.stats.verdict import LEVEL, holm
from agelens.warehouse import Warehouse

MODELS = {"raw": "Raw", "controls": "Controls", "fixed_effects": "Ad effects"}
FEW_CLUSTERS = 30
# The sandwich's errors are too small for a group of a few applications.
IS_LARGE = pl.min_horizontal("n_arm", "n_reference") >= 30
MAX_ARMS_ACROSS = 6
STATUSES = {
    "not_comparable": "a group is never seen beside the reference group",
    "outcome_never_varies": "the outcome never varies",
    "no_rows": "no application has all that the model needs",
    "too_few_clusters": "there are too few clusters for an error",
    "too_many_levels": "the controls have too many levels",
}
Row = dict[str, Any]


def shown_gaps(warehouse: Warehouse) -> pl.DataFrame:
    """`gaps`, with each arm's `label`. Without controls, the second model would repeat the first."""
    study = warehouse.row("from study")
    gaps = warehouse.frame("from gaps where model != 'controls' or ?", bool(study["controls"]))
    return _labelled(gaps, study).sort("outcome_order", "arm_order", pl.col("model").cast(pl.Enum(list(MODELS))))


def _labelled(rows: pl.DataFrame, study: Row) -> pl.DataFrame:
    label = pl.col("arm").replace(AGES) if study["age_cutoffs"] else pl.col("arm")
    first_number = label.str.extract(r"^(\d+)").cast(pl.Float64)
    return rows.with_columns(
        label=label, arm_order=pl.struct(first_number, name=label.str.to_lowercase()).rank("dense")
    )


def _reference(study: Row) -> str:
    return f"under {study['age_cutoffs'][0]}" if study["age_cutoffs"] else study["reference_group"]


def _applicants(study: Row, labels: list[str]) -> str:
    if study["age_cutoffs"] or study["group_column"] == "age":
        return f"applicants aged {joined(labels)}"
    # A code such as 0 or 1 needs its column's name.
    is_word = study["reference_group"][0].isalpha() and study["reference_group"].lower() not in (
        "no",
        "yes",
        "false",
        "true",
    )
    return f"{joined(labels)} applicants" if is_word else f"applicants with {study['group_column']} {joined(labels)}"


def gap_in_words(warehouse: Warehouse) -> str:
    """The first outcome's rates, and its gaps with the study's controls."""
    study = warehouse.row("from study")
    gaps = shown_gaps(warehouse).filter(outcome_order=1)
    raw, reference = gaps.filter(model="raw", status="ok"), _applicants(study, [_reference(study)])
    if raw.is_empty():
        reason = STATUSES[gaps["status"][0]] if len(gaps) else f"there is no group to compare with {reference}"
        return f"The gap cannot be estimated: {reason}."
    first, rates = raw.row(0, named=True), _span(raw["rate"])
    others = _applicants(study, raw["label"].to_list()) if len(raw) == 1 else "the other groups"
    said = [
        f"The {'weighted ' if study['weights_column'] else ''}{first['outcome'].replace('_', ' ')} rate is "
        f"{first['reference_rate']:.1%} for {reference}, and {rates}% for {others}."
    ]
    adjusted = gaps.filter(model="controls", status="ok")
    known, opening = (adjusted, "With the controls, the") if len(adjusted) else (raw, "The")
    if len(large := known.filter(IS_LARGE)):
        said.append((_one if len(raw) == 1 else _several)(large, study, opening))
    if small := known.filter(~IS_LARGE)["label"].to_list():
        said.append(f"There are too few applications to judge the gap of {_applicants(study, small)}.")
    return " ".join(said)


def _span(shares: pl.Series) -> str:
    return " to ".join(dict.fromkeys(f"{100 * share:.1f}" for share in shares.sort().gather([0, -1])))


def _one(gaps: pl.DataFrame, study: Row, opening: str) -> str:
    gap = gaps.row(0, named=True)
    sign = -1 if gap["estimate"] < 0 else 1
    low, high = (number(100 * end, 1) for end in sorted([sign * gap["ci_low"], sign * gap["ci_high"]]))
    favoured = f" in favour of {_applicants(study, [_reference(study) if sign > 0 else gap['label']])}"
    return (
        f"{opening} gap is {100 * abs(gap['estimate']):.1f} points{favoured if gap['estimate'] else ''} "
        f"(95% interval {low} to {high}){', which chance alone could explain' if gap['p_value'] >= 0.05 else ''}."
    )


def _several(gaps: pl.DataFrame, study: Row, opening: str) -> str:
    is_clear = _survives_holm(gaps["p_value"])
    said = []
    for way, is_that_way in (("lower", pl.col("estimate") > 0), ("higher", pl.col("estimate") < 0)):
        found = gaps.filter(is_clear, is_that_way)
        said += [
            f"{_span(some['estimate'].abs())} points {way} for {_applicants(study, some['label'].to_list())}"
            for some in found.iter_slices(1 if len(found) <= 2 else len(found))
        ]
    chance = "Allowing for the number of groups, chance alone could explain"
    if not said:
        return f"{chance} each gap."
    rest = gaps.filter(~is_clear)["label"].to_list()
    return f"{opening} rate is {', and '.join(said)}." + (
        f" {chance} the gap of {_applicants(study, rest)}." if rest else ""
    )


def _survives_holm(p_values: pl.Series) -> pl.Series:
    return pl.Series(holm(p_values.to_numpy()) < LEVEL)


def balance_in_words(warehouse: Warehouse) -> str:
    """Empty for a study without controls."""
    tests = warehouse.frame("from balance where p_value is not null order by all").filter(IS_LARGE, _is_common())
    if tests.is_empty():
        return ""
    if uneven := tests.filter(_survives_holm(tests["p_value"]))["control"].unique(maintain_order=True).to_list():
        return f"Balance: the groups differ in {joined(uneven)}, so the raw gaps may mislead."
    return "Balance: no control differs between the groups by more than chance."


def _is_common() -> pl.Expr:
    """False for a level that fewer than 10 of the smaller group would have, or lack, even at the likelier share."""
    shares = "mean", "reference_mean"
    rarer = pl.min_horizontal(pl.max_horizontal(shares), 1 - pl.min_horizontal(shares))
    return pl.col("level").is_null() | (rarer * pl.min_horizontal("n_arm", "n_reference") >= 10)


def gap_tables(warehouse: Warehouse) -> list[Table]:
    if not warehouse.value("select exists (from gaps)"):
        return []
    return [table for table in (gaps_table(warehouse), _balance_table(warehouse)) if table.panels]


def gaps_table(warehouse: Warehouse, is_compact: bool = False) -> Table:
    """A compact table has each error beside its estimate, and no counts below."""
    study, gaps = warehouse.row("from study"), shown_gaps(warehouse)
    models = gaps["model"].unique(maintain_order=True).to_list()
    rows = []
    for outcome in gaps.partition_by("outcome", maintain_order=True):
        first = outcome.row(0, named=True)
        if len(study["outcomes"]) > 1:
            rows.append([first["outcome"]])
        rows.append(
            [_reference(study), f"{first['n_reference']:,}", _points(first["reference_rate"]), *[""] * len(models)]
        )
        for arm in outcome.partition_by("arm", maintain_order=True):
            fits = arm.to_dicts()
            start = [fits[0]["label"], f"{fits[0]['n_arm']:,}", _points(fits[0]["rate"])]
            estimates = [_points(fit["estimate"]) + _stars(fit) for fit in fits]
            errors = [_error(fit, _points) for fit in fits]
            if is_compact:
                rows.append([*start, *map(_side_by_side, estimates, errors)])
            else:
                rows += [[*start, *estimates], ["", "", "", *errors]]
        for label, column in [] if is_compact else [("Applications", "n"), ("Clusters", "n_clusters")]:
            rows.append([label, "", "", *(f"{n:,}" for n in outcome[column].head(len(models)))])
    header = [
        [study["group_column"].replace("_", " ").capitalize()],
        ["N"],
        ["Rate, %"],
        *([MODELS[model]] for model in models),
    ]
    title = f"Gaps: the lead of {_applicants(study, [_reference(study)])}, in percentage points"
    return Table(
        "gaps", titled(title, gaps), [Panel(header, rows)] if rows else [], _gap_notes(gaps, study) if rows else []
    )


def _gap_notes(gaps: pl.DataFrame, study: Row) -> list[str]:
    notes = [f"{errors_note(study)} * p < 0.05, ** p < 0.01."]
    if study["controls"]:
        notes.append(f"Controls: {', '.join(study['controls'])}.")
    if "fixed_effects" in gaps["model"]:
        notes.append(
            f"Ad effects compare applicants to the same ad{', with the controls' if study['controls'] else ''}."
        )
    if 0 < (fewest := min(gaps["n_clusters"])) < FEW_CLUSTERS:
        notes.append(f"With only {fewest} clusters, the errors may be too small.")
    if reasons := sorted(set(gaps["status"]) - {"ok"}):
        notes.append(f"A dash means that {joined([STATUSES[reason] for reason in reasons], 'or')}.")
    return notes + ([SIMULATED] if study["is_simulated"] else [])


def errors_note(study: Row) -> str:
    weighted = f", weighted by {study['weights_column']}" if study["weights_column"] else ""
    return f"Least squares{weighted}, with standard errors clustered by {study['cluster_column'] or 'ad'}."


def _balance_table(warehouse: Warehouse) -> Table:
    study = warehouse.row("from study")
    balance = _labelled(warehouse.frame("from balance"), study).sort("control", "level", "arm_order")
    panel = (pl.col("arm_order") - 1) // MAX_ARMS_ACROSS
    panels = [_balance_panel(part, study) for part in balance.with_columns(panel=panel).partition_by("panel")]
    notes = [
        "Each group's mean, or its share at a level. In parentheses is the standard error of its difference from the "
        f"first column. {errors_note(study)} * p < 0.05, ** p < 0.01.",
        *([SIMULATED] if study["is_simulated"] else []),
    ]
    return Table("balance", "Balance: the controls in each group", panels, notes)


def _balance_panel(balance: pl.DataFrame, study: Row) -> Panel:
    rows = []
    for part in balance.partition_by("control", "level", maintain_order=True):
        arms = part.to_dicts()
        label = ": ".join(filter(None, [arms[0]["control"], arms[0]["level"]]))
        rows.append([label, number(arms[0]["reference_mean"]), *(number(arm["mean"]) + _stars(arm) for arm in arms)])
        rows.append(["", "", *(_error(arm, number) for arm in arms)])
    labels = [_reference(study), *balance["label"].unique(maintain_order=True)]
    return Panel([[""], *([label] for label in labels)], rows)


def _side_by_side(estimate: str, error: str) -> str:
    """With two places for stars, so that the digits of a column stay in line."""
    return f"{estimate.ljust(len(estimate.rstrip('*')) + 2)} {error}"


def _points(share: float | None) -> str:
    return number(None if share is None else 100 * share, 2)


def _stars(row: Row) -> str:
    return "" if row["p_value"] is None else "**" if row["p_value"] < 0.01 else "*" if row["p_value"] < 0.05 else ""


def _error(row: Row, written: Callable[[float], str]) -> str:
    return f"({NO_NUMBER if row['std_error'] is None else written(row['std_error'])})"
