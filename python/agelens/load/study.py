"""The study as rows of inputs. A model names the inputs that it reads, and is rebuilt when one of those changes."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from agelens import __version__, digest
from agelens.errors import InputError
from agelens.load.documents import ad_files
from agelens.load.plan import describe_plan
from agelens.paths import training_record
from agelens.study import Study, named_study
from agelens.vectors import default

# What each input's key is made of. None holds a path: moving a study changes nothing.
INPUTS: dict[str, Callable[[Study], Any]] = {
    "code": lambda _: {"version": __version__, "sha256": digest.of_code()},
    "ads": lambda study: {**_file(study.ads), "columns": study.ad_columns, "needs_ids": bool(study.applications)},
    "applications": lambda study: {
        **_file(study.applications),
        **study.model_dump(include={"columns", "controls", "categories", "cells", "groups"}),
        **study.model_dump(include={"outcomes", "cluster", "weights", "wording"}),
        "age_cutoffs": study.age_cutoffs,
    },
    "stereotypes": lambda study: _file(study.stereotypes),
    "demands": lambda study: _file(study.demands),
    "review": lambda study: _file(study.review),
    "rules": lambda study: _file(study.rules),
    "earlier_flags": lambda study: _file(study.earlier_flags),
    "vectors": lambda study: describe_vectors(study.vectors) if study.has_text else [],
    "plan": lambda study: _file(study.plan) | (describe_plan(study.plan) if study.plan else {}),
    "verdict": lambda study: study.model_dump(include={"measure", "length_control", "wording"}),
    "ngram_sizes": lambda study: study.ngram_sizes,
    "options": lambda study: study.model_dump(include={"simulated", "placebo_shuffles", "seed"}),
    "store_ngrams": lambda study: study.store_ngrams,
}


def describe_inputs(study: Study) -> pl.DataFrame:
    """One row per input, with its settings and their key."""
    settings = {name: describe(study) for name, describe in INPUTS.items()}
    rows = [(name, json.dumps(value), digest.of_value(value)) for name, value in settings.items()]
    return pl.DataFrame(rows, dict.fromkeys(["input", "settings", "key"], pl.String), orient="row")


def require_unchanged(meta: Mapping[str, Any], keys: Mapping[str, str]) -> None:
    """What a load model has read must be what the run's keys stand for. `meta` is the model's own."""
    study = named_study(meta["study"])
    for name in meta.get("inputs", INPUTS):
        if digest.of_value(INPUTS[name](study)) != keys[name]:
            raise InputError(f"The study's {name} changed while it was being read. Run it again.")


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


def _file(path: Path | None) -> dict[str, str | None]:
    if path is None:
        return {"file": None, "sha256": None}
    # gensim keeps large arrays in files of their own.
    arrays = sorted(
        file for file in path.parent.iterdir() if file.name.startswith(path.name + ".") and file.suffix == ".npy"
    )
    try:
        digests = [_digest(file) for file in [path, *arrays]]
    except PermissionError as error:
        raise InputError(f"{error.filename} cannot be read: permission denied.") from None
    return {"file": path.name, "sha256": digest.of_value(digests) if arrays else digests[0]}


def _digest(path: Path) -> str:
    return digest.of_files(ad_files(path), path) if path.is_dir() else digest.of_path(path)
