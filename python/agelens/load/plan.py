"""A registered plan, and how a study differs from it."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import polars as pl

from agelens import digest
from agelens.errors import InputError
from agelens.study import Groups, Study

FORMAT_VERSION = 2
SCHEMA = dict.fromkeys(["item", "registered", "actual", "spec"], pl.String)
# What every result depends on, beside the stereotypes and the baseline embedding.
SHARED = ("stop_words", "cells", "controls", "categories", "groups", "columns")
# What only some results depend on, and the name that those go by.
PARTIAL = {
    **dict.fromkeys(["test", "measure", "length_control", "wording"], "verdict"),
    "outcomes": None,
    "cluster": None,
    "weights": "gaps",
}
TEST = "points, ratio and odds, with Holm's adjustment"
# A plan in format 1 could make none of these choices. The control for length is part of the changed test.
FORMAT_1 = {
    "test": "the within-ad test, confirmed by employer",
    "measure": "similarity",
    "wording": [],
    "outcomes": ["callback"],
    "cluster": None,
    "weights": None,
}

Deviation = tuple[str, Any, Any, str | None]  # the last is the one specification affected, or None for all


def choices_of(
    study: Study,
    stereotypes: pl.DataFrame,
    vectors: list[dict[str, Any]],
    specifications: pl.DataFrame,
    stop_words: Iterable[str],
    measure: str,
    demand_weights: pl.DataFrame,
) -> dict[str, Any]:
    """What a plan freezes. It holds no path, and no order that leaves results unchanged."""
    fields = ("outcomes", "statistic", "ngram_size", "embedding", "experience_terms")
    return {
        "stereotypes": {
            row["stereotype"]: {"phrase": " ".join(row["all_words"]), "predicted_sign": row["predicted_sign"]}
            for row in stereotypes.sort("stereotype_id").iter_rows(named=True)
        },
        "embeddings": [{"name": each["name"], "sha256": each["sha256"]} for each in vectors],
        "specifications": {
            row["spec"]: {field: row[field] for field in fields}
            for row in specifications.sort("spec_order").iter_rows(named=True)
        },
        "stop_words": digest.of_value(sorted(stop_words)),
        "cells": sorted(study.cell_columns),
        "controls": sorted(study.controls),
        "categories": sorted(study.categories),
        "groups": study.groups and _groups(study.groups),
        "columns": {name: sources for name, sources in study.columns.items() if name != "ad_id"},
        "test": TEST,
        "measure": measure,
        "wording": sorted(study.wording),
        "outcomes": [study.outcomes[0], *sorted(study.outcomes[1:])],
        **study.model_dump(include={"length_control", "cluster", "weights"}),
        "demand_model": digest.of_value(demand_weights.select(pl.exclude("is_own")).sort(pl.all()).rows()),
    }


def _groups(groups: Groups) -> dict[str, Any]:
    if groups.reference is None:
        return {"column": groups.column, "ages": ", ".join(map(str, groups.ages or []))}
    return {"column": groups.column, "reference": groups.reference.lower()}


def read_plan(path: Path) -> dict[str, Any]:
    try:
        plan = json.loads(re.findall(r"(?ms)^```json\s*$(.*?)^```", path.read_text(encoding="utf-8-sig"))[-1])
        version, _ = (
            plan["format_version"],
            [plan["choices"][key] for key in (*SHARED, "stereotypes", "embeddings", "specifications")],
        )
        if version == FORMAT_VERSION:
            _ = [plan["choices"][key] for key in (*PARTIAL, "demand_model")]
    except (ValueError, LookupError, TypeError):
        raise InputError(
            f"The record at the end of {path.name} is missing or damaged. Restore the file as it was registered."
        ) from None
    if version not in (1, FORMAT_VERSION):
        raise InputError(f"{path.name} was written by a later agelens. Upgrade to read it.")
    return dict(plan)


def describe_plan(path: Path) -> dict[str, Any]:
    plan = read_plan(path)
    return {key: plan.get(key) for key in ("registered_at", "had_applications")}


def load_deviations(path: Path | None, actual: dict[str, Any]) -> pl.DataFrame:
    found = _deviations(_registered(read_plan(path), actual), actual) if path else []
    return pl.DataFrame(
        [(item, _shown(old), _shown(new), spec) for item, old, new, spec in found if old != new], SCHEMA, orient="row"
    )


def is_same_plan(path: Path, actual: dict[str, Any]) -> bool:
    """Whether the study still makes the plan's choices. What a later agelens changed or added is not the study's doing."""
    ours = ["test", "specification demands"] if read_plan(path)["format_version"] == 1 else []
    return load_deviations(path, actual)["item"].is_in(ours).all()


def _registered(plan: dict[str, Any], actual: dict[str, Any]) -> dict[str, Any]:
    return dict(actual | FORMAT_1 | plan["choices"] if plan["format_version"] == 1 else plan["choices"])


def _deviations(registered: dict[str, Any], actual: dict[str, Any]) -> Iterator[Deviation]:
    for item in SHARED:
        yield item.replace("_", " "), registered[item], actual[item], None
    for item, spec in PARTIAL.items():
        yield item.replace("_", " "), registered[item], actual[item], spec
    rests_on_demands = actual["measure"] == "demands"
    yield "demand model", registered["demand_model"], actual["demand_model"], None if rests_on_demands else "demands"
    for name in registered["stereotypes"] | actual["stereotypes"]:
        yield f"stereotype {name}", registered["stereotypes"].get(name), actual["stereotypes"].get(name), None
    for name in registered["specifications"] | actual["specifications"]:
        yield f"specification {name}", registered["specifications"].get(name), actual["specifications"].get(name), name

    # An embedding is known by its content, whatever it is called.
    (old_first, *old), (new_first, *new) = registered["embeddings"], actual["embeddings"]
    yield "baseline embedding", old_first["sha256"], new_first["sha256"], None
    for some, others, is_new in ((old, new, False), (new, old, True)):
        for each in some:
            if each["sha256"] not in [other["sha256"] for other in others]:
                before, after = (None, each["sha256"]) if is_new else (each["sha256"], None)
                yield f"embedding {each['name']}", before, after, f"embedding:{each['name']}"


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        return "; ".join(f"{key.replace('_', ' ')}: {_shown(part)}" for key, part in value.items() if part) or "none"
    return (", ".join(value) if isinstance(value, list) else str(value or "")) or "none"
