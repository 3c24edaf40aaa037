"""Each arm's gap to the reference group, and the balance of the controls: least squares with clustered errors."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import stdtr, stdtrit

from agelens.stats.design import COLLINEAR_BELOW, centred_products, cluster_sums, codes, independent, one_thread
from agelens.stats.results import FITS, Dropped, Estimate, Floats

MAX_DESIGN_VALUES = 50_000_000  # applications times columns
ROUNDING = 1e-11  # as a share of the outcome's size, anything smaller is zero
_NUMBERS = dict.fromkeys(["estimate", "std_error", "ci_low", "ci_high", "p_value"], pl.Float64)
_MEANS = {"mean": pl.Float64, "reference_mean": pl.Float64, "n_arm": pl.Int64, "n_reference": pl.Int64}
GAPS: dict[str, Any] = {
    **dict.fromkeys(["outcome", "model"], pl.String),
    **dict.fromkeys(["outcome_order", "n", "n_clusters"], pl.Int64),
    "arms": pl.List(pl.Struct({"arm": pl.String, "status": pl.String, **_NUMBERS, **_MEANS})),
    "dropped": FITS["dropped"],
}
BALANCE: dict[str, Any] = dict.fromkeys(["control", "level", "arm"], pl.String) | _NUMBERS | _MEANS


@dataclass
class GapFit:
    n: int
    n_clusters: int
    arms: list[dict[str, Any]]
    dropped: list[Dropped] = field(default_factory=list)


def fit_gaps(sample: pl.DataFrame) -> pl.DataFrame:
    """One row per outcome and model. `sample` is int_sample."""
    arms, rows = _arms(sample), []
    has_mixed_ads = sample.select((pl.col("arm").drop_nulls().n_unique().over("ad_id") > 1).any()).item()
    models = ["raw", "controls", "fixed_effects"] if has_mixed_ads else ["raw", "controls"]
    with one_thread():
        for order, outcome in enumerate(sample["outcomes"].struct.fields if arms else [], 1):
            for model in models:
                fit = _fit(sample.with_columns(y=sample["outcomes"].struct[outcome]), arms, model)
                labels = {"outcome": outcome, "model": model, "outcome_order": order}
                rows.append(labels | vars(fit) | {"dropped": list(map(vars, fit.dropped))})
    return pl.DataFrame(rows, GAPS)


def fit_balance(sample: pl.DataFrame) -> pl.DataFrame:
    """One row per arm and control, or level of a category: the raw model with that as its outcome."""
    arms, rows = _arms(sample), []
    sample = sample.select("ad_id", "arm", "is_reference", "weight", "gap_cluster", "controls")
    with one_thread():
        for control, level, values in _levels(_controls(sample)) if arms else []:
            fit = _fit(sample.with_columns(y=values), arms, "raw")
            rows += [{"control": control, "level": level, **arm} for arm in fit.arms]
    return pl.DataFrame(rows, BALANCE)


def _arms(sample: pl.DataFrame) -> list[str]:
    return sample.filter(~pl.col("is_reference"))["arm"].unique().sort().to_list()


def _controls(sample: pl.DataFrame) -> list[pl.Series]:
    return [
        sample["controls"].struct[name] for name in sorted(sample["controls"].struct.fields) if name != "has_controls"
    ]


def _levels(controls: list[pl.Series]) -> Iterator[tuple[str, str | None, pl.Series]]:
    for control in controls:
        if control.dtype == pl.String:
            yield from ((control.name, level, control == level) for level in control.drop_nulls().unique().sort())
        else:
            yield control.name, None, control


def _fit(sample: pl.DataFrame, arms: list[str], model: str) -> GapFit:
    """The outcome is the column `y`."""
    needs = {"no_outcome": pl.col("y").is_not_null(), "no_group": pl.col("arm").is_not_null()}
    needs["no_weight"] = pl.col("weight") > 0
    if model != "raw":
        needs["missing_control"] = pl.col("controls").struct["has_controls"]
    dropped = []
    for reason, is_usable in needs.items():
        n_before, sample = len(sample), sample.filter(is_usable)
        dropped.append(Dropped("application", reason, n_before - len(sample)))

    controls = [] if model == "raw" else _controls(sample)
    width = len(arms) + sum(control.n_unique() if control.dtype == pl.String else 1 for control in controls)
    if sample.is_empty() or len(sample) * width > MAX_DESIGN_VALUES:
        leads = [Estimate(arm, "too_many_levels" if len(sample) else "no_rows") for arm in arms]
    else:
        leads, collinear = _leads(sample, arms, controls, model == "fixed_effects")
        dropped += [Dropped("control", "collinear", 1, name) for name in collinear]

    mean = (pl.col("y").cast(pl.Float64) * pl.col("weight")).sum() / pl.col("weight").sum()
    groups = sample.group_by(pl.when(~pl.col("is_reference")).then("arm")).agg(mean, pl.len())
    means = {arm: (value, n) for arm, value, n in groups.iter_rows()}  # the reference group is under None
    rows = [
        {"arm": lead.term, **{name: getattr(lead, name) for name in ("status", *_NUMBERS)}}
        | dict(zip(("mean", "n_arm"), means.get(lead.term, (None, 0)), strict=True))
        | dict(zip(("reference_mean", "n_reference"), means.get(None, (None, 0)), strict=True))
        for lead in leads
    ]
    return GapFit(len(sample), sample["gap_cluster"].n_unique(), rows, dropped)


def _leads(
    sample: pl.DataFrame, arms: list[str], controls: list[pl.Series], has_ad_effects: bool
) -> tuple[list[Estimate], list[str]]:
    """The reference group's lead over each arm, and the controls that add nothing to the columns before them."""
    weights, outcome = sample["weight"].to_numpy(), sample["y"].cast(pl.Float64).to_numpy()
    clusters = codes(sample["gap_cluster"])
    effects = codes(sample["ad_id"]) if has_ad_effects else np.zeros(len(sample), np.int64)
    blocks = [np.column_stack([(sample["arm"] == arm).to_numpy() for arm in arms]), *map(_columns, controls)]
    owners = np.repeat(["", *(control.name for control in controls)], [block.shape[1] for block in blocks])

    x, y = _centred(np.hstack(blocks, dtype=np.float64), effects, weights), _centred(outcome[:, None], effects, weights)
    # Of an arm and a control, the arm stays.
    kept = independent(centred_products(x), np.flatnonzero(np.abs(x).max(axis=0) > COLLINEAR_BELOW))
    # A gap is known only if no other mix of the arms fits as well, as one would for an arm that never meets the reference.
    gram = x[:, : len(arms)].T @ x[:, : len(arms)]
    sizes, directions = np.linalg.eigh(gram)
    is_known = (np.abs(directions[:, sizes < COLLINEAR_BELOW]) < 1e-6).all(axis=1)
    x = x[:, kept]

    bread = np.linalg.inv(x.T @ x)
    coefficients = bread @ x.T @ y
    influence = cluster_sums(x * (y - x @ coefficients), clusters) @ bread
    n, n_clusters = len(x), len(influence)
    # As in Stata's reghdfe and in fixest, effects that lie within clusters count as one parameter.
    is_nested = sample.n_unique(["ad_id", "gap_cluster"]) == effects.max() + 1
    n_free = n - len(kept) - (1 if is_nested else effects.max() + 1)

    leads, zero = [], ROUNDING * np.abs(outcome).max()
    for place, arm in enumerate(arms):
        if not is_known[place]:
            leads.append(Estimate(arm, "not_comparable"))
        elif not np.ptp(outcome):
            leads.append(Estimate(arm, "outcome_never_varies", 0.0))
        elif n_clusters < 2 or n_free < 1:
            leads.append(Estimate(arm, "too_few_clusters", -float(coefficients[kept.index(place), 0])))
        else:
            at, factor = kept.index(place), n_clusters / (n_clusters - 1) * (n - 1) / n_free
            found = np.array([-coefficients[at, 0], np.linalg.norm(influence[:, at]) * np.sqrt(factor)])
            lead, error = np.where(np.abs(found) > zero, found, 0.0).tolist()
            leads.append(_with_interval(arm, lead, error, n_clusters))
    return leads, [control.name for control in controls if control.name not in owners[kept]]


def _with_interval(arm: str, lead: float, error: float, n_clusters: int) -> Estimate:
    margin = float(stdtrit(n_clusters - 1, 0.975)) * error
    # A control that the design holds equal has no error.
    p_value = float(2 * stdtr(n_clusters - 1, -abs(lead / error))) if error else float(lead == 0)
    return Estimate(arm, "ok", lead, error, lead - margin, lead + margin, p_value)


def _columns(control: pl.Series) -> NDArray:
    if control.dtype == pl.String:
        return codes(control)[:, None] == np.arange(1, control.n_unique())
    values = control.to_numpy()
    return ((values - values.mean()) / (values.std() if np.ptp(values) else 1))[:, None]


def _centred(columns: Floats, effects: NDArray[np.int64], weights: Floats) -> Floats:
    """Less each effect's weighted mean, and times the root of the weight, so that plain least squares remains."""
    means = cluster_sums(columns * weights[:, None], effects) / np.bincount(effects, weights)[:, None]
    return (columns - means[effects]) * np.sqrt(weights / weights.mean())[:, None]
