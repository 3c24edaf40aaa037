"""The study as rows of inputs. A model names the inputs that it reads, and is rebuilt when one of those changes."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl

from agelens import __version__, digest
from agelens.errors import InputError
from agelens.load.plan import describe_plan
from agelens.paths import training_record
from agelens.study import Study, read_study
from agelens.vectors import default


def load_study(path: str | None) -> pl.DataFrame:
    from agelens.example import example_study

    return describe_inputs(read_study(Path(path) if path else example_study()))


def describe_inputs(study: Study) -> pl.DataFrame:
    """`settings` decides each input's key, and holds no path: moving a study changes nothing."""
    inputs = {
        "code": {"version": __version__, "sha256": digest.of_code()},
        "ads": {**_file(study.ads), "columns": ad_mapping(study), "needs_ids": bool(study.applications)},
        "applications": {
            **_file(study.applications),
            **study.model_dump(include={"columns", "controls", "categories", "cells", "groups"}),
        },
        "stereotypes": _file(study.stereotypes),
        "vectors": describe_vectors(study.vectors),
        "plan": _file(study.plan) | (describe_plan(study.plan) if study.plan else {}),
        "ngram_sizes": study.ngram_sizes,
        "options": study.model_dump(include={"simulated", "placebo_shuffles", "seed"}),
    }
    rows = [
        (name, json.dumps(value), digest.of_value(value), study.model_dump_json()) for name, value in inputs.items()
    ]
    return pl.DataFrame(rows, ["input", "settings", "key", "study"], orient="row")


def describe_vectors(files: Mapping[str, Path]) -> list[dict[str, Any]]:
    described = [{"name": name, **_file(file), "training": _training(file)} for name, file in files.items()]
    return described or [{"name": default.NAME, "file": default.REPOSITORY, "sha256": digest.of_value(default.RECIPE)}]


def _training(vectors: Path) -> dict[str, Any] | None:
    """What `agelens train` recorded, if this is still the file that it wrote."""
    try:
        record = json.loads(training_record(vectors).read_bytes())
        if record["vectors"]["sha256"] == digest.of_path(vectors):
            narrow = record["narrow"] or {}
            return record["corpus"] | record["settings"] | {key: narrow[key] for key in narrow if key != "pages"}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    return None


def ad_mapping(study: Study) -> dict[str, list[str]]:
    return {name: sources for name, sources in study.columns.items() if name not in ("callback", study.group_column)}


def study_of(inputs: pl.DataFrame) -> Study:
    return Study.model_validate_json(inputs["study"][0])


def settings_of(inputs: pl.DataFrame, name: str) -> Any:
    return json.loads(inputs.filter(input=name)["settings"][0])


def _file(path: Path | None) -> dict[str, str | None]:
    if path is None:
        return {"file": None, "sha256": None}
    # gensim keeps large arrays in files of their own.
    arrays = sorted(
        file for file in path.parent.iterdir() if file.name.startswith(path.name + ".") and file.suffix == ".npy"
    )
    try:
        digests = [digest.of_path(file) for file in [path, *arrays]]
    except PermissionError as error:
        raise InputError(f"{error.filename} cannot be read: permission denied.") from None
    return {"file": path.name, "sha256": digest.of_value(digests) if arrays else digests[0]}
